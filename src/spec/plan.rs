//! A rule with its one spelling and its description, put together key by key.

use std::fmt::{Display, Write};
use std::sync::Arc;

use crate::erased::{AnyRule, erase};
use crate::piece::{Piece, PieceSet};
use crate::rule::Rule;
use crate::text::listed;

pub(super) struct Plan {
    pub(super) rule: Arc<dyn AnyRule>,
    pub(super) is_uniform: bool,
    pub(super) text: String,
    pub(super) words: String,
}

impl Plan {
    pub(super) fn new<R>(family: &str, rule: R) -> Self
    where
        R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self { rule: erase(rule), is_uniform: false, text: family.to_owned(), words: String::new() }
    }

    pub(super) fn key(mut self, key: impl Display, value: impl Display) -> Self {
        let separator = if self.text.contains(':') { ',' } else { ':' };
        write!(self.text, "{separator}{key}={value}").expect("a String takes any text");
        self
    }

    /// Spells the key out only if its value is not the default.
    pub(super) fn key_unless<T: Display + PartialEq>(
        self,
        key: &str,
        value: T,
        default: T,
    ) -> Self {
        if value == default { self } else { self.key(key, value) }
    }

    pub(super) fn say(mut self, sentence: impl AsRef<str>) -> Self {
        if !crate::DEALS_ONLY {
            self.words += if self.words.is_empty() { "" } else { " " };
            self.words += sentence.as_ref();
        }
        self
    }

    /// Adds a key and its sentence, if there is a value.
    pub(super) fn option<T: Display>(
        self,
        key: &str,
        value: Option<T>,
        sentence: impl FnOnce(&T) -> String,
    ) -> Self {
        match value {
            Some(value) => self.say(sentence(&value)).key(key, value),
            None => self,
        }
    }

    pub(super) fn first(self, first: Option<u32>) -> Self {
        let Some(first) = first else { return self };
        let pieces = self.rule.pieces();
        let choices = listed(members(pieces, first).map(|piece| pieces.name(piece)), "or");
        self.key("first", spelled(pieces, members(pieces, first)))
            .say(format!("The first piece is {choices}."))
    }

    pub(super) fn naming_pieces(self) -> Self {
        let pieces = self.rule.pieces();
        self.key("pieces", set_name(pieces)).say(format!("The pieces are {pieces}."))
    }
}

pub(super) fn members(pieces: PieceSet, mask: u32) -> impl Iterator<Item = Piece> {
    pieces.iter().filter(move |piece| mask & piece.bit() != 0)
}

/// Names run together, as a spec has them.
pub(super) fn spelled(pieces: PieceSet, list: impl IntoIterator<Item = Piece>) -> String {
    list.into_iter().map(|piece| pieces.name(piece)).collect()
}

/// A set as the key `pieces` has it.
pub(super) fn set_name(pieces: PieceSet) -> String {
    if pieces == PieceSet::PILLS { "pills".into() } else { spelled(pieces, pieces.iter()) }
}

/// "3/2/1".
pub(super) fn slashed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join("/")
}
