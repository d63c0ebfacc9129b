//! `nextpiece stats`.

use super::console::{Console, Outcome, Status};
use super::input;
use super::sampling::SamplingArgs;
use crate::error::{Error, Result};
use crate::odds::Comparison;
use crate::text::printable;

/// Shares, repeats, droughts, runs and entropy, side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextpiece stats nes                              One randomizer in full, with a histogram
  nextpiece stats bag7 tgm2 history:size=3,tries=5 --markdown
  nextpiece stats bag7 uniform --simulate 1000000  Measured beside exact
  nextpiece stats tengen --real                    What the cartridge's generator does")]
pub(super) struct Args {
    /// Catalog ids, specs or .toml rule files
    #[arg(required = true)]
    randomizer: Vec<String>,

    /// The piece whose droughts the summary shows [default: I]
    #[arg(long)]
    piece: Option<String>,

    /// Write Markdown tables, for a wiki
    #[arg(long, conflicts_with = "csv")]
    markdown: bool,

    /// Write every figure as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,

    #[command(flatten)]
    sampling: SamplingArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    if console.wants_json() && (args.markdown || args.csv) {
        return Err(Error::new("give only one of --json, --markdown and --csv").into());
    }
    let randomizers =
        args.randomizer.iter().map(|name| input::randomizer(name)).collect::<Result<Vec<_>>>()?;
    let stats = randomizers.iter().map(|randomizer| {
        console.watch(&printable(randomizer.id()), |progress| {
            randomizer.stats(&args.sampling.stats_options(progress))
        })
    });
    let mut comparison = Comparison::new(stats.collect::<Result<_>>()?);
    if let Some(piece) = &args.piece {
        comparison = comparison.about_piece(piece)?;
    }
    match args {
        Args { markdown: true, .. } => console.text(comparison.to_markdown())?,
        Args { csv: true, .. } => console.text(comparison.to_csv())?,
        _ => _ = console.result(&comparison)?,
    }
    for stats in &comparison.randomizers {
        stats
            .notes
            .iter()
            .for_each(|note| console.note(format_args!("{}: {note}", printable(&stats.id))));
    }
    Ok(Status::Done)
}
