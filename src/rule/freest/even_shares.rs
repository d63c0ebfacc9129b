//! Weights for the pieces under which the freest rule deals each equally often.
//!
//! They are the Lagrange multipliers of that condition. Their logarithms minimise a convex function
//! whose gradient is each share's excess, which is done by Barzilai and Borwein's gradient steps.

use super::eigenvector::{FEWEST_BITS, FULL_BITS, PieceWeights, PowerIteration, Side, TOP_WEIGHT};
use crate::piece::MAX_PIECES;
use crate::rule::limited::Refusal;

/// Logarithms to base 2, excesses and step sizes are multiples of one part in this.
const UNIT: i64 = 1 << 24;
/// The most that a share may differ from an even one, as a part of it.
const TOLERANCE: i64 = UNIT >> 15;
/// Limits that force a piece to come too often drive its weight below 2 to the minus this.
const WIDEST_SPREAD: i64 = 30 * UNIT;
const MAX_STEPS: usize = 300;

type ByPiece = [i64; MAX_PIECES];

/// The weights, and the bits of `right` that have settled. That becomes their right eigenvector.
pub(super) fn weights(
    iteration: &mut PowerIteration,
    right: &mut [u64],
) -> Result<(PieceWeights, u32), Refusal> {
    let count = iteration.graph.limits.pieces.count();
    let mut left = right.to_vec();
    let (mut logarithms, mut moved, mut before): (ByPiece, ByPiece, ByPiece) = Default::default();
    let (mut step_size, mut bits) = (2 * UNIT, FEWEST_BITS);
    for _ in 0..MAX_STEPS {
        let highest = logarithms[..count].iter().copied().max().unwrap_or(0);
        if logarithms[..count].iter().any(|logarithm| highest - logarithm > WIDEST_SPREAD) {
            return Err(Refusal::Impossible);
        }
        let mut weights = [0; MAX_PIECES];
        (0..count).for_each(|index| weights[index] = lowered(highest - logarithms[index]));
        let settled = iteration.converge(Side::Right, &weights, right, bits)?;
        iteration.converge(Side::Left, &weights, &mut left, bits)?;
        let excess = excess(iteration, &weights, &left, right);
        let largest = excess.iter().map(|excess| excess.abs()).max().unwrap_or(0).max(1);
        if largest <= TOLERANCE && bits == FULL_BITS {
            return Ok((weights, settled));
        }
        // The eigenvectors need only be a little more exact than the shares are so far.
        bits = ((UNIT / largest).max(1).ilog2() + 9).clamp(bits, FULL_BITS);

        let dot =
            |other: &dyn Fn(usize) -> i64| (0..count).map(|i| moved[i] * other(i)).sum::<i64>();
        let (length, curvature) = (dot(&|i| moved[i]), dot(&|i| excess[i] - before[i]));
        if length > 0 {
            let ratio = i128::from(length) * i128::from(UNIT) / i128::from(curvature.max(1));
            step_size = ratio.min((4 * step_size).into()) as i64;
        }
        // No weight is more than doubled or halved at a time.
        step_size = step_size.clamp(1, UNIT * UNIT / largest);
        for index in 0..count {
            moved[index] = -step_size * excess[index] / UNIT;
            logarithms[index] += moved[index];
        }
        before = excess;
    }
    Err(Refusal::TooLarge)
}

/// The top weight, halved `halvings / UNIT` times. Between halvings a parabola is near enough.
fn lowered(halvings: i64) -> u64 {
    let part = halvings % UNIT;
    let fraction = UNIT - part / 2 - part * (UNIT - part) / UNIT / 6;
    (fraction as u64 * (TOP_WEIGHT / UNIT as u64)) >> (halvings / UNIT)
}

/// How far each piece's share is above an even one, as a part of that.
fn excess(
    iteration: &PowerIteration,
    weights: &PieceWeights,
    left: &[u64],
    right: &[u64],
) -> ByPiece {
    let (limits, mut flows) = (&iteration.graph.limits, [0u128; MAX_PIECES]);
    let class = |piece| limits.class_of(piece).index();
    for &node in &iteration.nodes {
        for (piece, &to) in limits.pieces.iter().zip(iteration.graph.row(node)) {
            flows[class(piece)] +=
                u128::from(left[node] >> 4) * u128::from(right[to as usize] >> 4);
        }
    }
    let shift = flows.iter().sum::<u128>().max(1).ilog2().saturating_sub(54);
    (0..MAX_PIECES)
        .for_each(|class| flows[class] = (flows[class] >> shift) * u128::from(weights[class]));
    let even = (flows.iter().sum::<u128>() / limits.pieces.count() as u128).max(1);
    let mut excess = ByPiece::default();
    for piece in limits.pieces.iter() {
        let alike = limits.pieces.iter().filter(|&other| class(other) == class(piece)).count();
        let share = flows[class(piece)] * UNIT as u128 / (even * alike as u128);
        excess[piece.index()] = share as i64 - UNIT;
    }
    excess
}
