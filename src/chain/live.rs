//! A rule's unreduced chain in floats, unfolded only where a sequence of pieces leads.

use super::Budget;
use super::model::{Horizon, Model, Spread};
use crate::erased::{AnyRule, Classes, StateId};
use crate::error::Result;
use crate::piece::Piece;

/// One thing that can happen in a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) piece: Piece,
    pub(crate) to: StateId,
    pub(crate) chance: f64,
}

pub(crate) struct LiveChain {
    model: Model,
    distinct: Classes,
    /// By state. Every state has a step, so an empty list is one not yet unfolded.
    steps: Vec<Box<[Step]>>,
}

impl LiveChain {
    pub(crate) fn new(rule: &dyn AnyRule) -> Self {
        // Floats are all that is kept, and a rule too large should say so at once.
        let budget =
            Budget { states: 20_000, paths: 40_000, exact: 2_000_000, numeric: 20_000_000 };
        Self {
            model: Model::new(rule, budget),
            distinct: Classes::distinct(rule.pieces()),
            steps: Vec::new(),
        }
    }

    /// The states met so far. Their ids are below this.
    pub(crate) fn state_count(&self) -> usize {
        self.model.state_count()
    }

    /// The states before a game's first piece, with their chances.
    pub(crate) fn starts(&mut self) -> Result<Vec<(StateId, f64)>> {
        Ok(chances(self.model.chain(self.distinct.clone()).start()?))
    }

    /// States that deal as the rule does at a random place in a long game, with their chances.
    pub(crate) fn long_run(&mut self) -> Result<Vec<(StateId, f64)>> {
        if let Ok(Some(row)) = self.model.space().mid_game(&self.distinct) {
            return Ok(row.moves.iter().map(|step| (step.to, row.chance(step))).collect());
        }
        Ok(chances(self.model.chain(self.distinct.clone()).long_run(Horizon::Far)?))
    }

    /// What can happen in `state`, in order of piece.
    pub(crate) fn steps(&mut self, state: StateId) -> Result<&[Step]> {
        let index = state as usize;
        if self.steps.get(index).is_none_or(|steps| steps.is_empty()) {
            let row = self.model.space().moves(state, &self.distinct)?;
            let steps = row.moves.iter().map(|step| Step {
                piece: step.piece,
                to: step.to,
                chance: row.chance(step),
            });
            self.steps.resize_with(self.state_count(), Box::default);
            self.steps[index] = steps.collect();
        }
        Ok(&self.steps[index])
    }
}

fn chances(spread: Spread) -> Vec<(StateId, f64)> {
    spread.states.into_iter().zip(spread.mass.floats().0).collect()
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
            for (state, share) in chain.long_run().unwrap() {
                for first in chain.steps(state).unwrap().to_vec() {
                    let again = chain
                        .steps(first.to)
                        .unwrap()
                        .iter()
                        .filter(|step| step.piece == first.piece);
                    repeats += share * first.chance * again.map(|step| step.chance).sum::<f64>();
                }
            }
            assert!((repeats - published).abs() < 5e-6, "{id}: {repeats}");
        }
    }
}
