//! Dr. Mario on the NES: each pill is the one before, moved along by four random bits.

use super::Rule;
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet};

/// The pills in playing order, with independent steps and without the loop of 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrMario;

impl Rule for DrMario {
    type State = Piece;

    fn pieces(&self) -> PieceSet {
        PieceSet::PILLS
    }

    // The first pill played is the sum of 127 steps, which is as good as uniform.
    fn start(&self, dice: &mut impl Dice) -> Piece {
        Piece::new(dice.roll(9))
    }

    // The cartridge adds each step, but fills its reserve from the far end: in play, steps subtract.
    #[inline]
    fn deal(&self, previous: &mut Piece, dice: &mut impl Dice) -> Piece {
        let step = dice.roll(16);
        *previous = Piece::new((previous.index() + 18 - step) % 9);
        *previous
    }
}
