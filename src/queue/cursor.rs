//! A place in one line of the notation, and the pieces and brackets that stand there.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::text::quoted;

const MOST_NESTING: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    line: &'a str,
    pub(super) rest: &'a str,
    pub(super) pieces: PieceSet,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(line: &'a str, pieces: PieceSet) -> Self {
        Self { line, rest: line, pieces, depth: 0 }
    }

    /// The next character that is no blank. A comment ends the line.
    pub(super) fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next().filter(|&character| character != '#')
    }

    pub(super) fn take(&mut self, wanted: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the bracket that ends what `opened` began.
    pub(super) fn close(&mut self, bracket: &str, opened: Self) -> Result<()> {
        match self.peek() {
            _ if self.take(bracket) => Ok(()),
            None => Err(opened.error(format!("this is never closed; add a '{bracket}'"))),
            Some(_) => Err(self.error(format!("a '{bracket}' has to come here"))),
        }
    }

    /// Reads something that may hold its own kind.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_NESTING {
            return Err(self.error(format!("groups nest at most {MOST_NESTING} deep")));
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    pub(super) fn piece(&mut self) -> Option<Piece> {
        self.peek();
        let (name, rest) = self.rest.split_at_checked(self.pieces.name_length())?;
        self.pieces.find(name).inspect(|_| self.rest = rest)
    }

    pub(super) fn number(&mut self) -> Option<usize> {
        self.peek();
        let rest = self.rest.trim_start_matches(|character: char| character.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        // No queue is as long as a number that overflows.
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    /// Each piece of a mask, as a mask of its own.
    pub(super) fn each(&self, mask: u32) -> Vec<u32> {
        self.pieces.iter().map(Piece::bit).filter(|bit| mask & bit != 0).collect()
    }

    /// The mask of `[SZ]` or `[^T]`, whose `[` has been taken.
    pub(super) fn mask(&mut self, opened: Self) -> Result<u32> {
        let is_negated = self.take("^");
        let listed = std::iter::from_fn(|| self.piece()).fold(0, |mask, piece| mask | piece.bit());
        if !matches!(self.peek(), None | Some(']')) {
            return Err(self.not_a_piece());
        }
        self.close("]", opened)?;
        match if is_negated { self.pieces.mask() & !listed } else { listed } {
            0 => Err(opened.error("these brackets allow no piece; leave at least one")),
            mask => Ok(mask),
        }
    }

    pub(super) fn not_a_piece(&mut self) -> Error {
        let what = self.peek().map_or("nothing".to_owned(), |found| quoted(&found.to_string()));
        self.error(format!("a piece has to come here, not {what}; the pieces are {}", self.pieces))
    }

    pub(super) fn error(&self, problem: impl Display) -> Error {
        let read = &self.line[..self.line.len() - self.rest.trim_start().len()];
        let place = read.chars().count() + 1;
        Error::new(format!("{}, character {place}: {problem}", quoted(self.line)))
    }
}
