//! What can be said with a request to recover seeds.

use std::fmt;
use std::sync::Arc;

use crate::progress::Progress;
use crate::seed::Shard;

type Listener = dyn Fn(&str) + Send + Sync;

/// Options for [`Randomizer::recover`](crate::Randomizer::recover).
#[derive(Clone, Default)]
#[must_use]
pub struct RecoverOptions {
    pub(super) limit: Option<usize>,
    pub(super) range: Option<String>,
    pub(super) length: Option<u32>,
    pub(super) missed: Option<usize>,
    pub(super) shard: Shard,
    pub(super) resume: Option<String>,
    pub(super) progress: Progress,
    pub(super) listener: Option<Arc<Listener>>,
}

impl RecoverOptions {
    /// The defaults: every seed of the game, and the lowest 4,096 matches listed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists at most this many seeds and states a game, up to 100,000. All seeds are still counted.
    pub fn limit(mut self, limit: usize) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Tries only the seeds of `FIRST..LAST`, both included and in the game's notation.
    pub fn range(mut self, range: &str) -> Self {
        self.range = Some(range.to_owned());
        self
    }

    /// For Jstris, tries seeds of up to this many characters; 6 by default.
    pub fn length(mut self, characters: u32) -> Self {
        self.length = Some(characters);
        self
    }

    /// Deals each seed, and looks for a recording that begins after up to this many pieces.
    pub fn missed(mut self, pieces: usize) -> Self {
        self.missed = Some(pieces);
        self
    }

    /// Does one part of the work.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Goes on where a stopped scan ended, from its [`resume`](super::Recovery::resume) token. All
    /// else but the limit has to be as it was. The answer covers the earlier runs too.
    pub fn resume(mut self, token: &str) -> Self {
        self.resume = Some(token.to_owned());
        self
    }

    /// Lets another thread watch and cancel the scan. A cancelled scan returns what it has found.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.progress = progress.clone();
        self
    }

    /// Is told of the first few seeds that a long scan finds, as it finds them.
    pub fn on_found(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }
}

impl fmt::Debug for RecoverOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("RecoverOptions");
        debug.field("limit", &self.limit).field("range", &self.range).finish_non_exhaustive()
    }
}
