//! The forward algorithm over nodes and counts.

use std::collections::BTreeSet;

use super::distribution::{Accuracy, Distribution};
use super::event_graph::{Edge, EventGraph};
use crate::chain::Meter;
use crate::error::{Error, Result};

/// What one move costs besides its arithmetic, and how many counts it carries for a unit of work.
const WORK_OF_A_MOVE: usize = 8;
const COUNTS_A_UNIT: usize = 3;
/// With more rows than this a move misses the cache, and costs about three times as much.
const CACHED_ROWS: usize = 4_096;
const MOST_CELLS: usize = 1 << 24;
const ABSENT: u32 = u32::MAX;

/// A row for each node that can be reached, with the chance of each count.
#[derive(Clone, Default)]
struct Table {
    /// Each row's node, and the least and most that the count can be there.
    rows: Vec<(u32, usize, usize)>,
    row_of_node: Vec<u32>,
    cells: Vec<f64>,
    /// The cells of a row.
    stride: usize,
    /// The columns in use: how many are passed over, and how many follow.
    skipped: usize,
    width: usize,
    /// The count of the first column in use.
    first: usize,
}

/// The distribution of the count after each of `lengths` pieces. A count at either end is dropped
/// once its chance is under `floor`, so that the work grows with the count's spread, not its range.
pub(super) fn distributions(
    graph: &EventGraph,
    (unseen, lengths): (&[usize], &BTreeSet<usize>),
    floor: f64,
    meter: &Meter,
) -> Result<Vec<Distribution>> {
    let (start, start_error) = &graph.start;
    let mut now = Table { row_of_node: vec![ABSENT; graph.seen.len()], ..Table::default() };
    let mut next = now.clone();
    (now.cells, now.stride, now.width) = (start.clone(), 1, 1);
    now.rows = (0..start.len() as u32).map(|node| (node, 0, 0)).collect();

    // No sum in a step, or in making the graph, has more terms than the graph has moves.
    let roundings = graph.edge_count() + 8;
    meter.spend(roundings as u64)?;
    let (mut unseen, mut dropped, mut found) = (unseen.iter().peekable(), 0.0, Vec::new());
    for dealt in 1..=lengths.last().copied().unwrap_or(0) {
        let is_unseen = unseen.next_if(|&&at| at + 1 == dealt).is_some();
        meter.spend(next.follow(&now, if is_unseen { &graph.unseen } else { &graph.seen })?)?;
        dropped += next.trim(floor);
        if dealt.is_multiple_of(32) {
            // Subnormal floats are very slow, and far below what any bound resolves.
            next.cells.iter_mut().filter(|cell| **cell < 1e-300).for_each(|cell| *cell = 0.0);
        }
        std::mem::swap(&mut now, &mut next);
        if lengths.contains(&dealt) {
            let error = ((dealt + 2) as f64 * roundings as f64 * f64::EPSILON).exp_m1();
            found.push(now.distribution(error + start_error * (1.0 + error), dropped));
        }
    }
    Ok(found)
}

impl Table {
    /// Becomes `from` one piece later, and returns the work that this took.
    fn follow(&mut self, from: &Self, edges: &[Vec<Edge>]) -> Result<u64> {
        self.rows.drain(..).for_each(|(node, ..)| self.row_of_node[node as usize] = ABSENT);
        self.cells.clear();
        (self.stride, self.width) = (from.width + 1, from.width + 1);
        (self.skipped, self.first) = (0, from.first);
        let mut moves = 0;
        for (&(node, least, most), cells) in from.rows.iter().zip(from.cells.chunks(from.stride)) {
            let cells = &cells[from.skipped..][..from.width];
            moves += 1 + edges[node as usize].len();
            for edge in &edges[node as usize] {
                let (row, rise) = (self.row(edge.to)?, usize::from(edge.counts));
                let (_, own_least, own_most) = &mut self.rows[row];
                *own_least = (least + rise).min(*own_least);
                *own_most = (most + rise).max(*own_most);
                add_scaled(&mut self.cells[row * self.stride + rise..], cells, edge.chance);
            }
        }
        let slowness = if from.rows.len() > CACHED_ROWS { 3 } else { 1 };
        Ok((moves * (slowness * WORK_OF_A_MOVE + from.width / COUNTS_A_UNIT)) as u64)
    }

    #[inline]
    fn row(&mut self, node: u32) -> Result<usize> {
        let row = &mut self.row_of_node[node as usize];
        if *row == ABSENT {
            if self.cells.len() + self.stride > MOST_CELLS {
                return Err(Error::over_budget("its counts take too much memory to follow"));
            }
            *row = self.rows.len() as u32;
            self.rows.push((node, usize::MAX, 0));
            self.cells.resize(self.cells.len() + self.stride, 0.0);
        }
        Ok(*row as usize)
    }

    fn column(&self, index: usize) -> f64 {
        self.cells.chunks(self.stride).map(|cells| cells[self.skipped + index]).sum()
    }

    /// Drops the columns under `floor` at both ends, and returns their chance.
    fn trim(&mut self, floor: f64) -> f64 {
        let mut dropped = 0.0;
        while let Some(chance) = Some(self.column(self.width - 1)).filter(|&chance| chance < floor)
        {
            dropped += chance;
            self.width -= 1;
        }
        while let Some(chance) = Some(self.column(0)).filter(|&chance| chance < floor) {
            dropped += chance;
            (self.skipped, self.first, self.width) =
                (self.skipped + 1, self.first + 1, self.width - 1);
        }
        dropped
    }

    fn distribution(&self, error: f64, dropped: f64) -> Distribution {
        let widen = |(least, most): (usize, usize), row: &(u32, usize, usize)| {
            (least.min(row.1), most.max(row.2))
        };
        let possible = self.rows.iter().fold((usize::MAX, 0), widen);
        let error = error + 2.0 * self.width as f64 * f64::EPSILON;
        Distribution {
            first: self.first,
            chances: (0..self.width).map(|index| self.column(index)).collect(),
            accuracy: Accuracy::Numeric { possible, error, dropped },
        }
    }
}

#[inline]
fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
