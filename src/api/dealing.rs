//! Dealers and trackers. They last, so each binding wraps them in a class and not in a job.

use super::job::{With, text_answers};
use crate::deal::{DealOptions, Dealing, DealtGame};
use crate::error::{Error, Result};
use crate::piece::{PieceSet, Tetromino};
use crate::randomizer::Randomizer;
use crate::text::quoted;
use crate::tracker::AnyTracker;
use crate::tracker::tbp::listable;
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

/// The work of beginning a game and of each piece, in pieces of an ordinary rule.
pub fn dealing_cost(randomizer: &Randomizer) -> (usize, usize) {
    let cost = randomizer.rule().cost();
    (cost.start as usize, cost.piece as usize)
}

fn tetromino(name: &str) -> Result<Tetromino> {
    let wrong = || Error::new(format!("give one of I J L O S T Z, not {}", quoted(name)));
    PieceSet::TETROMINOES.find(name).ok_or_else(|| wrong().in_option(PREVIOUS))?.try_into()
}

/// A tracker that has also seen these pieces, where `?` is one that was not seen. `between` runs
/// after each, as a place to stop.
pub fn track(
    mut tracker: AnyTracker,
    set: PieceSet,
    text: &str,
    between: impl Fn(),
) -> Result<AnyTracker> {
    let pieces = set.read_with_unknown(text)?;
    for (number, &piece) in (1..).zip(&pieces) {
        let taken = if let Some(piece) = piece { tracker.see(piece) } else { tracker.skip() };
        taken.map_err(|error| match pieces.len() {
            1 => error,
            _ => error.at(format_args!("piece {number}")),
        })?;
        between();
    }
    Ok(tracker)
}

/// The spec of a tracker's rule, if one can write it.
pub fn tracked_spec(tracker: &AnyTracker) -> Option<&str> {
    tracker.spelling()
}

/// As `==`, for two trackers whose rules the binding knows to be the same.
pub fn trackers_agree(first: &AnyTracker, second: &AnyTracker) -> bool {
    first.agrees_with(second)
}

/// The names of what a tracker's bag has yet to deal, if it knows.
pub fn tracked_bag(tracker: &AnyTracker, set: PieceSet) -> Result<Option<Vec<String>>> {
    let names = |left| Ok(listable(left)?.into_iter().map(|it| set.name(it).to_owned()).collect());
    tracker.left_in_bag().map(names).transpose()
}

/// How many pieces the present bag has yet to deal, once a game has dealt this many. `None` if the
/// randomizer has no bag.
pub fn rest_of_bag(randomizer: &Randomizer, dealt: u64) -> Result<Option<usize>> {
    let Some(filling) = randomizer.rule().space().filling() else { return Ok(None) };
    // A loop begins again with its first bag, wherever that cuts the last one short.
    let lap = randomizer.lap().map_or(u64::MAX, |lap| lap as u64);
    let rest = filling.rest_after(dealt % lap).min(lap - dealt % lap);
    Ok(Some(listable((0..rest).map(|_| ()))?.len()))
}
