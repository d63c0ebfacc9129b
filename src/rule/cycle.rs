//! A few different pieces, picked at random and then dealt in turn for ever, as in Jstris's
//! one-block and two-block games.

use super::recent::Recent;
use super::{Relabelling, Rule, roll_among};
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle {
    pub(crate) pieces: PieceSet,
    /// At most the number of pieces.
    pub(crate) length: u8,
}

impl Rule for Cycle {
    type State = Recent;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> Recent {
        Recent::EMPTY
    }

    fn deal(&self, lap: &mut Recent, dice: &mut impl Dice) -> Piece {
        let due = self.pieces.iter().find(|&piece| lap.stay(piece) == 1);
        let piece = due.unwrap_or_else(|| roll_among(self.pieces, !lap.mask(self.pieces), dice));
        lap.push(piece, self.length);
        piece
    }

    fn relabel(&self, lap: &Recent, relabelling: &Relabelling) -> Option<Recent> {
        Some(lap.relabelled(self.pieces, relabelling))
    }

    fn role(&self, lap: &Recent, piece: Piece) -> u64 {
        lap.stay(piece).into()
    }

    // A random cycle, entered at any place, is a random cycle.
    fn mid_game(&self, dice: &mut impl Dice) -> Option<Recent> {
        Some(self.start(dice))
    }
}
