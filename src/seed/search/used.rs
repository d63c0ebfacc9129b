//! The sequences that are spoken for, so that a seed which merges with one can be passed over.
//!
//! Merging is told from the pieces, not from the generator. That is what players would notice, it
//! catches unlike states that deal alike, and it works for every game.

use rustc_hash::FxHashSet;

use super::order::mix;
use crate::error::{Error, Result};
use crate::game::Seed;
use crate::piece::Piece;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::wording::{ALL, LIMIT, N};

/// So many equal pieces in a row are no luck: two 7-bag games of 1,000 pieces share such a stretch
/// less than once in 10,000 times.
const STRETCH: usize = 20;
/// These fit in 72 MiB, and all of TetrisGYM has fewer.
const MOST_STRETCHES: usize = 7_000_000;

pub(super) struct Used<'a> {
    randomizer: &'a Randomizer,
    length: usize,
    progress: &'a Progress,
    stretches: FxHashSet<u64>,
}

impl<'a> Used<'a> {
    pub(super) fn new(randomizer: &'a Randomizer, length: usize, progress: &'a Progress) -> Self {
        Self { randomizer, length, progress, stretches: FxHashSet::default() }
    }

    /// Adds the seeds of a list, as [`SearchOptions::exclude`](super::SearchOptions::exclude) takes it.
    pub(super) fn add_list(&mut self, name: &str, list: &str) -> Result<()> {
        let notation = self.randomizer.seeds().notation;
        for (line, number) in list.trim_start_matches('\u{FEFF}').lines().zip(1u64..) {
            let place = || format!("{}, line {number}", crate::text::printable(name));
            for text in seeds_on(line).map_err(|error| error.at(place()))? {
                let seed = notation.parse(&text).map_err(|error| {
                    let form = "a list holds only seeds, # comments, or an earlier search's JSON";
                    Error::new(format!("{error}; {form}")).at(place())
                })?;
                self.add(&seed)?;
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, seed: &Seed) -> Result<()> {
        for stretch in self.stretches_of(seed)? {
            if self.stretches.insert(stretch) && self.stretches.len() > MOST_STRETCHES {
                return Err(Error::new(format!(
                    "too many seeds to keep apart (over 7 million pieces in all); \
                     lower {N} or {LIMIT}, leave out {ALL}, or exclude fewer seeds"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn merges_with(&self, seed: &Seed) -> Result<bool> {
        Ok(!self.stretches.is_empty()
            && self.stretches_of(seed)?.any(|stretch| self.stretches.contains(&stretch)))
    }

    /// A number for each stretch that begins in a seed's judged pieces or right after them, and
    /// one for those pieces themselves if they are fewer than a stretch.
    fn stretches_of(&self, seed: &Seed) -> Result<impl Iterator<Item = u64> + use<>> {
        // The pieces are a number's digits. With up to nine kinds, no two stretches share a number.
        let base = self.randomizer.pieces().count() as u64 | 1;
        let append = move |number: u64, piece: &Piece| {
            number.wrapping_mul(base).wrapping_add(piece.index() as u64)
        };
        let mut stream = self.randomizer.seeded_stream(seed);
        let pieces = stream.take_watched(self.length + STRETCH, self.progress)?;
        let whole =
            (self.length < STRETCH).then(|| mix(pieces[..self.length].iter().fold(0, append)));
        let first = pieces[..STRETCH].iter().fold(0, append);
        let past_the_top = base.wrapping_pow(STRETCH as u32);
        let later = (0..self.length).scan(first, move |number, at| {
            let dropped = past_the_top.wrapping_mul(pieces[at].index() as u64);
            *number = append(*number, &pieces[at + STRETCH]).wrapping_sub(dropped);
            Some(*number)
        });
        Ok(whole.into_iter().chain([first]).chain(later))
    }
}

fn seeds_on(line: &str) -> Result<Vec<String>> {
    #[derive(serde::Deserialize)]
    struct Earlier {
        seeds: Vec<String>,
    }
    if line.trim_start().starts_with('{') {
        let refusal = "JSON has to be on one line with a list of \"seeds\", as a search gives it";
        let earlier: Earlier = serde_json::from_str(line).map_err(|_| Error::new(refusal))?;
        return Ok(earlier.seeds);
    }
    let words = line.split('#').next().unwrap_or("").split(|c: char| c.is_whitespace() || c == ',');
    Ok(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
}
