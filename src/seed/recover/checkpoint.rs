//! Where a stopped scan stands.
//!
//! A token cannot hold thousands of matches. It names the units of work that had some, and those
//! are run again. So the run that reaches the end gives the whole answer.

use std::ops::Range;

/// A token has to fit on a command line, so it names no more units of one scan than this.
const MOST_UNITS: usize = 100;

/// How many matches there are, and how many they are with their twins.
pub(super) type Counts = [u64; 2];

/// How far one scan has come.
#[derive(Default)]
pub(super) struct Checkpoint {
    /// The first unit that is not done.
    pub(super) next: u64,
    /// The first units before it that had matches.
    pub(super) with_matches: Vec<u64>,
    /// The matches of the other units before it.
    pub(super) unnamed: Counts,
    /// What that was when this run began.
    pub(super) passed_over: Counts,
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
