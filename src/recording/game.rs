//! One game of a recording, and where each of its pieces was written.

use std::fmt;
use std::sync::Arc;

use crate::piece::{Piece, PieceSet};
use crate::text::printable;

/// One game of a [`Recording`](super::Recording).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordedGame {
    pub(super) pieces: Vec<Option<Piece>>,
    pub(super) file: Option<Arc<str>>,
    /// For each line that holds pieces, the index of its first piece and its number.
    pub(super) lines: Vec<(u32, u32)>,
    /// The index of each piece that follows a blank line.
    pub(super) paragraphs: Vec<u32>,
    pub(super) times: Vec<f64>,
    pub(super) seed: Option<Box<str>>,
    pub(super) randomizer: Option<&'static str>,
}

impl RecordedGame {
    pub(super) fn new(pieces: Vec<Option<Piece>>) -> Self {
        Self { pieces, ..Self::default() }
    }

    pub(super) fn push_line(&mut self, pieces: &[Option<Piece>], line: u32) {
        if self.lines.last().is_none_or(|&(_, last)| last != line) {
            self.lines.push((self.pieces.len() as u32, line));
        }
        self.pieces.extend_from_slice(pieces);
    }

    /// Keeps only the pieces at some indices, each with its place and its time.
    pub(super) fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut kept = Self { seed: self.seed.take(), ..Self::default() };
        let mut breaks = self.paragraphs.iter().peekable();
        for index in (0..self.pieces.len()).filter(|&index| is_kept(index)) {
            let passed = std::iter::from_fn(|| breaks.next_if(|&&at| at as usize <= index)).count();
            if passed > 0 && !kept.pieces.is_empty() {
                kept.paragraphs.push(kept.pieces.len() as u32);
            }
            kept.push_line(&self.pieces[index..=index], self.place(index).line.unwrap_or(0));
            kept.times.extend(self.times.get(index));
        }
        *self = kept;
    }

    /// Its pieces in order. `None` is a piece that was dealt but not seen, written `?`.
    pub fn pieces(&self) -> &[Option<Piece>] {
        &self.pieces
    }

    /// When each piece appeared, in seconds, if the file says.
    pub fn times(&self) -> Option<&[f64]> {
        (!self.times.is_empty()).then_some(&self.times)
    }

    /// The seed that the file gives for it, as a replay does.
    pub fn seed(&self) -> Option<&str> {
        self.seed.as_deref()
    }

    /// The catalog id of the randomizer that a replay names.
    pub fn randomizer(&self) -> Option<&str> {
        self.randomizer
    }

    /// Where the piece at this index, counting from 0, was written.
    pub fn place(&self, index: usize) -> Place<'_> {
        let begun = self.lines.partition_point(|&(first, _)| first as usize <= index);
        Place {
            file: self.file.as_deref(),
            line: self.lines[..begun].last().map(|&(_, line)| line),
        }
    }

    /// The index of each piece that follows a line break, in order.
    pub fn line_breaks(&self) -> impl Iterator<Item = usize> + Clone {
        self.lines.iter().skip(1).map(|&(first, _)| first as usize)
    }

    /// The index of each piece that follows a blank line, in order.
    pub(crate) fn paragraph_breaks(&self) -> impl Iterator<Item = usize> + Clone {
        self.paragraphs.iter().map(|&first| first as usize)
    }

    /// Its pieces as text: letters run together, pills apart.
    pub(crate) fn write(&self, set: PieceSet) -> String {
        let mut text = String::with_capacity(self.pieces.len());
        let names: Vec<&str> = set.iter().map(|piece| set.name(piece)).collect();
        for piece in &self.pieces {
            if set.name_length() > 1 && !text.is_empty() {
                text.push(' ');
            }
            // For a name this short, `push` is quicker than `push_str`.
            piece.map_or("?", |piece| names[piece.index()]).chars().for_each(|c| text.push(c));
        }
        text
    }
}

/// Where a piece was written. It shows as `game.txt, line 3`, or as much of that as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of the file.
    pub file: Option<&'a str>,
    /// The line, counting from 1.
    pub line: Option<u32>,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.map(printable), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}"),
            (Some(file), None) => f.write_str(&file),
            (None, Some(line)) => write!(f, "line {line}"),
            (None, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Recording;

    #[test]
    fn a_paragraph_begins_after_a_blank_line_inside_a_game() {
        let recording =
            Recording::parse("\nT\nJ\n\n\nZ\n# remark\nO\n \nS\n\n---\nL\n\nI").unwrap();
        let breaks = recording.games().iter().map(|game| Vec::from_iter(game.paragraph_breaks()));
        assert_eq!(Vec::from_iter(breaks), [vec![2, 4], vec![1]]);
    }
}
