//! What one field holds over many lines, which tells pieces from counts and from decoration.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::scan::{Field, Scanner};
use super::sign::Token;
use super::spelling;

/// The largest number that a game gives a piece: the Game Boy's T.
const LARGEST_ID: u8 = 24;
/// The digits of a 64-bit number.
const LONGEST_NUMBER: usize = 20;

#[derive(Clone, Default)]
pub(super) struct FieldTally {
    pub(super) lines: usize,
    pub(super) pieces: usize,
    /// A mask of the pieces met, or of their numbers.
    pub(super) seen: u32,
    pub(super) varies: bool,
    pub(super) rises: usize,
    falls: usize,
    lines_with_pieces: usize,
    numbers: usize,
    digits: usize,
    first: Option<u64>,
    last: Option<f64>,
    small_numbers: usize,
}

impl FieldTally {
    pub(super) fn add(&mut self, scanner: &Scanner<'_>, field: &Field, text: &str) {
        let (tokens, text) = (scanner.tokens(field), &text[field.span.clone()]);
        self.lines += 1;
        self.lines_with_pieces += usize::from(!tokens.is_empty());
        self.pieces += tokens.len();
        self.numbers += field.numbers;
        self.digits += field.digits;
        self.seen = tokens.iter().fold(self.seen, |seen, token| match *token {
            Token::Piece(piece) => seen | piece.bit(),
            Token::Number(number) => seen | 1 << number,
            _ => seen,
        });
        // A log's level is I, D or W, but only ever the one piece.
        if !self.varies && (field.is_number || !tokens.is_empty()) {
            let hash = FxBuildHasher.hash_one((tokens, field.is_number.then_some(text)));
            self.varies = *self.first.get_or_insert(hash) != hash;
        }
        let value = || match text.as_bytes() {
            [digit] => Some(f64::from(digit - b'0')),
            _ if field.digits > LONGEST_NUMBER => None,
            _ => spelling::number(text),
        };
        if let Some(value) = (field.numbers == 1).then(value).flatten() {
            self.small_numbers += usize::from(value == f64::from((value as u8).min(LARGEST_ID)));
            let last: f64 = self.last.replace(value).unwrap_or(value);
            self.rises += usize::from(value > last);
            self.falls += usize::from(value < last);
        }
    }

    /// Adds a cell or a match, which counts as pieces only if it holds nothing else.
    pub(super) fn add_alone(&mut self, scanner: &mut Scanner<'_>, text: &str) {
        match scanner.scan(text).ok().and(scanner.plain_field()) {
            Some(field) => self.add(scanner, field, text),
            None => self.lines += 1,
        }
    }

    pub(super) fn is_mostly_pieces(&self) -> bool {
        self.lines_with_pieces > 0 && self.lines_with_pieces * 2 >= self.lines
    }

    /// Whether an order could make pieces of its numbers.
    pub(super) fn looks_numbered(&self) -> bool {
        (self.small_numbers * 2 > self.lines || self.numbers >= 5 * self.lines)
            && self.varies
            && !self.is_counter()
    }

    /// Counts and times rise, and pieces do not for long.
    pub(super) fn is_counter(&self) -> bool {
        self.rises > 0
            && (self.falls == 0 || self.falls * 6 < self.rises && !self.is_mostly_pieces())
    }

    /// Whether it may be a place in the bag, as in `piece 3: 5`, or else a bag that is not shuffled.
    pub(super) fn may_count_in_bag(&self) -> bool {
        self.rises > 4 * self.falls.max(1)
    }

    /// Whether its numbers are pieces run together. One that has a label is more likely a score.
    pub(super) fn is_digit_runs(&self, is_alone: bool) -> bool {
        self.digits > self.numbers * if is_alone { 2 } else { 4 }
    }
}
