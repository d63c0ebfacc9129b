//! `nextpiece export`.

use super::console::{Console, Outcome};
use super::input;
use crate::api;

/// Write a randomizer as one source file for your game, with no dependencies
#[derive(clap::Args)]
#[command(after_help = "\
The file rolls with your game's own generator, so it has the rule's odds, and not the pieces of
nextpiece's seeds. It is yours to ship, with no notice or credit.

Examples:
  nextpiece export bag7 --lang gdscript > piece_dealer.gd
  nextpiece export freest:max-drought=12,max-run=2 --lang csharp > PieceDealer.cs
  nextpiece export my-rule.toml --lang lua --demo | lua - | nextpiece audit - --expect my-rule.toml")]
pub(super) struct Args {
    /// An id from `nextpiece list`, a spec or a .toml rule file
    randomizer: String,

    /// c, csharp, gdscript, js or lua
    #[arg(long, value_name = "LANGUAGE")]
    lang: String,

    /// Make it a whole program, which prints 20,000 pieces
    #[arg(long)]
    demo: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let (randomizer, lang) = (input::given(&args.randomizer)?, args.lang.clone());
    let request = api::Export { randomizer, lang, demo: args.demo };
    let export = console.ask("Exporting", request, Vec::new())?;
    export.notes.iter().for_each(|note| console.note(note));
    console.result(&export)
}
