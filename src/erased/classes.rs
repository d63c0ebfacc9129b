//! The pieces that a question does not tell apart.

use crate::piece::{MAX_PIECES, Piece, PieceSet};
use crate::rule::{Relabelling, Rule};

/// A partition of a rule's pieces. Each class goes by the name of its first piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Classes {
    name_of: Relabelling,
    /// The pieces, class by class.
    members: Vec<Piece>,
    count: usize,
    /// Whether a rule that can pool the pieces of a class may do so.
    pooled: bool,
}

impl Classes {
    /// The coarsest classes in which each of `masks` is a union of classes.
    pub(crate) fn telling_apart(pieces: PieceSet, masks: impl IntoIterator<Item = u32>) -> Self {
        let mut alike = [pieces.mask(); MAX_PIECES];
        for mask in masks {
            for piece in pieces.iter() {
                alike[piece.index()] &= if mask & piece.bit() == 0 { !mask } else { mask };
            }
        }
        let name_of = Relabelling(alike.map(|class| Piece::new(class.trailing_zeros() as usize)));
        let mut members: Vec<Piece> = pieces.iter().collect();
        members.sort_by_key(|&piece| name_of.apply(piece));
        let count = pieces.iter().filter(|&piece| name_of.apply(piece) == piece).count();
        Self { name_of, members, count, pooled: true }
    }

    /// Every piece apart: no state is reduced.
    pub(crate) fn distinct(pieces: PieceSet) -> Self {
        Self::telling_apart(pieces, pieces.iter().map(Piece::bit))
    }

    /// All pieces alike, but never pooled, so that each state stands for real ones.
    pub(crate) fn all_alike(pieces: PieceSet) -> Self {
        Self { pooled: false, ..Self::telling_apart(pieces, []) }
    }

    pub(crate) fn name_of(&self, piece: Piece) -> Piece {
        self.name_of.apply(piece)
    }

    /// The pieces of each class.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &[Piece]> {
        self.members.chunk_by(|&a, &b| self.name_of(a) == self.name_of(b))
    }

    /// The one state that stands for all which differ from `state` only within classes.
    pub(super) fn reduce<R: Rule>(&self, rule: &R, state: R::State) -> R::State {
        if self.count == self.members.len() {
            return state;
        }
        if self.pooled && rule.can_pool() {
            return rule.relabel(&state, &self.name_of).unwrap_or(state);
        }
        let mut ranked = [(Piece::default(), 0, Piece::default()); MAX_PIECES];
        let ranked = &mut ranked[..self.members.len()];
        for (rank, &piece) in ranked.iter_mut().zip(&self.members) {
            *rank = (self.name_of(piece), rule.role(&state, piece), piece);
        }
        if ranked.is_sorted() {
            return state;
        }
        ranked.sort_unstable();
        let mut renaming = self.name_of.clone();
        for (&(_, _, piece), &name) in ranked.iter().zip(&self.members) {
            renaming.0[piece.index()] = name;
        }
        rule.relabel(&state, &renaming).unwrap_or(state)
    }
}
