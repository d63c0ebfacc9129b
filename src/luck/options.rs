//! What can be asked about luck.

use crate::progress::Progress;
use crate::randomizer::Randomizer;

/// Options for [`Recording::luck`](crate::Recording::luck).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LuckOptions {
    pub(super) expect: Option<Randomizer>,
    pub(super) piece: Option<String>,
    pub(super) progress: Progress,
}

impl LuckOptions {
    /// The defaults: the rule that is identified, and the I piece.
    pub fn new() -> Self {
        Self::default()
    }

    /// The randomizer that dealt the games. Otherwise it has to be identified.
    pub fn expect(self, randomizer: Randomizer) -> Self {
        Self { expect: Some(randomizer), ..self }
    }

    /// The piece that is waited for, instead of I or a set's first piece.
    pub fn piece(self, name: &str) -> Self {
        Self { piece: Some(name.to_owned()), ..self }
    }

    /// Lets another thread watch or cancel the work.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}
