//! `nextpiece list`.

use super::console::{Console, Outcome};
use crate::api;

/// List the rules and games that have an id
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nextpiece list")]
pub(super) struct Args {}

pub(super) fn run(_: &Args, console: &Console) -> Outcome {
    console.result(&console.ask("Listing", api::List {}, Vec::new())?)
}
