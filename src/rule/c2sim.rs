//! Jstris's imitation of Cultris II: fixed odds for the last piece and the one before it.

use super::{Relabelling, Rule};
use crate::dice::Dice;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

// The game's thresholds, in millionths.
const WHOLE: u64 = 1_000_000;
const REPEAT: u64 = 27_055;
const REPEAT_AGAIN: u64 = 28_105;
const TWO_BACK: u64 = WHOLE - 882_639;

#[derive(Clone, Copy, Debug)]
pub(crate) struct C2Sim {
    /// At least three.
    pub(crate) pieces: PieceSet,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct C2SimState {
    last: Option<Piece>,
    /// The piece before the last, unless it was the same piece.
    two_back: Option<Piece>,
}

impl Rule for C2Sim {
    type State = C2SimState;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> C2SimState {
        C2SimState { last: None, two_back: None }
    }

    fn deal(&self, state: &mut C2SimState, dice: &mut impl Dice) -> Piece {
        let fixed: &[(Piece, u64)] = match (state.last, state.two_back) {
            (Some(last), Some(two_back)) => &[(last, REPEAT), (two_back, TWO_BACK)],
            (Some(last), None) => &[(last, REPEAT_AGAIN)],
            (None, _) => &[],
        };
        let others = (self.pieces.count() - fixed.len()) as u64;
        let mut weights = [WHOLE - fixed.iter().map(|&(_, share)| share).sum::<u64>(); MAX_PIECES];
        for &(piece, share) in fixed {
            weights[piece.index()] = share * others;
        }
        let piece = Piece::new(dice.weighted(&weights[..self.pieces.count()]));
        state.two_back = state.last.replace(piece).filter(|&last| last != piece);
        piece
    }

    fn relabel(&self, state: &C2SimState, relabelling: &Relabelling) -> Option<C2SimState> {
        let rename = |piece: Option<Piece>| piece.map(|piece| relabelling.apply(piece));
        Some(C2SimState { last: rename(state.last), two_back: rename(state.two_back) })
    }

    fn role(&self, state: &C2SimState, piece: Piece) -> u64 {
        u64::from(state.last == Some(piece)) | u64::from(state.two_back == Some(piece)) << 1
    }
}
