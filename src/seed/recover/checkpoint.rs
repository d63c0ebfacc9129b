//! Where a stopped recovery stands.
//!
//! A token cannot hold thousands of matches. It names the units of work that had some, and those
//! are run again. So the run that reaches the end gives the whole answer.

use std::ops::Range;

use super::RecoverOptions;
use crate::error::Result;
use crate::randomizer::Randomizer;
use crate::recording::Recording;
use crate::seed::resume::Tokens;

/// A token has to fit on a command line, so it names no more units of one scan than this,
const MOST_UNITS: usize = 100;
/// and holds no more numbers in all. The scans that are left out are done again.
const MOST_NUMBERS: usize = 1_500;

/// How many matches there are, and how many they are with their twins.
pub(super) type Counts = [u64; 2];

/// How far one scan has come.
#[derive(Default)]
pub(super) struct Checkpoint {
    /// The first unit that is not done.
    next: u64,
    /// The first units before it that had matches.
    with_matches: Vec<u64>,
    /// The matches of the other units before it.
    unnamed: Counts,
    /// What that was when this run began.
    passed_over: Counts,
}

impl Checkpoint {
    /// The units among these that have to be run again, and those that are not done.
    pub(super) fn units_left(&self, units: Range<u64>) -> (Vec<u64>, Range<u64>) {
        let again = self.with_matches.iter().copied().filter(|unit| units.contains(unit));
        (again.collect(), self.next.clamp(units.start, units.end)..units.end)
    }

    /// Notes that a unit is done, and what it found.
    pub(super) fn record(&mut self, unit: u64, found: Counts) {
        if unit < self.next {
            return;
        }
        self.next = unit + 1;
        if self.with_matches.len() == MOST_UNITS {
            self.unnamed = [0, 1].map(|at| self.unnamed[at].saturating_add(found[at]));
        } else if found[0] > 0 {
            self.with_matches.push(unit);
        }
    }

    /// The matches that an earlier run counted, and that this one does not meet again.
    pub(super) fn passed_over(&self) -> Counts {
        self.passed_over
    }
}

/// The scans of one recovery, in the order that they are run.
pub(super) struct Checkpoints {
    tokens: Tokens,
    scans: Vec<Checkpoint>,
    begun: usize,
}

impl Checkpoints {
    pub(super) fn new(
        randomizer: &Randomizer,
        recording: &Recording,
        options: &RecoverOptions,
    ) -> Result<Self> {
        let RecoverOptions { range, length, missed, shard, .. } = options;
        let question = (range, length, missed, shard, recording.is_from_start());
        let tokens = Tokens::new(randomizer).with(&format!("{question:?}"));
        let tokens = recording.games().iter().fold(tokens, |tokens, game| {
            let pieces = game.pieces().iter();
            tokens.with_numbers(pieces.map(|piece| piece.map_or(0, |piece| piece.bit().into())))
        });
        let scans = options.resume.as_ref().map(|token| tokens.read(token, parse)).transpose()?;
        Ok(Self { tokens, scans: scans.unwrap_or_default(), begun: 0 })
    }

    /// That of the next scan.
    pub(super) fn begin(&mut self) -> &mut Checkpoint {
        self.begun += 1;
        if self.scans.len() < self.begun {
            self.scans.push(Checkpoint::default());
        }
        &mut self.scans[self.begun - 1]
    }

    pub(super) fn token(&self) -> String {
        let started = self.scans.iter().rposition(|scan| scan.next > 0).map_or(0, |last| last + 1);
        let mut numbers = Vec::new();
        for Checkpoint { next, with_matches, unnamed, .. } in &self.scans[..started] {
            if numbers.len() > MOST_NUMBERS {
                break;
            }
            numbers.extend([*next, unnamed[0], unnamed[1], with_matches.len() as u64]);
            numbers.extend(with_matches);
        }
        self.tokens.write(&numbers)
    }
}

fn parse(mut numbers: &[u64]) -> Option<Vec<Checkpoint>> {
    let mut scans = Vec::new();
    while let Some((&[next, matches, with_twins, units], rest)) = numbers.split_first_chunk() {
        let with_matches;
        (with_matches, numbers) = rest.split_at_checked(units.try_into().ok()?)?;
        let (with_matches, unnamed) = (with_matches.to_vec(), [matches, with_twins]);
        scans.push(Checkpoint { next, with_matches, unnamed, passed_over: unnamed });
    }
    numbers.is_empty().then_some(scans)
}
