//! A graph whose chances are floats, and one step along it.

use super::graph::Graph;
use super::number::ROUNDING;

pub(super) struct FloatGraph {
    /// From, to and chance, in rising order of the first.
    pub(super) edges: Vec<(u32, u32, f64)>,
    pub(super) width: usize,
}

impl FloatGraph {
    /// `width` is the number of nodes that moves can lead to.
    pub(super) fn new(graph: &Graph, width: usize) -> Self {
        let rows = graph.rows.iter().zip(0..);
        let edges = rows.flat_map(|(row, from)| {
            row.moves.iter().map(move |step| (from, step.to, row.chance(step)))
        });
        Self { edges: edges.collect(), width }
    }

    pub(super) fn step(&self, values: &[f64]) -> Vec<f64> {
        let mut next = vec![0.0; self.width];
        for &(from, to, chance) in &self.edges {
            next[to as usize] += values.get(from as usize).map_or(0.0, |value| value * chance);
        }
        // Subnormal floats are very slow, and far below what any bound resolves.
        next.iter_mut().filter(|value| **value < 1e-300).for_each(|value| *value = 0.0);
        next
    }

    /// The relative error that one step adds.
    pub(super) fn step_error(&self) -> f64 {
        let mut arrivals = vec![0u32; self.width];
        self.edges.iter().for_each(|&(_, to, _)| arrivals[to as usize] += 1);
        f64::from(arrivals.into_iter().max().unwrap_or(0) + 6) * ROUNDING
    }
}
