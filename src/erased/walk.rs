//! A rule's states for following a recording: in floats, unreduced, and forgettable.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::StateId;
use crate::dice::{Dice, EveryRoll, FairDice, Unfinished, for_each_outcome};
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::rule::Rule;

/// Past this many dice paths a piece, sampling is the quicker way to follow a rule.
const MAX_PATHS: u64 = 4_096;
/// A sampled game has forgotten its opening after this many pieces.
const WARM_UP: usize = 256;

/// One thing that can happen in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub(crate) piece: Piece,
    pub(crate) to: StateId,
    pub(crate) chance: f64,
}

/// Where in a game a state is sampled.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Start,
    /// After one to eight pieces.
    Early,
    LongRun,
}

/// The states of one rule, numbered as they are met. Where no piece is dealt, a step's is filler.
pub(crate) trait Walk: Send + Sync {
    fn state_count(&self) -> usize;

    fn starts(&mut self) -> Result<Vec<Step>>;

    /// The states at a random place in a long game, if the rule knows them.
    fn mid_game(&mut self) -> Option<Vec<Step>>;

    fn steps(&mut self, state: StateId) -> Result<Vec<Step>>;

    fn sample(&mut self, stage: Stage, count: usize) -> Vec<StateId>;

    /// Forgets every state from `first` on but those in `kept`, which get new numbers.
    fn forget_from(&mut self, first: usize, kept: &mut [StateId]);
}

pub(super) struct RuleWalk<R: Rule> {
    rule: R,
    states: IndexSet<R::State, FxBuildHasher>,
}

impl<R: Rule> RuleWalk<R> {
    pub(super) fn new(rule: R) -> Self {
        Self { rule, states: IndexSet::default() }
    }

    fn unfold(
        &mut self,
        play: impl Fn(&R, &mut EveryRoll<f64>) -> Option<(Piece, R::State)>,
    ) -> Result<Vec<Step>> {
        let Self { rule, states } = self;
        let mut steps: Vec<Step> = Vec::with_capacity(8);
        let visit = |outcome: Option<(Piece, R::State)>, chance| {
            let Some((piece, state)) = outcome else { return };
            let to = states.insert_full(state).0 as StateId;
            match steps.iter_mut().find(|step| (step.piece, step.to) == (piece, to)) {
                Some(step) => step.chance += chance,
                None => steps.push(Step { piece, to, chance }),
            }
        };
        match for_each_outcome(MAX_PATHS, |dice| play(rule, dice), visit) {
            Err(Unfinished::BadRoll) => Err(Error::new("the rule rolled dice that cannot fall")),
            Err(_) => Err(Error::over_budget("the dice for one piece fall in too many ways")),
            Ok(_) if steps.iter().any(|step| step.piece.index() >= rule.pieces().count()) => {
                Err(Error::new("the rule dealt a piece outside its set"))
            }
            Ok(_) => Ok(steps),
        }
    }
}

/// States that games played with fair dice were in at this stage.
pub(super) fn sample_states<R: Rule>(
    rule: &R,
    stage: Stage,
    count: usize,
    dice: &mut FairDice,
) -> Vec<R::State> {
    let play = |state: &mut R::State, pieces: usize, dice: &mut FairDice| {
        for _ in 0..pieces {
            rule.deal(state, dice);
        }
    };
    let mut state = rule.start(dice);
    let sample = |index: usize| {
        // Several long games, since a rule may settle differently in each.
        let is_new_game = !matches!(stage, Stage::LongRun) || index.is_multiple_of(32);
        if is_new_game {
            state = rule.start(dice);
        }
        let pieces = match stage {
            Stage::Start => 0,
            Stage::LongRun if is_new_game => WARM_UP + dice.roll(WARM_UP),
            _ => 1 + dice.roll(8),
        };
        play(&mut state, pieces, dice);
        state.clone()
    };
    (0..count).map(sample).collect()
}

impl<R: Rule<State: Send + Sync> + Send + Sync> Walk for RuleWalk<R> {
    fn state_count(&self) -> usize {
        self.states.len()
    }

    fn starts(&mut self) -> Result<Vec<Step>> {
        self.unfold(|rule, dice| Some((Piece::default(), rule.start(dice))))
    }

    fn mid_game(&mut self) -> Option<Vec<Step>> {
        let steps = self.unfold(|rule, dice| Some((Piece::default(), rule.mid_game(dice)?)));
        steps.ok().filter(|steps| !steps.is_empty())
    }

    fn steps(&mut self, state: StateId) -> Result<Vec<Step>> {
        let before = self.states[state as usize].clone();
        self.unfold(|rule, dice| {
            let mut state = before.clone();
            Some((rule.deal(&mut state, dice), state))
        })
    }

    fn sample(&mut self, stage: Stage, count: usize) -> Vec<StateId> {
        let sampled = sample_states(&self.rule, stage, count, &mut FairDice::new(0));
        sampled.into_iter().map(|state| self.states.insert_full(state).0 as StateId).collect()
    }

    fn forget_from(&mut self, first: usize, kept: &mut [StateId]) {
        let states: Vec<R::State> =
            kept.iter().map(|&state| self.states[state as usize].clone()).collect();
        self.states.truncate(first);
        self.states.shrink_to(first);
        for (id, state) in kept.iter_mut().zip(states) {
            *id = self.states.insert_full(state).0 as StateId;
        }
    }
}
