//! Randomizers side by side.

use serde::Serialize;

use super::Stats;
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::text::quoted;

/// The statistics of one or more randomizers, to be shown side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// In the order given.
    pub randomizers: Vec<Stats>,
    /// The name of the piece whose droughts the summary shows.
    #[serde(skip)]
    focus: String,
}

impl Comparison {
    /// A comparison whose summary is about droughts of I, or of a set's first piece.
    pub fn new(randomizers: Vec<Stats>) -> Self {
        Self { randomizers, focus: "I".to_owned() }
    }

    /// Makes the summary about droughts of another piece.
    pub fn about_piece(self, name: &str) -> Result<Self> {
        match self.randomizers.iter().find(|stats| stats.shares.get(name).is_none()) {
            Some(Stats { id, shares, .. }) => Err(Error::new(format!(
                "{} has no piece {}; its pieces are {}",
                quoted(id),
                quoted(name),
                shares.pieces
            ))),
            None => Ok(Self { focus: name.to_owned(), ..self }),
        }
    }

    /// One randomizer by itself, about the same piece.
    pub(crate) fn of_one(&self, stats: &Stats) -> Self {
        Self { randomizers: vec![stats.clone()], focus: self.focus.clone() }
    }

    pub(crate) fn focus(&self, stats: &Stats) -> Piece {
        stats.shares.pieces.find(&self.focus).unwrap_or_default()
    }
}
