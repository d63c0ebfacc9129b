//! Tables: every state lists its pieces, their weights, and the state that follows each.

use std::sync::Arc;

use super::Rule;
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet};

/// What can happen in one state. It has at least one move.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableRow {
    weights: Vec<u64>,
    moves: Vec<(Piece, usize)>,
}

/// From each move's weight, piece and next state. Moves without weight are left out.
impl FromIterator<(u64, Piece, usize)> for TableRow {
    fn from_iter<I: IntoIterator<Item = (u64, Piece, usize)>>(moves: I) -> Self {
        let possible = moves.into_iter().filter(|&(weight, ..)| weight > 0);
        let (weights, moves) = possible.map(|(weight, piece, to)| (weight, (piece, to))).unzip();
        Self { weights, moves }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TableRule {
    pub(crate) pieces: PieceSet,
    pub(crate) rows: Arc<[TableRow]>,
    /// The weight with which a game starts in each state. Later states may be left out.
    pub(crate) start: Arc<[u64]>,
}

impl Rule for TableRule {
    type State = usize;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, dice: &mut impl Dice) -> usize {
        dice.weighted(&self.start)
    }

    fn deal(&self, state: &mut usize, dice: &mut impl Dice) -> Piece {
        let row = &self.rows[*state];
        let piece;
        (piece, *state) = row.moves[dice.weighted(&row.weights)];
        piece
    }
}
