//! TETR.IO's pairs: each bag holds a few copies of just a few pieces, picked afresh.

use super::{Relabelling, Rule};
use crate::dice::Dice;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairs {
    pub(crate) pieces: PieceSet,
    /// The different pieces in a bag, at most all of the set.
    pub(crate) kinds: u8,
    pub(crate) copies: u8,
}

/// The copies of each piece that this bag has dealt. A kind is picked only when it is first drawn.
type Dealt = [u8; MAX_PIECES];

impl Rule for Pairs {
    type State = Dealt;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> Dealt {
        [0; MAX_PIECES]
    }

    fn deal(&self, dealt: &mut Dealt, dice: &mut impl Dice) -> Piece {
        let (count, copies) = (self.pieces.count(), u32::from(self.copies));
        let known = dealt.iter().filter(|&&dealt| dealt > 0).count() as u32;
        // The copies of the kinds not yet known are spread evenly over the pieces not yet seen.
        let unknown_copies = (u32::from(self.kinds) - known) * copies;
        let unseen = (count as u32 - known).max(1);
        let weights = dealt.map(|dealt| match dealt {
            0 => unknown_copies,
            _ => (copies - u32::from(dealt)) * unseen,
        });
        let index = dice.draw(&weights[..count]);
        dealt[index] += 1;
        if dealt.iter().map(|&dealt| u32::from(dealt)).sum::<u32>()
            == u32::from(self.kinds) * copies
        {
            *dealt = [0; MAX_PIECES];
        }
        Piece::new(index)
    }

    fn relabel(&self, dealt: &Dealt, relabelling: &Relabelling) -> Option<Dealt> {
        Some(relabelling.rearrange(self.pieces, dealt))
    }

    fn role(&self, dealt: &Dealt, piece: Piece) -> u64 {
        dealt[piece.index()].into()
    }
}
