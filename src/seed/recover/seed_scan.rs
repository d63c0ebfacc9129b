//! A search for what deals some pieces, cut into units that any thread or machine can run.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::checkpoint::{Checkpoint, Counts};
use crate::erased::Stream;
use crate::piece::Piece;
use crate::progress::Progress;
use crate::seed::scan;

/// Recorded pieces. `None` stands for any piece.
pub(crate) type Wanted = Arc<[Option<Piece>]>;

type Run<T> = dyn Fn(u64, &mut dyn FnMut(T)) + Send + Sync;

/// Each match is given once, by one unit, and has been dealt again to check it.
pub(crate) struct SeedScan<T> {
    pub(super) units: u64,
    /// Whether all units together take well under a second.
    pub(super) is_quick: bool,
    run: Box<Run<T>>,
}

/// A match in mid-game.
pub(super) struct Resumed {
    pub(super) state: String,
    /// A seed that deals the recording, and how many pieces it deals before it.
    pub(super) origin: Option<(u64, usize)>,
    /// What comes after the recording.
    pub(super) rest: Box<dyn Stream>,
}

/// A scan among the states that a game can be in.
pub(crate) struct MidGame {
    pub(super) scan: SeedScan<Resumed>,
    /// How many states it covers, as a power of 2.
    pub(super) log2_states: f64,
}

impl<T: Send + 'static> SeedScan<T> {
    pub(super) fn new(
        units: u64,
        is_quick: bool,
        run: impl Fn(u64, &mut dyn FnMut(T)) + Send + Sync + 'static,
    ) -> Self {
        Self { units, is_quick, run: Box::new(run) }
    }

    /// A scan over the numbers below `count`, `block` of them a unit.
    pub(super) fn in_blocks(
        count: u64,
        block: u64,
        is_quick: bool,
        run: impl Fn(Range<u64>, &mut dyn FnMut(T)) + Send + Sync + 'static,
    ) -> Self {
        Self::new(count.div_ceil(block), is_quick, move |unit, found| {
            run(unit * block..count.min((unit * block).saturating_add(block)), found);
        })
    }

    /// One after the other.
    pub(super) fn chain(scans: Vec<Self>) -> Self {
        let units = scans.iter().map(|scan| scan.units).sum();
        Self::new(units, scans.iter().all(|scan| scan.is_quick), move |mut unit, found| {
            for scan in &scans {
                if unit < scan.units {
                    return (scan.run)(unit, found);
                }
                unit -= scan.units;
            }
        })
    }

    /// Lets `check` turn each match into any number of others.
    pub(super) fn then<U: Send + 'static>(
        self,
        check: impl Fn(T, &mut dyn FnMut(U)) + Send + Sync + 'static,
    ) -> SeedScan<U> {
        SeedScan::new(self.units, self.is_quick, move |unit, found| {
            (self.run)(unit, &mut |candidate| check(candidate, found));
        })
    }

    /// Every match, found on this thread.
    pub(super) fn all(&self) -> Vec<T> {
        let mut all = Vec::new();
        (0..self.units).for_each(|unit| (self.run)(unit, &mut |found| all.push(found)));
        all
    }

    /// Folds each unit's matches with `add`, and gives the folds to `take` in order. It leaves out
    /// the units that `checkpoint` has done with. Tells whether it ran to the end.
    pub(super) fn fold<A: Default + Send>(
        &self,
        (units, checkpoint): (Range<u64>, &mut Checkpoint),
        progress: &Progress,
        add: impl Fn(&mut A, T) + Sync,
        counts: impl Fn(&A) -> Counts,
        mut take: impl FnMut(A) -> ControlFlow<()>,
    ) -> bool {
        let (again, rest) = checkpoint.units_left(units);
        let steps = again.len() as u64 + (rest.end - rest.start);
        let work = |step: Range<u64>| {
            let unit = match step.start.checked_sub(again.len() as u64) {
                Some(further) => rest.start + further,
                None => again[step.start as usize],
            };
            let mut fold = A::default();
            (self.run)(unit, &mut |found| add(&mut fold, found));
            (unit, fold)
        };
        progress.begin(steps);
        let reached = scan(0..steps, 1, progress, work, |(unit, fold)| {
            checkpoint.record(unit, counts(&fold));
            take(fold)
        });
        reached == steps
    }

    /// The first `most` matches of these units, and whether there are no others.
    pub(super) fn first(
        &self,
        most: usize,
        units: Range<u64>,
        progress: &Progress,
    ) -> (Vec<T>, bool) {
        self.first_from(&mut Checkpoint::default(), most, units, progress)
    }

    pub(super) fn first_from(
        &self,
        checkpoint: &mut Checkpoint,
        most: usize,
        units: Range<u64>,
        progress: &Progress,
    ) -> (Vec<T>, bool) {
        let mut all = Vec::new();
        let add = |fold: &mut Vec<T>, found| fold.extend((fold.len() <= most).then_some(found));
        let counts = |fold: &Vec<T>| [fold.len() as u64; 2];
        let take = |fold| {
            all.extend(fold);
            if all.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let is_whole = self.fold((units, checkpoint), progress, add, counts, take);
        let is_whole = is_whole && all.len() <= most && checkpoint.passed_over() == [0, 0];
        all.truncate(most);
        (all, is_whole)
    }
}

/// The recording as the start of a game of which `missed` pieces went by unseen.
pub(super) fn padded(missed: usize, wanted: &[Option<Piece>]) -> Wanted {
    std::iter::repeat_n(None, missed).chain(wanted.iter().copied()).collect()
}

/// The first known piece, and all that follows it.
pub(super) fn after_first_known(wanted: &[Option<Piece>]) -> Option<(Piece, Wanted)> {
    let place = wanted.iter().position(Option::is_some)?;
    Some((wanted[place]?, wanted[place + 1..].into()))
}

/// The number that undoes a multiplication by `odd`, modulo any power of 2.
pub(super) const fn inverse(odd: u32) -> u32 {
    // The units modulo 2^32 have orders that divide 2^30.
    odd.wrapping_pow((1 << 30) - 1)
}
