//! Weighted rules: each piece has a counter, and the counter sets its chance.

use std::sync::Arc;

use super::{Relabelling, Rule, roll_among};
use crate::dice::Dice;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// What a piece's counter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    /// How long ago it came: 1 for the last piece.
    Wait,
    /// How many more times it has come than the rarest piece.
    Lead,
}

#[derive(Clone, Debug)]
pub(crate) struct Weighted {
    pub(crate) pieces: PieceSet,
    pub(crate) counted: Counted,
    /// The weight for each counter, from 0. A counter stops at the last of at most 256 entries.
    pub(crate) weights: Arc<[u64]>,
    pub(crate) start: [u8; MAX_PIECES],
    /// The pieces that a game may open with.
    pub(crate) first: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeightedState {
    counters: [u8; MAX_PIECES],
    opening: bool,
}

impl Weighted {
    /// Whether every sequence can follow. A wait is 0 only at the start.
    pub(super) fn can_deal_anything(&self, state: &WeightedState) -> bool {
        let least = u8::from(self.counted == Counted::Wait);
        !state.opening
            && state.counters[..self.pieces.count()].iter().all(|&counter| counter >= least)
            && !self.weights[least.into()..].contains(&0)
    }

    fn count(&self, counters: &mut [u8], dealt: Piece) {
        let cap = (self.weights.len() - 1) as u8;
        let raised = |counter: u8| counter.saturating_add(1).min(cap);
        match self.counted {
            Counted::Wait => {
                counters[dealt.index()] = 0;
                counters.iter_mut().for_each(|counter| *counter = raised(*counter));
            }
            Counted::Lead => {
                counters[dealt.index()] = raised(counters[dealt.index()]);
                let least = counters.iter().copied().min().unwrap_or(0);
                counters.iter_mut().for_each(|counter| *counter -= least);
            }
        }
    }
}

impl Rule for Weighted {
    type State = WeightedState;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> WeightedState {
        WeightedState { counters: self.start, opening: self.first.is_some() }
    }

    fn deal(&self, state: &mut WeightedState, dice: &mut impl Dice) -> Piece {
        let counters = &mut state.counters[..self.pieces.count()];
        let allowed = self.first.filter(|_| state.opening).unwrap_or(u32::MAX);
        let weights = &mut [0; MAX_PIECES][..counters.len()];
        for (index, &counter) in counters.iter().enumerate() {
            weights[index] = self.weights[usize::from(counter)] * u64::from(allowed >> index & 1);
        }
        let piece = if weights.iter().all(|&weight| weight == 0) {
            roll_among(self.pieces, allowed, dice)
        } else {
            Piece::new(dice.weighted(weights))
        };
        self.count(counters, piece);
        state.opening = false;
        piece
    }

    fn relabel(&self, state: &WeightedState, relabelling: &Relabelling) -> Option<WeightedState> {
        let counters = relabelling.rearrange(self.pieces, &state.counters);
        (!state.opening).then_some(WeightedState { counters, opening: false })
    }

    fn role(&self, state: &WeightedState, piece: Piece) -> u64 {
        state.counters[piece.index()].into()
    }
}
