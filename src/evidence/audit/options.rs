//! What can be asked of an audit.

use crate::evidence::Identifier;
use crate::progress::Progress;
use crate::randomizer::Randomizer;

/// What to audit a recording against.
#[derive(Clone, Debug)]
#[must_use]
pub struct AuditOptions {
    pub(super) expect: Option<Randomizer>,
    pub(super) alpha: f64,
    pub(super) progress: Progress,
    /// Whether this audit tries out another numbering, and so is not to look for a third.
    pub(super) is_renumbered: bool,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self {
            expect: None,
            alpha: Identifier::DEFAULT_ALPHA,
            progress: Progress::new(),
            is_renumbered: false,
        }
    }
}

impl AuditOptions {
    /// No expected randomizer, and an `alpha` of 0.001.
    pub fn new() -> Self {
        Self::default()
    }

    /// The randomizer that the game is meant to have. Otherwise the one that fits best is taken.
    pub fn expect(self, randomizer: Randomizer) -> Self {
        Self { expect: Some(randomizer), ..self }
    }

    /// The most that all tests together may blame a sound randomizer, as a share of recordings.
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// Lets another thread watch or cancel the work.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}
