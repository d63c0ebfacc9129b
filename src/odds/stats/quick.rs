//! Statistics at a fraction of the usual cost, for a job that compares several rules.

use super::{Stats, exact, measured, predictability};
use crate::chain::{Budget, Model};
use crate::error::Result;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::simulate::{PieceSource, Survey, sampled_predictability};

const BUDGET: Budget = Budget { states: 30_000, exact: Budget::USUAL.exact / 20, ..Budget::USUAL };
const SAMPLE: u64 = 400_000;

impl Randomizer {
    /// As [`stats`](Self::stats), without the first piece or any notes.
    pub(crate) fn quick_stats(&self, progress: &Progress) -> Result<Stats> {
        let mut model = Model::new(self.rule(), BUDGET, progress);
        let mut stats = match exact::stats(self.id(), &mut model) {
            Err(error) if error.is_over_budget() => {
                let survey = Survey::of_long_run(PieceSource::Fair(self), 0, SAMPLE);
                let mut stats = measured::stats(self, &survey, progress)?;
                // Entropy tells no piece from another, so its chain is the smallest.
                (stats.entropy, stats.guess) = predictability::of_the_chain(&mut model)?.unzip();
                stats
            }
            stats => stats?,
        };
        if stats.entropy.is_none() {
            (stats.entropy, stats.guess) = sampled_predictability(self, 0, progress)?.unzip();
        }
        Ok(stats)
    }
}
