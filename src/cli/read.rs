//! `nextpiece read`.

use super::console::{Console, Outcome};
use super::recording::RecordingArgs;
use crate::api;

/// Show a recording as it is understood, one game a line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextpiece read notes.txt
  nextpiece read moves.csv --column piece --order TJZOSLI
  nextpiece read game.log --match 'spawned (\\w+)'
  nextpiece read match.ttrm")]
pub(super) struct Args {
    #[command(flatten)]
    recording: RecordingArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let request = api::Read { recording: args.recording.reading() };
    console.result(&console.ask("Reading", request, args.recording.files()?)?)
}
