//! Dealers and trackers. They last, so each binding wraps them in a class and not in a job.

use super::job::{With, text_answers};
use crate::deal::{DealOptions, Dealing, DealtGame};
use crate::error::{Error, Result};
use crate::piece::{PieceSet, Tetromino};
use crate::randomizer::Randomizer;
use crate::text::quoted;
use crate::tracker::AnyTracker;
use crate::wording::PREVIOUS;

/// It is not read from JSON, which would not fit in the browser's dealing-only module.
#[derive(Clone, Default)]
pub struct Deal {
    pub seed: Option<String>,
    pub seed_number: Option<u64>,
    pub entropy: u64,
    pub timing: Option<Vec<u32>>,
    pub counter: Option<u8>,
    pub previous: Option<String>,
    pub level: Option<u8>,
}

impl Deal {
    pub fn begin(self, randomizer: &Randomizer) -> Result<Dealing> {
        let options = (DealOptions::new().entropy(self.entropy))
            .with(self.seed.as_deref(), DealOptions::seed)
            .with(self.seed_number, DealOptions::seed_number)
            .with(self.timing, DealOptions::timing)
            .with(self.counter, DealOptions::counter)
            .with(self.previous.as_deref().map(tetromino).transpose()?, DealOptions::previous)
            .with(self.level, DealOptions::level);
        randomizer.deal(&options)
    }
}

text_answers!(DealtGame);

fn tetromino(name: &str) -> Result<Tetromino> {
    let wrong = || Error::new(format!("give one of I J L O S T Z, not {}", quoted(name)));
    PieceSet::TETROMINOES.find(name).ok_or_else(|| wrong().in_option(PREVIOUS))?.try_into()
}

/// A tracker that has also seen these pieces. `between` runs after each, as a place to stop.
pub fn track(
    mut tracker: AnyTracker,
    set: PieceSet,
    text: &str,
    between: impl Fn(),
) -> Result<AnyTracker> {
    let pieces = set.read(text)?;
    for (number, &piece) in (1..).zip(&pieces) {
        tracker.see(piece).map_err(|error| match pieces.len() {
            1 => error,
            _ => error.at(format_args!("piece {number}")),
        })?;
        between();
    }
    Ok(tracker)
}
