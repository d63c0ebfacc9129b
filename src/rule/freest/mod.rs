//! The rule with the most entropy within some limits.
//!
//! The sequences that keep the limits are the walks of a graph. No rule has more entropy than the
//! logarithm of its largest eigenvalue, and that is reached by giving each move a chance in
//! proportion to the right eigenvector at its target (the Parry measure).
//!
//! **What it deals can never change**, so every step and constant in this folder is fixed, and all
//! of it is done in whole numbers.

mod eigenvector;
mod even_shares;
mod graph;
mod odds;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::eigenvector::{FULL_BITS, ONE, PieceWeights, PowerIteration, Side, TOP_WEIGHT};
use self::graph::{BROKEN, LimitGraph, MAX_MOVES, START};
use super::limited::Refusal;
use super::limits::{Lengths, Limits};
use super::{Relabelling, Rule};
use crate::dice::Dice;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// A node whose value is below this is left out. Its true value may be 0, as in a part of the graph
/// that is less free and has no way back, where a game must never go.
const NEGLIGIBLE: u64 = ONE >> 30;

#[derive(Clone)]
pub(crate) struct Freest(Arc<Tables>);

struct Tables {
    graph: LimitGraph,
    /// By node and piece.
    odds: Vec<u16>,
    weights: PieceWeights,
    /// The eigenvalue times [`TOP_WEIGHT`], and how many of its bits are sure.
    eigenvalue: (u64, u32),
}

impl Freest {
    /// The most states, up to symmetry, that it can have with these pieces.
    pub(crate) fn most_states(pieces: PieceSet) -> usize {
        MAX_MOVES / pieces.count()
    }

    pub(crate) fn new(limits: Limits, has_even_shares: bool) -> Result<Self, Refusal> {
        let evens_shares = has_even_shares && !limits.treat_all_pieces_alike();
        let is_uneven = |limit| evens_shares && limits.room_for_even_shares(limit) < 0;
        if limits.are_too_dense() || limits.list().iter().any(is_uneven) {
            return Err(Refusal::Impossible);
        }
        let graph = LimitGraph::new(limits, evens_shares).ok_or(Refusal::TooLarge)?;
        let mut values = vec![ONE; graph.len()];
        values[BROKEN] = 0;
        graph.clear_dead_ends(&mut values);
        if values[START] == 0 {
            return Err(Refusal::Impossible);
        }
        let opening = graph.opening();
        opening.iter().for_each(|&node| values[node] = 0);
        let (mut iteration, level) =
            (PowerIteration::new(&graph, &values), [TOP_WEIGHT; MAX_PIECES]);
        let (weights, bits) = if evens_shares {
            even_shares::weights(&mut iteration, &mut values)?
        } else {
            (level, iteration.converge(Side::Right, &level, &mut values, FULL_BITS)?)
        };
        values.iter_mut().filter(|value| **value < NEGLIGIBLE).for_each(|value| *value = 0);
        graph.clear_dead_ends(&mut values);
        let (eigenvalue, odds) =
            odds::of(&graph, &weights, &values, &opening).ok_or(Refusal::TooLarge)?;
        Ok(Self(Arc::new(Tables { graph, odds, weights, eigenvalue: (eigenvalue, bits) })))
    }

    /// The most bits a piece that any rule has within its limits and shares, and a margin of error.
    pub(crate) fn bound(&self) -> (f64, f64) {
        let Tables { graph, weights, eigenvalue: (eigenvalue, bits), .. } = &*self.0;
        let weights = &weights[..graph.limits.pieces.count()];
        let mean = weights.iter().map(|&weight| (weight as f64).log2()).sum::<f64>()
            / weights.len() as f64;
        // The shares are only nearly even, which matters most where the limits barely allow it.
        let uneven = if weights.iter().all(|&weight| weight == TOP_WEIGHT) { 0.0 } else { 1e-4 };
        (((*eigenvalue as f64).log2() - mean).max(0.0), 4.0 / f64::from(1 << bits) + uneven)
    }
}

impl Rule for Freest {
    type State = Lengths;

    fn pieces(&self) -> PieceSet {
        self.0.graph.limits.pieces
    }

    fn start(&self, _: &mut impl Dice) -> Lengths {
        Lengths::ZERO
    }

    fn deal(&self, lengths: &mut Lengths, dice: &mut impl Dice) -> Piece {
        let Tables { graph, odds, .. } = &*self.0;
        let ((node, renaming), count) = (graph.find(lengths), self.pieces().count());
        let mut weights = [0; MAX_PIECES];
        for piece in self.pieces().iter() {
            weights[piece.index()] = odds[node * count + renaming.apply(piece).index()].into();
        }
        let piece = Piece::new(dice.draw(&weights[..count]));
        graph.limits.count(lengths, piece);
        piece
    }

    fn relabel(&self, lengths: &Lengths, relabelling: &Relabelling) -> Option<Lengths> {
        let limits = &self.0.graph.limits;
        limits.treat_all_pieces_alike().then(|| limits.relabel(lengths, relabelling))
    }

    fn role(&self, lengths: &Lengths, piece: Piece) -> u64 {
        self.0.graph.limits.role(lengths, piece).into()
    }
}
