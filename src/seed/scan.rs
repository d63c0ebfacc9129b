//! Spreading a long scan over threads and machines, with results that depend on neither.

use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::quoted;

/// One of several equal parts of a scan, written `2/8`. Together the parts find all that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Part `index` of `count`, counting from 1.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if (1..=count).contains(&index) {
            return Ok(Self { index, count });
        }
        Err(Error::new(format!("there is no shard {index}/{count}: shards run from 1/N to N/N")))
    }

    /// Its part of the numbers below `total`.
    pub(crate) fn of(self, total: u64) -> Range<u64> {
        let edge = |index| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

/// The whole scan.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/');
        match parts.and_then(|(index, count)| index.parse().ok().zip(count.parse().ok())) {
            Some((index, count)) => Self::new(index, count),
            None => Err(Error::new(format!("{} is no shard: write I/N, as in 2/8", quoted(text)))),
        }
    }
}

/// Runs `work` on all cores over blocks of `units`, and gives the results to `take` in order.
///
/// It ends early when `take` breaks or `progress` is cancelled, and returns the first unit that
/// `take` has not had. What `work` returns after a cancellation is dropped, so it may give up at
/// once. The caller begins `progress`; each unit advances it by 1.
pub(crate) fn scan<T: Send>(
    units: Range<u64>,
    block: u64,
    progress: &Progress,
    work: impl Fn(Range<u64>) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> u64 {
    let threads = rayon::current_num_threads();
    let (mut next, mut blocks_at_once) = (units.start, threads);
    while next < units.end && !progress.is_cancelled() {
        let starts = std::iter::successors(Some(next), |start| start.checked_add(block));
        let blocks: Vec<Range<u64>> = (starts.take_while(|&start| start < units.end))
            .take(blocks_at_once)
            .map(|start| start..units.end.min(start.saturating_add(block)))
            .collect();
        let finish = |block: &Range<u64>| {
            progress.check().ok().map(|()| work(block.clone())).filter(|_| !progress.is_cancelled())
        };
        let results: Vec<Option<T>> = blocks.par_iter().map(finish).collect();
        for (block, result) in blocks.into_iter().zip(results) {
            let Some(result) = result else { return next };
            next = block.end;
            let flow = take(result);
            if progress.advance(block.end - block.start).is_err() || flow.is_break() {
                return next;
            }
        }
        // Small rounds give the first results at once, and larger ones keep every core busy.
        blocks_at_once = (2 * blocks_at_once).min(8 * threads);
    }
    next
}
