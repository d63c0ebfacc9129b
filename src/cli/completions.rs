//! `nextpiece completions`.

use std::io::Write;

use super::console::{Console, Outcome, Status};

/// Write a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nextpiece completions bash > ~/.local/share/bash-completion/completions/nextpiece"
)]
pub(super) struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args, mut program: clap::Command, console: &Console) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "nextpiece", &mut script);
    if console.wants_json() {
        console.json(&serde_json::json!({ "script": String::from_utf8_lossy(&script) }))?;
    } else {
        console.out().write_all(&script)?;
    }
    Ok(Status::Done)
}
