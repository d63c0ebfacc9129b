//! History rules: a piece that came lately is rolled again, a few times.

use super::{Relabelling, Rule};
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet, mask, order};

/// The longest history.
pub(crate) const MAX_SIZE: usize = 32;
/// The pieces that can be laid on an empty floor without leaving a hole, O aside.
pub(crate) const TGM_OPENERS: u32 = mask(&order(b"IJLT"));

/// Remembers the last few pieces, and tries to deal another one. The last try stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History {
    pub(crate) pieces: PieceSet,
    pub(crate) size: usize,
    /// `None` is unlimited.
    pub(crate) tries: Option<u32>,
    /// The history before the first piece, newest first.
    pub(crate) start: Recent,
    /// The pieces that a game may open with, whatever the history holds.
    pub(crate) first: Option<u32>,
}

pub(crate) type Recent = [Option<Piece>; MAX_SIZE];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HistoryState {
    /// Newest first; empty past the rule's size.
    recent: Recent,
    opening: bool,
}

impl History {
    /// One reroll against the last piece: the catalog's `reroll`.
    pub const REROLL: Self = Self {
        pieces: PieceSet::TETROMINOES,
        size: 1,
        tries: Some(2),
        start: [None; MAX_SIZE],
        first: None,
    };
}

impl Rule for History {
    type State = HistoryState;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> HistoryState {
        HistoryState { recent: self.start, opening: self.first.is_some() }
    }

    #[inline]
    fn deal(&self, state: &mut HistoryState, dice: &mut impl Dice) -> Piece {
        let recent = &mut state.recent[..self.size];
        let (refused, tries) = match self.first {
            Some(first) if state.opening => (!first, None),
            _ => (recent.iter().flatten().fold(0, |mask, piece| mask | piece.bit()), self.tries),
        };
        let piece = Piece::new(dice.roll_avoiding(self.pieces.count(), refused, tries));
        recent.iter_mut().fold(Some(piece), |newer, slot| core::mem::replace(slot, newer));
        state.opening = false;
        piece
    }

    fn relabel(&self, state: &HistoryState, relabelling: &Relabelling) -> Option<HistoryState> {
        let mut renamed = state.clone();
        for piece in renamed.recent[..self.size].iter_mut().flatten() {
            *piece = relabelling.apply(*piece);
        }
        (!state.opening).then_some(renamed)
    }

    fn role(&self, state: &HistoryState, piece: Piece) -> u64 {
        let age = state.recent[..self.size].iter().position(|&slot| slot == Some(piece));
        age.unwrap_or(MAX_SIZE) as u64
    }
}
