//! What a tracker believes of a rule's state, worked out straight from the rule's own function.

use core::hash::{Hash, Hasher};

use super::spread::BoundedDistribution;
use crate::dice::{EveryRoll, Unfinished, for_each_outcome};
use crate::error::{Error, Result};
use crate::forward::{Weight, forward};
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::Rule;
use crate::rule::bag::{Counts, Stock};

/// The dice paths that one call may follow.
const MAX_PATHS: u64 = 2_000_000;
/// Pieces dealt unseen before the long run is looked for, so that openings have left no trace.
const OPENING: usize = 8;
/// The long run is reached when a step moves less weight than this.
const SETTLED: f64 = 1e-13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joins {
    AtStart,
    MidGame,
}

#[derive(Clone)]
pub(super) struct Belief<R, S> {
    rule: R,
    states: S,
    /// What the weights of `states` add up to.
    total: f64,
    odds: [f64; MAX_PIECES],
    /// The pieces to see before the odds are right.
    rough_for: u32,
    /// Whether it joined in mid-game and has seen nothing, so that one place is like the next.
    is_anywhere: bool,
}

impl<R: Rule, S: BoundedDistribution<R::State>> Belief<R, S> {
    pub(super) fn new(rule: R, joins: Joins) -> Result<Self> {
        let mut work = Work { rule: &rule, paths_left: MAX_PATHS };
        let (mut states, mut rough_for) = (S::default(), 0);
        match (joins, rule.blank_slate()) {
            (Joins::AtStart, _) => {
                work.spread([((), 1.0)], &mut states, |(), dice| Some(rule.start(dice)))?
            }
            (Joins::MidGame, Some((blank, pieces))) => {
                states.add(blank, 1.0);
                rough_for = pieces;
            }
            (Joins::MidGame, None) => states = work.long_run()?,
        }
        let (odds, total) = work.odds(&states)?;
        Ok(Self { rule, states, total, odds, rough_for, is_anywhere: joins == Joins::MidGame })
    }

    /// Is sure of this state.
    pub(super) fn at(rule: R, state: R::State) -> Result<Self> {
        let mut states = S::default();
        states.add(state, 1.0);
        let (odds, total) = Work { rule: &rule, paths_left: MAX_PATHS }.odds(&states)?;
        Ok(Self { rule, states, total, odds, rough_for: 0, is_anywhere: false })
    }

    pub(super) fn see(&mut self, seen: Piece) -> Result<()> {
        let chance = self.odds[seen.index()];
        if chance == 0.0 {
            return Err(Error::new(
                "the rule cannot deal this piece now; check the rule, and that no piece was missed",
            ));
        }
        let mut work = Work { rule: &self.rule, paths_left: MAX_PATHS };
        let mut states = S::default();
        work.step(&self.states, &mut states, 1.0 / (chance * self.total), Some(seen))?;
        (self.odds, self.total) = work.odds(&states)?;
        self.states = states;
        self.rough_for = self.rough_for.saturating_sub(1);
        self.is_anywhere = false;
        Ok(())
    }

    pub(super) fn skip(&mut self) -> Result<()> {
        if self.is_anywhere {
            return Ok(());
        }
        let (rule, mut states) = (&self.rule, S::default());
        let mut work = Work { rule, paths_left: MAX_PATHS };
        work.spread(self.chances(), &mut states, |&state, dice| {
            let mut state = state.clone();
            rule.deal_unseen(&mut state, dice);
            Some(state)
        })?;
        (self.odds, self.total) = work.odds(&states)?;
        self.states = states;
        // The unseen piece was guessed from rough odds, so it has to leave the history too.
        if let Some((_, pieces)) = rule.blank_slate().filter(|_| self.is_rough()) {
            self.rough_for = pieces;
        }
        Ok(())
    }

    pub(super) fn rule(&self) -> &R {
        &self.rule
    }

    /// Each possible state, with its chance.
    pub(super) fn chances(&self) -> impl Iterator<Item = (&R::State, f64)> {
        self.states.iter().map(|(state, weight)| (state, weight / self.total))
    }

    /// What the present bag has yet to deal, if that is the same in every possible state.
    pub(super) fn left_in_bag(&self) -> Option<Counts> {
        let mut each = self.states.iter().map(|(state, _)| Stock::of(&self.rule, state)?.certain());
        let first = each.next()?;
        first.filter(|_| each.all(|left| left == first))
    }

    /// How its bags are filled, if in every possible state only plain ones follow.
    #[cfg(feature = "analysis")]
    pub(super) fn plain_filling(&self) -> Option<crate::rule::bag::Filling> {
        let filling = self.rule.filling()?;
        let is_plain =
            |state| self.rule.bag_state(state).is_some_and(|it| filling.is_plain_from(it));
        self.states.iter().all(|(state, _)| is_plain(state)).then_some(filling)
    }

    /// Whether both give the same states the same chances. The rules are not compared.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let agrees =
            |(state, chance)| rounded(chance) == rounded(other.states.weight(state) / other.total);
        self.rough_for == other.rough_for
            && self.states.iter().count() == other.states.iter().count()
            && self.chances().all(agrees)
    }

    /// A hash that beliefs share if they agree. It is a sum, as states come in any order.
    pub(super) fn digest(&self) -> u64 {
        self.chances().fold(self.rough_for.into(), |sum, (state, chance)| {
            #[expect(deprecated, reason = "its successor needs the standard library")]
            let mut hasher = core::hash::SipHasher::new();
            (state, rounded(chance)).hash(&mut hasher);
            hasher.finish().wrapping_add(sum)
        })
    }

    pub(super) fn odds(&self) -> &[f64] {
        &self.odds[..self.rule.pieces().count()]
    }

    pub(super) fn is_rough(&self) -> bool {
        self.rough_for > 0
    }
}

/// A chance to 30 bits, which hides the rounding errors of the way that it was reached. Unlike a
/// tolerance, this keeps equality transitive and can be hashed.
fn rounded(chance: f64) -> u64 {
    const DROPPED: u32 = f64::MANTISSA_DIGITS - 30;
    // The cut lies at 0.618 of a step, where no simple fraction does.
    const OFFSET: u64 = (0.382 * (1u64 << DROPPED) as f64) as u64;
    (chance.to_bits() + OFFSET) >> DROPPED
}

/// One call's use of the rule, within its budget.
struct Work<'a, R> {
    rule: &'a R,
    paths_left: u64,
}

fn too_large() -> Error {
    Error::new(
        "this rule hides too much for a tracker; follow the game from its start and skip fewer \
         pieces, or ask for the next piece's odds after the pieces seen",
    )
}

impl<R: Rule> Work<'_, R> {
    fn follow<T>(
        &mut self,
        play: impl FnMut(&mut EveryRoll<f64>) -> T,
        visit: impl FnMut(T, f64),
    ) -> Result<()> {
        let paths = for_each_outcome(self.paths_left, play, visit).map_err(|why| match why {
            Unfinished::BadRoll => Error::new(
                "the rule rolled dice that cannot fall; give each roll a side, or a weight above 0",
            ),
            Unfinished::TooDeep | Unfinished::TooManyPaths => too_large(),
        })?;
        self.paths_left -= paths;
        Ok(())
    }

    /// Moves each weight to the states that `play` gives for its origin.
    fn spread<T, S: BoundedDistribution<R::State>>(
        &mut self,
        from: impl IntoIterator<Item = (T, f64)>,
        into: &mut S,
        play: impl Fn(&T, &mut EveryRoll<f64>) -> Option<R::State>,
    ) -> Result<()> {
        forward(from, into, |origin, successors| {
            let mut fits = true;
            self.follow(
                |dice| play(&origin, dice),
                |state, chance| {
                    fits =
                        fits && state.is_none_or(|state| successors.add(state, chance) < S::ROOM);
                },
            )?;
            if fits { Ok(()) } else { Err(too_large()) }
        })
    }

    /// Deals one piece from each state, keeping only the paths that deal `seen` if it is given.
    fn step<S: BoundedDistribution<R::State>>(
        &mut self,
        from: &S,
        into: &mut S,
        scale: f64,
        seen: Option<Piece>,
    ) -> Result<()> {
        let rule = self.rule;
        let from = from.iter().map(|(state, weight)| (state, weight * scale));
        self.spread(from, into, |&state, dice| {
            let mut state = state.clone();
            let piece = rule.deal(&mut state, dice);
            seen.is_none_or(|seen| seen == piece).then_some(state)
        })
    }

    /// The chance of each piece, and the states' total weight.
    fn odds(
        &mut self,
        states: &impl BoundedDistribution<R::State>,
    ) -> Result<([f64; MAX_PIECES], f64)> {
        let (rule, mut odds) = (self.rule, [0.0; MAX_PIECES]);
        for (state, weight) in states.iter() {
            let play = |dice: &mut EveryRoll<f64>| rule.deal(&mut state.clone(), dice);
            self.follow(play, |piece, chance| odds[piece.index()] += weight.times(chance))?;
        }
        let total: f64 = odds.iter().sum();
        Ok((odds.map(|weight| weight / total), total))
    }

    /// The states at a random place in a long game.
    fn long_run<S: BoundedDistribution<R::State>>(&mut self) -> Result<S> {
        let (rule, mut states) = (self.rule, S::default());
        self.spread([((), 1.0)], &mut states, |(), dice| rule.mid_game(dice))?;
        if states.iter().next().is_some() {
            return Ok(states);
        }
        self.spread([((), 1.0)], &mut states, |(), dice| Some(rule.start(dice)))?;
        for _ in 0..OPENING {
            let before = core::mem::take(&mut states);
            self.step(&before, &mut states, 1.0, None)?;
        }
        loop {
            // Half of the weight stays behind, or a periodic rule would go round for ever.
            let before = core::mem::take(&mut states);
            for (state, weight) in before.iter() {
                states.add(state.clone(), weight / 2.0);
            }
            self.step(&before, &mut states, 0.5, None)?;
            let moved = states.iter().map(|(state, weight)| (weight - before.weight(state)).abs());
            if moved.sum::<f64>() < SETTLED {
                return Ok(states);
            }
        }
    }
}
