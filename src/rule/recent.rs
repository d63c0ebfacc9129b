//! The last few pieces, as the history and pool rules remember them.

use super::Relabelling;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// For each piece, the number of deals for which it stays in the history. A list of the pieces
/// would also tell apart histories that act alike, since only a piece's newest entry matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Recent([u8; MAX_PIECES]);

impl Recent {
    pub(crate) const EMPTY: Self = Self([0; MAX_PIECES]);

    /// The history after these pieces, oldest first.
    pub(crate) const fn after(pieces: &[Piece], size: u8) -> Self {
        let mut recent = Self::EMPTY;
        let mut place = 0;
        while place < pieces.len() {
            recent.push(pieces[place], size);
            place += 1;
        }
        recent
    }

    #[inline]
    pub(crate) const fn push(&mut self, piece: Piece, size: u8) {
        // With one test for every entry, the whole loop is a few vector instructions.
        let mut index = 0;
        while index < MAX_PIECES {
            let aged = self.0[index].saturating_sub(1);
            self.0[index] = if index as u8 == piece.index() as u8 { size } else { aged };
            index += 1;
        }
    }

    #[inline]
    pub(crate) fn stay(&self, piece: Piece) -> u8 {
        self.0[piece.index()]
    }

    /// The pieces that it holds.
    #[inline]
    pub(crate) fn mask(&self, pieces: PieceSet) -> u32 {
        pieces.iter().fold(0, |mask, piece| mask | u32::from(self.stay(piece) > 0) << piece.index())
    }

    pub(crate) fn relabelled(&self, pieces: PieceSet, relabelling: &Relabelling) -> Self {
        Self(relabelling.rearrange(pieces, &self.0))
    }
}
