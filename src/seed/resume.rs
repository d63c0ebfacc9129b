//! The token that lets a stopped scan go on: a checksum and some numbers, in hexadecimal.

use super::search::mix;
use crate::error::{Error, Result};
use crate::randomizer::Randomizer;
use crate::wording::RESUME;

/// Writes and reads the tokens of one scan. The checksum covers the question as well as the numbers,
/// so a token that is mistyped, or belongs to another scan, is refused.
#[derive(Clone, Copy)]
pub(super) struct Tokens(u64);

impl Tokens {
    /// Another version may cut the work up differently, so it has other tokens.
    pub(super) fn new(randomizer: &Randomizer) -> Self {
        let spec = randomizer.spec().text().unwrap_or_default();
        Self(0).with(env!("CARGO_PKG_VERSION")).with(randomizer.id()).with(&spec)
    }

    /// Adds a part of the question.
    pub(super) fn with(self, text: &str) -> Self {
        self.with_numbers(text.bytes().map(u64::from))
    }

    pub(super) fn with_numbers(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        Self(mix(numbers.into_iter().fold(self.0, |hash, number| mix(hash ^ number))))
    }

    pub(super) fn write(self, numbers: &[u64]) -> String {
        let checksum = self.with_numbers(numbers.iter().copied()).0 >> 32;
        let words = [checksum].into_iter().chain(numbers.iter().copied());
        Vec::from_iter(words.map(|number| format!("{number:x}"))).join("-")
    }

    /// `parse` takes the numbers that were written.
    pub(super) fn read<T>(self, token: &str, parse: impl FnOnce(&[u64]) -> Option<T>) -> Result<T> {
        let token = token.trim();
        let words = token.split('-').skip(1).map(|word| u64::from_str_radix(word, 16).ok());
        let numbers = words.collect::<Option<Vec<u64>>>();
        let numbers = numbers.filter(|numbers| self.write(numbers).eq_ignore_ascii_case(token));
        numbers.and_then(|numbers| parse(&numbers)).ok_or_else(|| {
            Error::new(
                "this token is mistyped, or is for another scan; copy all of it, and \
                 keep everything else as it was in the run that was stopped",
            )
            .at(RESUME)
        })
    }
}

/// The note that hands a token to the user.
pub(super) fn advice(token: &str) -> String {
    format!("to go on from here, ask the same again with {}", RESUME.with_text(token))
}
