//! The memoryless rule.

use super::{Relabelling, Rule};
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet};

/// Every piece is equally likely, whatever came before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uniform {
    pieces: PieceSet,
}

impl Uniform {
    /// The catalog's `uniform`.
    pub const TETROMINOES: Self = Self::new(PieceSet::TETROMINOES);

    /// The rule for any set of pieces.
    pub const fn new(pieces: PieceSet) -> Self {
        Self { pieces }
    }
}

impl Rule for Uniform {
    type State = ();

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) {}

    #[inline]
    fn deal(&self, (): &mut (), dice: &mut impl Dice) -> Piece {
        Piece::new(dice.roll(self.pieces.count()))
    }

    fn relabel(&self, (): &(), _: &Relabelling) -> Option<()> {
        Some(())
    }
}
