//! Counting the seeds of a scan, and keeping the lowest in bounded memory.

use std::ops::{ControlFlow, Range};

use super::checkpoint::Checkpoint;
use super::seed_scan::SeedScan;
use crate::progress::Progress;
use crate::seed::SeedSpace;

#[derive(Default)]
pub(super) struct Found {
    /// The lowest seed of each of the lowest sets of twins.
    pub(super) lowest: Vec<u64>,
    pub(super) sets: u64,
    /// Twins included.
    pub(super) seeds: u64,
}

impl Found {
    /// Runs a scan, and tells whether it ran to the end. `watch` sees each unit's finds.
    pub(super) fn by(
        scan: &SeedScan<u64>,
        (units, checkpoint): (Range<u64>, &mut Checkpoint),
        (space, keep): (SeedSpace, usize),
        progress: &Progress,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> (Self, bool) {
        let mut all = Self::default();
        let add = |found: &mut Self, seed| {
            found.lowest.push(seed);
            found.add(1, space.twin_count(seed), space, keep);
        };
        let counts = |found: &Self| [found.sets, found.seeds];
        let is_whole = scan.fold((units, checkpoint), progress, add, counts, |found| {
            all.lowest.extend(&found.lowest);
            all.add(found.sets, found.seeds, space, keep);
            watch(&found)
        });
        if all.sets > 0 {
            let [sets, seeds] = checkpoint.passed_over();
            all.add(sets, seeds, space, keep);
        }
        all.trim(space, keep);
        (all, is_whole)
    }

    fn add(&mut self, sets: u64, seeds: u64, space: SeedSpace, keep: usize) {
        self.sets = self.sets.saturating_add(sets);
        self.seeds = self.seeds.saturating_add(seeds);
        if self.lowest.len() / 2 > keep {
            self.trim(space, keep);
        }
    }

    fn trim(&mut self, space: SeedSpace, keep: usize) {
        self.lowest.sort_unstable_by_key(|&seed| space.rank(seed));
        self.lowest.truncate(keep);
    }

    /// The lowest seeds, twins included, in the game's notation.
    pub(super) fn list(&self, space: SeedSpace, limit: usize) -> Vec<String> {
        let mut all = Self::default();
        for &seed in self.lowest.iter().take(limit) {
            all.lowest.extend(space.twins(seed));
            all.add(0, 0, space, limit);
        }
        all.trim(space, limit);
        all.lowest.iter().map(|&seed| space.notation().write(seed)).collect()
    }

    /// Their share of all seeds, as a power of 2.
    pub(super) fn log2_share(&self, space: SeedSpace) -> f64 {
        (self.seeds as f64 / space.seed_count() as f64).log2()
    }
}
