//! `nextpiece show`.

use super::console::{Console, Outcome};
use super::input;
use crate::api;

/// Explain a randomizer: its rule in words, its seeds, its sources and how well it is verified
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  nextpiece show tgm2\n  nextpiece show bag:copies=2,extra=1")]
pub(super) struct Args {
    /// An id from `nextpiece list`, a spec or a .toml rule file
    randomizer: String,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let request = api::Show { randomizer: input::given(&args.randomizer)? };
    console.result(&console.ask("Describing", request, Vec::new())?)
}
