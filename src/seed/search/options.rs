//! What can be asked of a search.

use crate::progress::Progress;
use crate::seed::Shard;

/// The conditions of [`Randomizer::search`](crate::Randomizer::search), and how it goes about it.
///
/// Each condition may be given several times, and a seed has to meet them all.
#[derive(Clone, Debug)]
#[must_use]
pub struct SearchOptions {
    pub(super) length: usize,
    pub(super) conditions: Vec<(ConditionKind, String)>,
    pub(super) distinct: bool,
    /// Lists of seeds, each with its name.
    pub(super) excluded: Vec<(String, String)>,
    pub(super) random_order: Option<String>,
    pub(super) limit: Option<usize>,
    pub(super) all: bool,
    pub(super) range: Option<String>,
    pub(super) shard: Shard,
    pub(super) resume: Option<String>,
    pub(super) progress: Progress,
}

/// The kinds of condition.
#[derive(Clone, Copy, Debug)]
pub(super) enum ConditionKind {
    Opens,
    Contains,
    Avoid,
    MaxDrought,
    Count,
}

impl SearchOptions {
    /// Judges each seed by its first `length` pieces, and finds the ten lowest that fit.
    pub fn new(length: usize) -> Self {
        Self {
            length,
            conditions: Vec::new(),
            distinct: false,
            excluded: Vec::new(),
            random_order: None,
            limit: None,
            all: false,
            range: None,
            shard: Shard::default(),
            resume: None,
            progress: Progress::new(),
        }
    }

    fn condition(mut self, kind: ConditionKind, text: &str) -> Self {
        self.conditions.push((kind, text.to_owned()));
        self
    }

    /// The game begins with a match of this pattern.
    pub fn opens(self, pattern: &str) -> Self {
        self.condition(ConditionKind::Opens, pattern)
    }

    /// A match of this pattern lies anywhere in the pieces.
    pub fn contains(self, pattern: &str) -> Self {
        self.condition(ConditionKind::Contains, pattern)
    }

    /// No match of this pattern lies in the pieces.
    pub fn avoid(self, pattern: &str) -> Self {
        self.condition(ConditionKind::Avoid, pattern)
    }

    /// With `I:25`, never more than 25 pieces in a row without an I, at either end too.
    pub fn max_drought(self, piece_and_length: &str) -> Self {
        self.condition(ConditionKind::MaxDrought, piece_and_length)
    }

    /// How often a piece comes: `I:12`, `I:150..`, `O:..9`, or `[SZ]:20..30` for several together.
    pub fn count(self, piece_and_range: &str) -> Self {
        self.condition(ConditionKind::Count, piece_and_range)
    }

    /// Passes over a seed that deals the same as an earlier result, or merges with it.
    ///
    /// Two seeds merge if the same 20 pieces in a row begin within, or right after, the judged
    /// pieces of both, whether at the same place or not.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Passes over the seeds of a list, and those that merge with one. Errors call the list `name`.
    ///
    /// It holds seeds between spaces, commas or line breaks, with `#` before a comment. A line may
    /// also be the JSON of an earlier search.
    pub fn exclude(mut self, name: &str, list: &str) -> Self {
        self.excluded.push((name.to_owned(), list.to_owned()));
        self
    }

    /// Tries the seeds in an order shuffled by this text. A text gives the same order for ever.
    pub fn random_order(self, seed: &str) -> Self {
        Self { random_order: Some(seed.to_owned()), ..self }
    }

    /// The most seeds to list. A list never holds more than 250,000.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Goes through every seed and counts those that fit. Without a limit, it lists them too.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Tries only the seeds of `FIRST..LAST`, both included and written as the game writes them.
    pub fn range(self, range: &str) -> Self {
        Self { range: Some(range.to_owned()), ..self }
    }

    /// Does one part of the search. The parts' lists, one after the other, are the whole list.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Goes on where a stopped search ended, from its [`resume`](super::Search::resume) token. All
    /// else has to be as it was. The lists, one after the other, are the whole list, and the
    /// last run gives the whole count.
    pub fn resume(self, token: &str) -> Self {
        Self { resume: Some(token.to_owned()), ..self }
    }

    /// Lets another thread watch the search or stop it. A stopped search returns what it has.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}
