//! A rule's states as numbers, and its moves between them, found by trying every roll.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::classes::Classes;
use super::lap::{self, Lap};
use super::row::{Fraction, Row};
use crate::dice::{EveryRoll, MAX_ROLLS, Unfinished, for_each_outcome};
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::rule::bag::{Filling, Stock};
use crate::rule::{Relabelling, Rule};
use crate::text::grouped;

/// A state's number. States are numbered from 0 as they are met.
pub(crate) type StateId = u32;

/// The most dice paths that are followed for one piece.
const MAX_PATHS_A_ROW: u64 = 100_000;

/// The states of one rule. Every row's states are reduced by the `classes` given, and its pieces
/// are the names of their classes.
pub(crate) trait Space: Send + Sync {
    /// The dice paths followed so far: the measure of the work done.
    fn paths_followed(&self) -> u64;

    fn can_pool(&self) -> bool;

    /// The states before a game's first piece. The row's pieces mean nothing.
    fn starts(&mut self, classes: &Classes) -> Result<Row>;

    /// As [`starts`](Self::starts), for a random place in a long game, if the rule knows them.
    fn mid_game(&mut self, classes: &Classes) -> Result<Option<Row>>;

    fn moves(&mut self, state: StateId, classes: &Classes) -> Result<Row>;

    /// The chance of each piece, if the piece also tells which state follows. The row's states
    /// mean nothing.
    fn telling_moves(&mut self, state: StateId) -> Result<Option<Row>>;

    /// See [`lap::follow`].
    fn follow_lap(&self, max_paths: u64, visit: &mut dyn FnMut(f64, &[f64])) -> Option<Lap>;

    /// Each piece's role, if the rule treats all pieces alike from this state on.
    fn roles(&self, state: StateId) -> Option<Vec<u64>>;

    /// See [`Rule::filling`].
    fn filling(&self) -> Option<Filling>;

    /// The rest of the bag, in a state that tells all pieces apart.
    fn stock(&self, state: StateId) -> Option<Stock>;

    /// The state, renamed if a renaming is given, and then reduced.
    fn reduced(
        &mut self,
        state: StateId,
        renaming: Option<&Relabelling>,
        classes: &Classes,
    ) -> StateId;
}

pub(super) struct RuleSpace<R: Rule> {
    rule: R,
    states: IndexSet<R::State, FxBuildHasher>,
    paths_followed: u64,
}

impl<R: Rule> RuleSpace<R> {
    pub(super) fn new(rule: R) -> Self {
        Self { rule, states: IndexSet::default(), paths_followed: 0 }
    }

    /// The row of `play`, leaving out the paths on which it gives nothing.
    fn unfold(
        &mut self,
        classes: &Classes,
        play: impl Fn(&R, &mut EveryRoll<Fraction>) -> Option<(Piece, R::State)>,
    ) -> Result<Row> {
        let Self { rule, states, .. } = self;
        let count = rule.pieces().count();
        let (mut paths, mut has_stranger) = (Vec::with_capacity(count), false);
        let followed = for_each_outcome(
            MAX_PATHS_A_ROW,
            |dice| play(rule, dice),
            |outcome, chance| {
                let Some((piece, state)) = outcome else { return };
                has_stranger |= piece.index() >= count;
                let to = states.insert_full(classes.reduce(rule, state)).0;
                paths.push((classes.name_of(piece), to as StateId, chance));
            },
        );
        self.paths_followed += followed.unwrap_or(MAX_PATHS_A_ROW);
        followed.map_err(explain)?;
        if has_stranger {
            return Err(Error::new(format!(
                "the rule dealt a piece outside its set; keep indexes below {count}"
            )));
        }
        Ok(Row::from_paths(paths))
    }
}

fn explain(failure: Unfinished) -> Error {
    match failure {
        Unfinished::TooDeep => Error::over_budget(format!(
            "the rule can roll more than {MAX_ROLLS} times for one piece (roll_avoiding makes retries one roll)"
        )),
        Unfinished::TooManyPaths => Error::over_budget(format!(
            "the dice for one piece can fall in too many ways (the limit is {}, or fewer with many rolls)",
            grouped(MAX_PATHS_A_ROW)
        )),
        Unfinished::BadRoll => Error::new(
            "the rule rolled dice that cannot fall: give a roll at least one side and one try, \
             and weights that add up to between 1 and 2^64 - 1",
        ),
    }
}

impl<R: Rule<State: Send + Sync> + Send + Sync> Space for RuleSpace<R> {
    fn paths_followed(&self) -> u64 {
        // A path costs as much as some eight pieces do.
        self.paths_followed * self.rule.slowness().div_ceil(8)
    }

    fn can_pool(&self) -> bool {
        self.rule.can_pool()
    }

    fn starts(&mut self, classes: &Classes) -> Result<Row> {
        self.unfold(classes, |rule, dice| Some((Piece::default(), rule.start(dice))))
    }

    fn mid_game(&mut self, classes: &Classes) -> Result<Option<Row>> {
        let row =
            self.unfold(classes, |rule, dice| Some((Piece::default(), rule.mid_game(dice)?)))?;
        Ok(row.is_complete().then_some(row))
    }

    fn moves(&mut self, state: StateId, classes: &Classes) -> Result<Row> {
        let before = self.states[state as usize].clone();
        self.unfold(classes, |rule, dice| {
            let mut state = before.clone();
            Some((rule.deal(&mut state, dice), state))
        })
    }

    fn telling_moves(&mut self, state: StateId) -> Result<Option<Row>> {
        let (mut paths, mut is_telling) = (Vec::new(), true);
        let mut followers: Vec<(Piece, R::State)> = Vec::with_capacity(8);
        let play = |dice: &mut EveryRoll<Fraction>| {
            let mut state = self.states[state as usize].clone();
            (self.rule.deal(&mut state, dice), state)
        };
        self.paths_followed +=
            for_each_outcome(MAX_PATHS_A_ROW, play, |(piece, follower), chance| {
                match followers.iter().find(|(known, _)| *known == piece) {
                    Some((_, known)) => is_telling &= *known == follower,
                    None => followers.push((piece, follower)),
                }
                paths.push((piece, 0, chance));
            })
            .map_err(explain)?;
        Ok(is_telling.then(|| Row::from_paths(paths)))
    }

    fn follow_lap(&self, max_paths: u64, visit: &mut dyn FnMut(f64, &[f64])) -> Option<Lap> {
        lap::follow(&self.rule, max_paths, visit)
    }

    fn filling(&self) -> Option<Filling> {
        self.rule.filling()
    }

    fn stock(&self, state: StateId) -> Option<Stock> {
        Stock::of(&self.rule, &self.states[state as usize])
    }

    fn roles(&self, state: StateId) -> Option<Vec<u64>> {
        let state = &self.states[state as usize];
        self.rule.relabel(state, &Relabelling(std::array::from_fn(Piece::new)))?;
        Some(self.rule.pieces().iter().map(|piece| self.rule.role(state, piece)).collect())
    }

    fn reduced(
        &mut self,
        state: StateId,
        renaming: Option<&Relabelling>,
        classes: &Classes,
    ) -> StateId {
        let state = &self.states[state as usize];
        let renamed = renaming.and_then(|renaming| self.rule.relabel(state, renaming));
        let reduced = classes.reduce(&self.rule, renamed.unwrap_or_else(|| state.clone()));
        self.states.insert_full(reduced).0 as StateId
    }
}
