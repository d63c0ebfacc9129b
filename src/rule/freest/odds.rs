//! From the right eigenvector to the odds of each move.

use super::eigenvector::{ONE, PieceWeights};
use super::graph::{LimitGraph, START};

/// The weight of a node's likeliest move. Four digits cost a negligible part of the entropy, and
/// keep a table of the rule short.
const LIKELIEST: u64 = 9_999;

/// A value, and the power of 2 that multiplies it. With 32 pieces, the start can be worth 2^100
/// times any node that comes after the opening.
type Scaled = (u64, i32);

/// The eigenvalue times the top weight, and the odds by node and piece. The nodes of the `opening`
/// have no values yet. `None` if the start has no move.
pub(super) fn of(
    graph: &LimitGraph,
    weights: &PieceWeights,
    values: &[u64],
    opening: &[usize],
) -> Option<(u64, Vec<u16>)> {
    let top = (0..graph.len()).max_by_key(|&node| values[node]).filter(|&top| values[top] > 0)?;
    let mut values: Vec<Scaled> = values.iter().map(|&value| (value, 0)).collect();
    let (moves, _) = worths(graph.row(top), weights, &values);
    let eigenvalue = moves.sum::<u128>() / u128::from(values[top].0);
    for &node in opening.iter().rev() {
        let (moves, exponent) = worths(graph.row(node), weights, &values);
        let value = (moves.sum::<u128>() << 16).div_ceil(eigenvalue.max(1));
        let shift = value.checked_ilog2().map_or(0, |bits| bits as i32 - ONE.ilog2() as i32);
        let value = if shift > 0 { value >> shift } else { value << -shift };
        values[node] = (value as u64, exponent + shift - 16);
    }

    let mut odds = Vec::with_capacity(graph.targets.len());
    for node in 0..graph.len() {
        let (moves, _) = worths(graph.row(node), weights, &values);
        // Both terms are cut to 50 bits, so that dividing is quick.
        let best = moves.clone().max().unwrap_or(0).max(1);
        let shift = best.ilog2().saturating_sub(49);
        let best = (best >> shift) as u64;
        odds.extend(moves.map(|worth| {
            let rounded = ((worth >> shift) as u64 * LIKELIEST + best / 2) / best;
            rounded.max(u64::from(worth > 0)) as u16
        }));
    }
    (values[START].0 > 0).then_some((eigenvalue as u64, odds))
}

/// Each move's weight times the value of its target, and the power of 2 that they share. None
/// is rounded to 0.
fn worths<'a>(
    row: &'a [u32],
    weights: &'a PieceWeights,
    values: &'a [Scaled],
) -> (impl Iterator<Item = u128> + Clone + 'a, i32) {
    let targets = row.iter().map(|&target| values[target as usize]);
    let live = targets.clone().filter(|&(value, _)| value > 0);
    let top = live.map(|(_, exponent)| exponent).max().unwrap_or(0);
    let worth = move |((value, exponent), &weight): (Scaled, &u64)| {
        let worth = (u128::from(value) * u128::from(weight)) >> (top - exponent).clamp(0, 127);
        worth.max(u128::from(value > 0))
    };
    (targets.zip(weights).map(worth), top)
}
