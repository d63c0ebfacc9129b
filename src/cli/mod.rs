//! The `nextpiece` program: one thin file a command.

mod audit;
mod claims;
mod completions;
mod console;
mod deal;
mod design;
mod export;
mod identify;
mod input;
mod interrupt;
mod list;
mod luck;
mod man;
mod next;
mod odds;
mod output;
mod read;
mod recording;
mod recover;
mod report;
mod sampling;
mod search;
mod show;
mod stats;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use console::{Console, Failure, Outcome};
pub use output::replace_file;

/// Deal, measure and identify the piece randomizers of falling-block games.
#[derive(Parser)]
#[command(name = "nextpiece", version, max_term_width = 100, after_help = EXAMPLES)]
struct Program {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    json: bool,

    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  nextpiece identify game.txt       Which randomizer dealt this?
  nextpiece stats bag7 nes tgm2     Compare repeats, droughts and runs
  nextpiece odds bag7 '[SZ]{3}'     The chance of three snakes in a row
  nextpiece deal tengen --seed 2B93 What the cartridge deals from a seed";

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Show(show::Args),
    Deal(deal::Args),
    Stats(stats::Args),
    Odds(odds::Args),
    Next(next::Args),
    Claims(claims::Args),
    Read(read::Args),
    Identify(identify::Args),
    Audit(audit::Args),
    Luck(luck::Args),
    Recover(recover::Args),
    Search(search::Args),
    Report(report::Args),
    Design(design::Args),
    Export(export::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self, console: &Console) -> Outcome {
        match self {
            Self::List(args) => list::run(&args, console),
            Self::Show(args) => show::run(&args, console),
            Self::Deal(args) => deal::run(&args, console),
            Self::Stats(args) => stats::run(&args, console),
            Self::Odds(args) => odds::run(&args, console),
            Self::Next(args) => next::run(&args, console),
            Self::Claims(args) => claims::run(&args, console),
            Self::Read(args) => read::run(&args, console),
            Self::Identify(args) => identify::run(&args, console),
            Self::Audit(args) => audit::run(&args, console),
            Self::Luck(args) => luck::run(&args, console),
            Self::Recover(args) => recover::run(&args, console),
            Self::Search(args) => search::run(&args, console),
            Self::Report(args) => report::run(&args, console),
            Self::Design(args) => design::run(&args, console),
            Self::Export(args) => export::run(&args, console),
            Self::Completions(args) => completions::run(&args, Program::command(), console),
            Self::Man(args) => man::run(&args, Program::command(), console),
        }
    }
}

/// Runs the program, whose name comes first in `arguments`, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let program = match Program::try_parse_from(arguments) {
        Ok(program) => program,
        Err(error) => {
            // Help that nobody reads to the end is no failure.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let console = Console::new(program.json);
    match program.command.run(&console) {
        Ok(status) => status as u8,
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Error(error)) => {
            console.error(&error);
            2
        }
    }
}
