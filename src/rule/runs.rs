//! Jstris's repeat: each piece drawn from a bag comes several times in a row.

use super::{Relabelling, Rule, roll_among};
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Runs {
    pub(crate) pieces: PieceSet,
    /// Every length from 1 to this is equally likely.
    pub(crate) longest: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunsState {
    in_bag: u32,
    /// The piece of a run that may go on, and the most times that it can still come.
    run: Option<(Piece, u8)>,
}

impl Rule for Runs {
    type State = RunsState;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> RunsState {
        RunsState { in_bag: self.pieces.mask(), run: None }
    }

    fn deal(&self, state: &mut RunsState, dice: &mut impl Dice) -> Piece {
        let (piece, room) = match state.run {
            // Of the lengths still possible, one ends the run here.
            Some((piece, room)) if dice.draw(&[room.into(), 1]) == 0 => (piece, room),
            _ => {
                let piece = roll_among(self.pieces, state.in_bag, dice);
                state.in_bag &= !piece.bit();
                if state.in_bag == 0 {
                    state.in_bag = self.pieces.mask();
                }
                (piece, self.longest)
            }
        };
        state.run = (room > 1).then_some((piece, room - 1));
        piece
    }

    fn relabel(&self, state: &RunsState, relabelling: &Relabelling) -> Option<RunsState> {
        let in_bag = self.pieces.iter().filter(|piece| state.in_bag & piece.bit() != 0);
        Some(RunsState {
            in_bag: in_bag.fold(0, |mask, piece| mask | relabelling.apply(piece).bit()),
            run: state.run.map(|(piece, room)| (relabelling.apply(piece), room)),
        })
    }

    fn role(&self, state: &RunsState, piece: Piece) -> u64 {
        let is_running = state.run.is_some_and(|(running, _)| running == piece);
        u64::from(state.in_bag & piece.bit() != 0) | u64::from(is_running) << 1
    }
}
