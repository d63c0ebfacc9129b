//! `nextpiece claims`.

use super::console::{Console, Outcome};
use crate::api;

/// Recompute published figures about randomizers, and say which are wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nextpiece claims")]
pub(super) struct Args {}

pub(super) fn run(_: &Args, console: &Console) -> Outcome {
    console.result(&console.ask("Recomputing", api::Claims {}, Vec::new())?)
}
