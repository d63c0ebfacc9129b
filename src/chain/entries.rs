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

/// Chance spread over states. Settling a chain is mostly adding to these, so they do not hash.
#[derive(Clone, Default)]
struct Spread {
    shares: Vec<(StateId, f64)>,
    /// By state, its place in `shares` plus one, or 0.
    places: Vec<u32>,
}

impl Spread {
    #[inline]
    fn add(&mut self, state: StateId, share: f64) {
        if self.places.len() <= state as usize {
            self.places.resize(state as usize + 1, 0);
        }
        match self.places[state as usize] {
            0 => {
                self.shares.push((state, share));
                self.places[state as usize] = self.shares.len() as u32;
            }
            place => self.shares[place as usize - 1].1 += share,
        }
    }

    fn of(shares: &[(StateId, f64)]) -> Self {
        let mut spread = Self::default();
        shares.iter().for_each(|&(state, share)| spread.add(state, share));
        spread
    }

    fn states(&self) -> impl Iterator<Item = StateId> {
        self.shares.iter().map(|&(state, _)| state)
    }

    fn is_close_to(&self, other: &Self) -> bool {
        let is_close = |&(state, share): &(StateId, f64)| {
            let place = other.places.get(state as usize).and_then(|place| place.checked_sub(1));
            place.is_some_and(|place| (other.shares[place as usize].1 - share).abs() < 1e-11)
        };
        self.shares.len() == other.shares.len() && self.shares.iter().all(is_close)
    }
}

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
            false => self.later_spreads(&Spread::of(&start)),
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
            Some(states) => Spread::of(&states),
            None => self.settle(start)?,
        };
        let early = self.opening(start, &long_run)?.unwrap_or_else(|| long_run.clone());
        Ok([early, long_run].map(|spread| spread.shares))
    }

    fn after_a_piece(&mut self, spread: &Spread) -> Result<Spread> {
        let mut next = Spread { shares: Vec::new(), places: vec![0; self.state_count()] };
        for &(state, share) in &spread.shares {
            for step in self.steps(state)? {
                next.add(step.to, share * step.chance);
            }
            if self.state_count() > MAX_STATES || next.shares.len() > MAX_WIDTH {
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
            let next = self.after_a_piece(&spread)?;
            if next.is_close_to(&spread) {
                return Ok(next);
            }
            spread = next;
            since_mark.add(&spread);
            if spread.is_close_to(&mark) {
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
        let mut met: FxHashSet<StateId> = long_run.states().collect();
        let (mut spread, mut opening, mut is_over) = (start.clone(), Average::default(), false);
        loop {
            let new: Vec<StateId> = spread.states().filter(|&s| met.insert(s)).collect();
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
            for twin in long_run.states() {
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
        spread.shares.iter().for_each(|&(state, share)| self.sum.add(state, share));
        self.count += 1;
    }

    fn finish(mut self) -> Spread {
        self.sum.shares.iter_mut().for_each(|(_, share)| *share /= self.count as f64);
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
