//! The flags that `stats`, `odds` and `next` share.

use crate::odds::{OddsOptions, StatsOptions};
use crate::progress::Progress;

#[derive(clap::Args)]
pub(super) struct SamplingArgs {
    /// Describe the game's own generator, not its rule with fair dice
    #[arg(long)]
    real: bool,

    /// Also sample this many pieces from many games, and show what was measured beside the answer
    #[arg(long, value_name = "N")]
    simulate: Option<u64>,

    /// The seed of any sampling
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl SamplingArgs {
    pub(super) fn stats_options(&self, progress: &Progress) -> StatsOptions {
        let options = StatsOptions::new().real(self.real).seed(self.seed).progress(progress);
        self.simulate.into_iter().fold(options, StatsOptions::simulate)
    }
}

#[derive(clap::Args)]
pub(super) struct PlaceArgs {
    /// Ask about a game's beginning, not a random place in a long game
    #[arg(long)]
    start: bool,

    /// The pieces just seen; with --start, the game's first ones
    #[arg(long, value_name = "PIECES")]
    after: Option<String>,

    #[command(flatten)]
    sampling: SamplingArgs,
}

impl PlaceArgs {
    pub(super) fn odds_options(&self, progress: &Progress) -> OddsOptions {
        let SamplingArgs { real, simulate, seed } = self.sampling;
        let options =
            OddsOptions::new().start(self.start).after(self.after.as_deref().unwrap_or(""));
        simulate
            .into_iter()
            .fold(options.real(real).seed(seed).progress(progress), OddsOptions::simulate)
    }
}
