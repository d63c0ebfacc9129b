//! Where a stopped search stands.

use super::SearchOptions;
use crate::randomizer::Randomizer;
use crate::seed::resume::Tokens;

/// A token has to fit on a command line, so it holds no more seeds than this.
pub(super) const MOST_CARRIED: usize = 200;

#[derive(Clone, Default)]
pub(super) struct SearchCheckpoint {
    /// The first place in the order that is not done.
    pub(super) place: u64,
    /// The seeds that fitted before it, twins included.
    pub(super) count: u64,
    /// How many were listed, and how many seeds those stand for.
    pub(super) listed: u64,
    pub(super) listed_with_twins: u64,
    /// The results that later ones have to be distinct from. `None` if they were too many to carry,
    /// and have to be found again.
    pub(super) kept: Option<Vec<u64>>,
}

impl SearchCheckpoint {
    pub(super) fn tokens(randomizer: &Randomizer, options: &SearchOptions) -> Tokens {
        let SearchOptions { length, distinct, random_order, limit, all, range, shard, .. } =
            options;
        let mut conditions =
            Vec::from_iter(options.conditions.iter().map(|(kind, text)| (*kind as u8, text)));
        conditions.sort_unstable();
        let question = (length, conditions, distinct, random_order, limit, all, range, shard);
        let tokens = Tokens::new(randomizer).with(&format!("{question:?}"));
        options.excluded.iter().fold(tokens, |tokens, (_, list)| tokens.with(list))
    }

    pub(super) fn to_numbers(&self) -> Vec<u64> {
        let Self { place, count, listed, listed_with_twins, ref kept } = *self;
        let head = [place, count, listed, listed_with_twins, kept.is_some().into()];
        head.into_iter().chain(kept.iter().flatten().copied()).collect()
    }

    pub(super) fn from_numbers(numbers: &[u64]) -> Option<Self> {
        let (&[place, count, listed, listed_with_twins, is_carried], kept) =
            numbers.split_first_chunk()?;
        let kept = (is_carried == 1).then(|| kept.to_vec());
        Some(Self { place, count, listed, listed_with_twins, kept })
    }
}
