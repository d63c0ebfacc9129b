//! The graph whose walks are the sequences that keep some limits. A node is the lengths of the
//! droughts and runs, up to exchanging pieces that the limits treat alike.

use rustc_hash::FxHashMap;

use crate::piece::{MAX_PIECES, Piece};
use crate::rule::Relabelling;
use crate::rule::limits::{Lengths, Limits, sorted_by};

/// The most nodes times pieces.
pub(super) const MAX_MOVES: usize = 3_500_000;
/// Where the moves lead that break a limit. It has no moves but to itself, and its value is 0.
pub(super) const BROKEN: usize = 0;
/// Before a game's first piece.
pub(super) const START: usize = 1;

pub(super) struct LimitGraph {
    pub(super) limits: Limits,
    /// The pieces, class by class.
    by_class: [Piece; MAX_PIECES],
    nodes: FxHashMap<Box<[u16]>, u32>,
    /// By node and piece, the node that follows.
    pub(super) targets: Vec<u32>,
}

impl LimitGraph {
    /// `None` if it is too large. If it `evens_shares`, it lacks the moves that those plainly forbid.
    pub(super) fn new(limits: Limits, evens_shares: bool) -> Option<Self> {
        let (pieces, used) = (limits.pieces, limits.list().len());
        let by_class = sorted_by(pieces, |piece| limits.class_of(piece).index() as u64);
        let is_exact = |&place: &usize| limits.room_for_even_shares(&limits.list()[place]) == 0;
        let exact: Vec<usize> = (0..used).filter(|_| evens_shares).filter(is_exact).collect();
        let targets = vec![BROKEN as u32; pieces.count()];
        let mut graph = Self { limits, by_class, nodes: FxHashMap::default(), targets };
        graph.nodes.insert(vec![0; used].into(), START as u32);
        // The lengths of the nodes that are found, end to end, in the order of their numbers.
        let mut found = vec![0; used];
        let mut done = 0;
        while done < graph.nodes.len() {
            let mut lengths = Lengths::ZERO;
            lengths.0[..used].copy_from_slice(&found[done * used..][..used]);
            for piece in pieces.iter() {
                let mut next = lengths.clone();
                let holds = graph.limits.count(&mut next, piece);
                // Stretches are level only in a game's opening, where one of them has to give way.
                let ends_early = |&place: &usize| {
                    let level = exact.iter().filter(|&&other| lengths.0[other] == lengths.0[place]);
                    next.0[place] == 0
                        && lengths.0[place] < graph.limits.list()[place].most
                        && level.count() == 1
                };
                if !holds || graph.limits.is_overdue(&next) || exact.iter().any(ends_early) {
                    graph.targets.push(BROKEN as u32);
                    continue;
                }
                let next = graph.limits.relabel(&next, &graph.sorting(&next));
                let key = &next.0[..used];
                let node = graph.nodes.get(key).copied().unwrap_or_else(|| {
                    let node = (START + graph.nodes.len()) as u32;
                    graph.nodes.insert(key.into(), node);
                    found.extend_from_slice(key);
                    node
                });
                graph.targets.push(node);
            }
            if graph.nodes.len() * pieces.count() > MAX_MOVES {
                return None;
            }
            done += 1;
        }
        Some(graph)
    }

    pub(super) fn len(&self) -> usize {
        START + self.nodes.len()
    }

    /// A node's targets, by piece.
    pub(super) fn row(&self, node: usize) -> &[u32] {
        let count = self.limits.pieces.count();
        &self.targets[node * count..][..count]
    }

    /// The nodes that no cycle leads to, each before those that it leads to.
    pub(super) fn opening(&self) -> Vec<usize> {
        let mut arrivals = vec![0u32; self.len()];
        self.targets.iter().for_each(|&target| arrivals[target as usize] += 1);
        let mut opening = Vec::from_iter((arrivals[START] == 0).then_some(START));
        let mut done = 0;
        while let Some(&node) = opening.get(done) {
            for &target in self.row(node) {
                arrivals[target as usize] -= 1;
                opening.extend((arrivals[target as usize] == 0).then_some(target as usize));
            }
            done += 1;
        }
        opening
    }

    /// The renaming that puts the pieces of each class in the order of their roles.
    fn sorting(&self, lengths: &Lengths) -> Relabelling {
        let limits = &self.limits;
        let order = sorted_by(limits.pieces, |piece| {
            (limits.class_of(piece).index() as u64) << 32 | u64::from(limits.role(lengths, piece))
        });
        let mut renaming = Relabelling(self.by_class);
        for (piece, &name) in order.iter().zip(&self.by_class[..limits.pieces.count()]) {
            renaming.0[piece.index()] = name;
        }
        renaming
    }

    /// The node of lengths that a game can reach, and what each piece is called there.
    pub(super) fn find(&self, lengths: &Lengths) -> (usize, Relabelling) {
        let renaming = self.sorting(lengths);
        let sorted = self.limits.relabel(lengths, &renaming);
        (self.nodes[&sorted.0[..self.limits.list().len()]] as usize, renaming)
    }

    /// Sets to 0 the value of each node from which every walk comes to a node of value 0.
    pub(super) fn clear_dead_ends(&self, values: &mut [u64]) {
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for node in (0..self.len()).rev() {
                let is_dead = |&target: &u32| values[target as usize] == 0;
                if values[node] > 0 && self.row(node).iter().all(is_dead) {
                    (values[node], is_changed) = (0, true);
                }
            }
        }
    }
}
