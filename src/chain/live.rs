//! A rule's unreduced chain in floats, unfolded only where a sequence of pieces leads.

use crate::dice::{Dice, FairDice};
use crate::erased::{AnyRule, Stage, StateId, Step, Walk};
use crate::error::Result;

/// How many states may pile up beyond the lasting ones before they are forgotten.
const PASSING_STATES: usize = 20_000;
const TRIAL_PIECES: usize = 100;

pub(crate) struct LiveChain {
    walk: Box<dyn Walk>,
    /// By state. Every state has a step, so an empty list is one not yet unfolded.
    steps: Vec<Box<[Step]>>,
    /// States below this number are never forgotten.
    lasting: usize,
    unfoldings: usize,
}

impl LiveChain {
    pub(crate) fn new(rule: &dyn AnyRule) -> Self {
        Self { walk: rule.walk(), steps: Vec::new(), lasting: 0, unfoldings: 0 }
    }

    /// The states met so far. Their ids are below this.
    pub(crate) fn state_count(&self) -> usize {
        self.walk.state_count()
    }

    /// How often a state has had to be unfolded, which is the costly part.
    pub(crate) fn unfoldings(&self) -> usize {
        self.unfoldings
    }

    /// The states before a game's first piece, with their chances.
    pub(crate) fn starts(&mut self) -> Result<Vec<(StateId, f64)>> {
        Ok(chances(&self.walk.starts()?))
    }

    pub(super) fn mid_game(&mut self) -> Option<Vec<(StateId, f64)>> {
        self.walk.mid_game().as_deref().map(chances)
    }

    pub(super) fn sample(&mut self, stage: Stage, count: usize) -> Vec<(StateId, f64)> {
        let states = self.walk.sample(stage, count);
        states.into_iter().map(|state| (state, 1.0 / count as f64)).collect()
    }

    /// What can happen in `state`.
    #[inline]
    pub(crate) fn steps(&mut self, state: StateId) -> Result<&[Step]> {
        let index = state as usize;
        if self.steps.get(index).is_none_or(|steps| steps.is_empty()) {
            let steps = self.walk.steps(state)?;
            self.steps.resize_with(self.state_count(), Box::default);
            self.steps[index] = steps.into();
            self.unfoldings += 1;
        }
        Ok(&self.steps[index])
    }

    /// Follows one game for a while, and so fails at once if the rule is faulty or too costly.
    pub(crate) fn try_a_game(&mut self) -> Result<()> {
        let mut dice = FairDice::new(0);
        let mut state = self.starts()?[0].0;
        for _ in 0..TRIAL_PIECES {
            let steps = self.steps(state)?;
            state = steps[dice.roll(steps.len())].to;
        }
        Ok(())
    }

    /// Between two recordings, keeps only as much as a small chain needs.
    pub(crate) fn forget_if_many(&mut self) {
        if self.state_count() > self.lasting + PASSING_STATES / 4 {
            self.forget_all_but(&mut []);
        }
    }

    /// Keeps the states met so far for good.
    pub(super) fn make_lasting(&mut self) {
        self.lasting = self.state_count();
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.state_count() > self.lasting + PASSING_STATES
    }

    /// Forgets the passing states but those in `kept`, which get new numbers.
    pub(crate) fn forget_all_but(&mut self, kept: &mut [StateId]) {
        self.walk.forget_from(self.lasting, kept);
        self.steps.truncate(self.lasting);
        self.steps.shrink_to_fit();
        for steps in &mut self.steps {
            if steps.iter().any(|step| step.to as usize >= self.lasting) {
                *steps = Box::default();
            }
        }
    }
}

fn chances(steps: &[Step]) -> Vec<(StateId, f64)> {
    steps.iter().map(|step| (step.to, step.chance)).collect()
}
