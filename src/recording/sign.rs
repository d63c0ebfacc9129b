//! What the letters, names and numbers of a file can stand for.

use crate::piece::{Piece, PieceSet};

pub(super) const COLOURS: &str = "YRB";

/// What a letter or a name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Piece(Piece),
    /// Half a pill.
    Colour(char),
}

impl Sign {
    /// The sign that the set itself gives this name.
    pub(super) fn find(name: &str, set: PieceSet) -> Option<Self> {
        let is_named = |colour: &char| name.eq_ignore_ascii_case(colour.encode_utf8(&mut [0; 4]));
        let colour = COLOURS.chars().find(is_named).filter(|_| set == PieceSet::PILLS);
        set.find(name).map(Self::Piece).or(colour.map(Self::Colour))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token {
    Piece(Piece),
    Unknown,
    /// A piece's number in a [`Numbering`](super::order::Numbering).
    Number(u8),
    /// `|`, which parts bags or games.
    Bar,
}
