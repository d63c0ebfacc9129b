//! The leading eigenvectors of a graph of limits, by power iteration in fixed point.

use super::graph::LimitGraph;
use crate::piece::MAX_PIECES;
use crate::rule::limited::Refusal;

/// The largest value of an eigenvector.
pub(super) const ONE: u64 = 1 << 56;
/// Differences below this are roundings.
const NOISE: u64 = 1 << 12;
/// The moves that may be followed in all, which takes a few seconds.
const BUDGET: u64 = 1_000_000_000;
/// A chain of equally free parts converges only as 1 / steps. After this many, fewer bits will do.
const PATIENCE: u32 = 1 << 12;
pub(super) const FEWEST_BITS: u32 = 11;

/// The bits of the eigenvector that are made to settle.
pub(super) const FULL_BITS: u32 = 20;
/// What the moves of the most favoured piece count for.
pub(super) const TOP_WEIGHT: u64 = 1 << 40;

/// What each piece's moves count for. At most 2^40.
pub(super) type PieceWeights = [u64; MAX_PIECES];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// In proportion to the walks that lead to a node.
    Left,
    /// In proportion to the walks that go on from it.
    Right,
}

pub(super) struct PowerIteration<'a> {
    pub(super) graph: &'a LimitGraph,
    /// The nodes that take part. The value of any other is 0.
    pub(super) nodes: Vec<usize>,
    sums: Vec<u128>,
    budget: u64,
}

impl<'a> PowerIteration<'a> {
    pub(super) fn new(graph: &'a LimitGraph, values: &[u64]) -> Self {
        let nodes = (0..graph.len()).filter(|&node| values[node] > 0).collect();
        Self { graph, nodes, sums: vec![0; graph.len()], budget: BUDGET }
    }

    /// Improves `values` until a step changes none of them in its first `bits` bits. Returns the
    /// bits that it reached.
    pub(super) fn converge(
        &mut self,
        side: Side,
        weights: &PieceWeights,
        values: &mut [u64],
        mut bits: u32,
    ) -> Result<u32, Refusal> {
        for step in 0.. {
            let cost = (self.nodes.len() * self.graph.limits.pieces.count()) as u64;
            self.budget = self.budget.checked_sub(cost).ok_or(Refusal::TooLarge)?;
            bits = if step == PATIENCE { FEWEST_BITS } else { bits };
            self.multiply(side, weights, values);
            let largest = self.nodes.iter().map(|&node| self.sums[node]).max().unwrap_or(0).max(1);
            let shift = largest.ilog2().saturating_sub(61);
            let reciprocal = (u128::from(ONE) << 62) / (largest >> shift);
            let mut has_settled = true;
            for &node in &self.nodes {
                let (value, sum) = (&mut values[node], self.sums[node]);
                let new = (((sum >> shift) * reciprocal) >> 62) as u64;
                has_settled &= new.abs_diff(*value) <= (*value >> bits) + NOISE;
                // A part stays behind, or the values of a periodic graph would go round for ever.
                *value = (3 * new + *value) / 4;
            }
            if has_settled {
                break;
            }
        }
        Ok(bits)
    }

    fn multiply(&mut self, side: Side, weights: &PieceWeights, values: &[u64]) {
        let product = |weight: u64, value: u64| u128::from(weight) * u128::from(value);
        if side == Side::Right {
            for &node in &self.nodes {
                let moves = self.graph.row(node).iter().zip(weights);
                self.sums[node] =
                    moves.map(|(&to, &weight)| product(weight, values[to as usize])).sum();
            }
        } else {
            self.sums.fill(0);
            for &node in &self.nodes {
                for (&to, &weight) in self.graph.row(node).iter().zip(weights) {
                    self.sums[to as usize] += product(weight, values[node]);
                }
            }
        }
    }
}
