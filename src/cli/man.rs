//! `nextpiece man`.

use std::io::Write;
use std::path::PathBuf;

use clap_mangen::Man;

use super::console::{Console, Outcome, Status};
use super::output;

/// Write the man page, or one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextpiece man | man -l -
  nextpiece man --dir ~/.local/share/man/man1")]
pub(super) struct Args {
    /// Write the program's page and each command's into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

pub(super) fn run(args: &Args, program: clap::Command, console: &Console) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let Some(folder) = &args.dir else {
        let page = roff(&Man::new(program))?;
        if console.wants_json() {
            console.json(&serde_json::json!({ "page": page }))?;
        } else {
            console.out().write_all(page.as_bytes())?;
        }
        return Ok(Status::Done);
    };
    output::create_folder(folder)?;
    let mut files = Vec::new();
    for command in std::iter::once(&program).chain(program.get_subcommands()) {
        let page = Man::new(command.clone());
        files.push(output::write(&folder.join(page.get_filename()), &roff(&page)?)?);
    }
    if console.wants_json() {
        console.json(&serde_json::json!({ "files": files }))?;
    } else {
        output::announce(&files, console)?;
    }
    Ok(Status::Done)
}

fn roff(page: &Man) -> std::io::Result<String> {
    let mut text = Vec::new();
    page.render(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
