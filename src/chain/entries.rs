//! The states that a recording may find a rule in, when nobody knows where in the game it begins.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::live::LiveChain;
use crate::erased::{Stage, StateId};
use crate::error::{Error, Result};

/// A rule that has more states than this is entered at sampled ones.
const MAX_STATES: usize = 40_000;
/// Likewise if more than this many are met at one piece: such a chain is still growing.
const MAX_WIDTH: usize = 5_000;
const MAX_PIECES_TO_SETTLE: usize = 2_048;
const SAMPLES: usize = 192;
/// A rule's opening colours its odds for a few pieces, even once its states are ordinary ones.
const SHORTEST_OPENING: usize = 4;

type Spread = IndexMap<StateId, f64, FxBuildHasher>;

/// Each state's chance at a game's start, early on, and in the long run.
pub(crate) struct Entries {
    pub(crate) states: Vec<(StateId, [f64; 3])>,
    /// Whether these states deal all that any reachable state deals. If not, they are a sample.
    pub(crate) is_complete: bool,
}

impl LiveChain {
    /// Call it once, on a new chain.
    pub(crate) fn entries(&mut self, from_start: bool) -> Result<Entries> {
        let start = self.starts()?;
        self.make_lasting();
        let exact = match from_start {
            true => Ok([Vec::new(), Vec::new()]),
            false => self.later_spreads(&start.iter().copied().collect()),
        };
        let is_complete = exact.is_ok();
        let [early, long_run] = match exact {
            Err(error) if error.is_over_budget() => {
                self.forget_all_but(&mut []);
                [Stage::Early, Stage::LongRun].map(|stage| self.sample(stage, SAMPLES))
            }
            exact => exact?,
        };
        self.make_lasting();
        let mut states: IndexMap<StateId, [f64; 3], FxBuildHasher> = IndexMap::default();
        for (lane, spread) in [start, early, long_run].into_iter().enumerate() {
            for (state, chance) in spread {
                states.entry(state).or_default()[lane] += chance;
            }
        }
        Ok(Entries { states: states.into_iter().collect(), is_complete })
    }

    fn later_spreads(&mut self, start: &Spread) -> Result<[Vec<(StateId, f64)>; 2]> {
        let long_run = match self.mid_game() {
            Some(states) => states.into_iter().collect(),
            None => self.settle(start)?,
        };
        let early = self.opening(start, &long_run)?.unwrap_or_else(|| long_run.clone());
        Ok([early, long_run].map(|spread| spread.into_iter().collect()))
    }

    fn after_a_piece(&mut self, spread: &Spread) -> Result<Spread> {
        let mut next = Spread::with_capacity_and_hasher(spread.len(), FxBuildHasher);
        for (&state, &share) in spread {
            for step in self.steps(state)? {
                *next.entry(step.to).or_default() += share * step.chance;
            }
            if self.state_count() > MAX_STATES || next.len() > MAX_WIDTH {
                return Err(Error::over_budget("the rule has too many states"));
            }
        }
        Ok(next)
    }

    /// Plays on until the spread comes back to an earlier one, and averages that period.
    fn settle(&mut self, start: &Spread) -> Result<Spread> {
        let (mut spread, mut mark) = (start.clone(), start.clone());
        let mut since_mark = Average::default();
        for piece in 1..=MAX_PIECES_TO_SETTLE {
            spread = self.after_a_piece(&spread)?;
            since_mark.add(&spread);
            let is_back = |(state, share): (&StateId, &f64)| {
                mark.get(state).is_some_and(|marked| (marked - share).abs() < 1e-11)
            };
            if spread.len() == mark.len() && spread.iter().all(is_back) {
                return Ok(since_mark.finish());
            }
            if piece.is_power_of_two() {
                (mark, since_mark) = (spread.clone(), Average::default());
            }
        }
        Err(Error::over_budget("the rule is slow to settle"))
    }

    /// The average over the places in the opening, if the rule has one.
    fn opening(&mut self, start: &Spread, long_run: &Spread) -> Result<Option<Spread>> {
        let mut met: FxHashSet<StateId> = long_run.keys().copied().collect();
        let (mut spread, mut opening, mut is_over) = (start.clone(), Average::default(), false);
        loop {
            let new: Vec<StateId> = spread.keys().copied().filter(|&s| met.insert(s)).collect();
            is_over = is_over || self.all_have_twins(&new, long_run)?;
            if is_over && (opening.count == 0 || opening.count >= SHORTEST_OPENING) {
                return Ok((opening.count > 0).then(|| opening.finish()));
            }
            spread = self.after_a_piece(&spread)?;
            opening.add(&spread);
        }
    }

    /// Whether each of `states` has the very steps of a long-run state, as an empty bag has those
    /// of a full one.
    fn all_have_twins(&mut self, states: &[StateId], long_run: &Spread) -> Result<bool> {
        'states: for &state in states {
            let steps = self.steps(state)?.to_vec();
            for &twin in long_run.keys() {
                if self.steps(twin)? == steps {
                    continue 'states;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}

#[derive(Default)]
struct Average {
    sum: Spread,
    count: usize,
}

impl Average {
    fn add(&mut self, spread: &Spread) {
        spread.iter().for_each(|(&state, share)| *self.sum.entry(state).or_default() += share);
        self.count += 1;
    }

    fn finish(mut self) -> Spread {
        self.sum.values_mut().for_each(|share| *share /= self.count as f64);
        self.sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Randomizer;

    #[test]
    fn the_long_run_gives_the_published_repeats() {
        for (id, published) in
            [("bag7", 1.0 / 49.0), ("nes", 0.04035), ("game-boy", 0.107125), ("tgm2", 0.008371)]
        {
            let mut chain = LiveChain::new(Randomizer::new(id).unwrap().rule());
            let mut repeats = 0.0;
            for (state, [_, _, share]) in chain.entries(false).unwrap().states {
                for first in chain.steps(state).unwrap().to_vec() {
                    let steps = chain.steps(first.to).unwrap();
                    let again = steps.iter().filter(|step| step.piece == first.piece);
                    repeats += share * first.chance * again.map(|step| step.chance).sum::<f64>();
                }
            }
            assert!((repeats - published).abs() < 5e-6, "{id}: {repeats}");
        }
    }

    #[test]
    fn every_bag_is_entered_exactly_and_an_endless_chain_by_sample() {
        let is_complete = |spec: &str| {
            let mut chain = LiveChain::new(Randomizer::new(spec).unwrap().rule());
            chain.entries(false).unwrap().is_complete
        };
        for spec in ["bag:copies=9", "bag:extra=3/2/1/1/0,from=bag", "bag:extra=1,from=bag"] {
            assert!(is_complete(spec), "{spec}");
        }
        assert!(!is_complete("drought:power=2"));
    }
}
