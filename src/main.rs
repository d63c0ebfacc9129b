//! The `nextpiece` program.

fn main() -> std::process::ExitCode {
    nextpiece::cli::run(std::env::args_os()).into()
}
