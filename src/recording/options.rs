//! What a reader must be told because a file cannot say it.

use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::piece::PieceSet;
use crate::text::quoted;

/// What the line breaks of a text mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lines {
    /// Nothing: the game goes on in the next line.
    Wrap,
    /// Each line is a game.
    Games,
    /// Each line is one player's pieces in the same match.
    Players,
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_ascii_lowercase().as_str() {
            "wrap" => Ok(Self::Wrap),
            "games" => Ok(Self::Games),
            "players" => Ok(Self::Players),
            _ => Err(Error::new(format!("lines are wrap, games or players, not {}", quoted(word)))),
        }
    }
}

/// How to read a file. The defaults suit most: its format and layout are found by its contents.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) set: Option<PieceSet>,
    pub(super) lines: Option<Lines>,
    pub(super) order: Option<String>,
    pub(super) column: Option<String>,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The set that the pieces come from. Otherwise they are tetrominoes or pills, by their look.
    pub fn piece_set(self, set: PieceSet) -> Self {
        Self { set: Some(set), ..self }
    }

    /// What line breaks mean. Otherwise the lengths of the lines decide.
    pub fn lines(self, lines: Lines) -> Self {
        Self { lines: Some(lines), ..self }
    }

    /// The pieces that the numbers 0, 1, 2 and so on stand for, such as `TJZOSLI`.
    pub fn order(self, order: &str) -> Self {
        Self { order: Some(order.to_owned()), ..self }
    }

    /// The column of a table, by name or by number from 1, or the JSON field, that holds the pieces.
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.to_owned()), ..self }
    }
}
