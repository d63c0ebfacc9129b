//! Which words of a file are pieces.

use super::ReadOptions;
use super::order::Order;
use crate::error::Result;
use crate::piece::{Piece, PieceSet};

const COLOURS: &str = "YRB";

/// English words that are spelt in piece letters.
const ENGLISH: &[&str] = &[
    "is", "it", "its", "list", "lists", "lol", "loss", "lost", "lot", "lots", "slot", "slots",
    "so", "solo", "still", "to", "too", "tool", "tools", "by",
];

pub(super) struct Vocabulary {
    pub(super) set: PieceSet,
    pub(super) order: Option<Order>,
    /// The colour of each digit, where a pill is written as two digits.
    colours: Option<Vec<char>>,
    /// The piece of each ASCII character, where a name is one character.
    letters: [Option<Piece>; 128],
}

impl Vocabulary {
    pub(super) fn new(text: &str, options: &ReadOptions) -> Result<Self> {
        let written = options.order.as_deref();
        let set = options.set.unwrap_or_else(|| set_by_look(written.unwrap_or(text)));
        let colours = written
            .map(|order| order.to_ascii_uppercase().chars().collect::<Vec<char>>())
            .filter(|order| order.len() == 3 && COLOURS.chars().all(|c| order.contains(&c)))
            .filter(|_| set == PieceSet::PILLS);
        let order = written.filter(|_| colours.is_none()).map(|order| Order::new(order, set));
        let letters =
            std::array::from_fn(|code| set.find(char::from(code as u8).encode_utf8(&mut [0; 4])));
        Ok(Self { set, order: order.transpose()?, colours, letters })
    }

    pub(super) fn is_pills(&self) -> bool {
        self.set.name_length() == 2
    }

    /// Whether digits stand for pieces, in any way.
    pub(super) fn has_digits(&self) -> bool {
        self.order.is_some() || ('0'..='9').any(|digit| self.is_letter(digit))
    }

    /// Whether this character is a piece, or half a pill.
    pub(super) fn is_letter(&self, character: char) -> bool {
        self.piece(character).is_some() || self.colour(character).is_some()
    }

    pub(super) fn piece(&self, character: char) -> Option<Piece> {
        *self.letters.get(narrow(character) as usize)?
    }

    pub(super) fn colour(&self, character: char) -> Option<char> {
        let character = narrow(character).to_ascii_uppercase();
        match (character.to_digit(10), &self.colours) {
            (Some(digit), Some(colours)) => colours.get(digit as usize).copied(),
            _ => (self.is_pills() && COLOURS.contains(character)).then_some(character),
        }
    }

    pub(super) fn pill(&self, left: char, right: char) -> Option<Piece> {
        self.set.find(std::str::from_utf8(&[left as u8, right as u8]).ok()?)
    }

    /// Whether a word is spelt in piece letters and is not written as a title is, like `Slots`.
    pub(super) fn is_pieces(&self, word: &str) -> bool {
        let is_capitalised = || {
            let (first, rest) = (word.as_bytes()[0], &word.as_bytes()[1..]);
            first.is_ascii_uppercase() && rest.iter().all(u8::is_ascii_lowercase)
        };
        // A phone capitalises a typed bag too, but no word has both a J and a Z.
        let is_bag = || word.contains(['j', 'J']) && word.contains(['z', 'Z']);
        let is_title = || (2..=8).contains(&word.len()) && is_capitalised() && !is_bag();
        word.chars().all(|character| self.is_letter(character)) && (self.is_pills() || !is_title())
    }
}

pub(super) fn is_english(word: &str) -> bool {
    ENGLISH.iter().any(|english| english.eq_ignore_ascii_case(word))
}

/// The ASCII twin of a full-width character, as Japanese and Chinese keyboards type them.
pub(super) fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        _ => character,
    }
}

/// Pills if the start of the text spells more of them than of tetrominoes. JSON keys do not count.
fn set_by_look(text: &str) -> PieceSet {
    let head = &text.as_bytes()[..text.len().min(1 << 16)];
    let (mut tetrominoes, mut colours, mut end) = (0, 0, 0);
    for word in head.split(|byte| !byte.is_ascii_alphabetic()) {
        end += word.len() + 1;
        let is_key = head[end - 1..].starts_with(b"\":");
        let is_spelt_in = |letters: &[u8]| {
            !is_key
                && word.iter().all(|byte| letters.contains(&byte.to_ascii_uppercase()))
                && !std::str::from_utf8(word).is_ok_and(|w| w != "BY" && is_english(w))
        };
        tetrominoes += if is_spelt_in(b"IJLOSTZ") { word.len() } else { 0 };
        colours += if is_spelt_in(COLOURS.as_bytes()) { word.len() } else { 0 };
    }
    if colours > tetrominoes.max(1) { PieceSet::PILLS } else { PieceSet::TETROMINOES }
}
