//! A place in a recording.

/// A piece of a recording. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub struct Position {
    /// Which game.
    pub game: usize,
    /// Which piece of that game.
    pub piece: usize,
}

impl Position {
    pub(super) fn of_indexes(game: usize, piece: usize) -> Self {
        Self { game: game + 1, piece: piece + 1 }
    }
}
