//! Sets of queues as one acyclic automaton, in which equal sets are one node.
//!
//! `*p7,*p4` has four million queues and under 200 nodes, so no queue is ever written out.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};

/// The work that one pattern may take, in units of about 10 ns.
const MOST_WORK: usize = 50_000_000;
/// What following one piece from one state costs, besides the state's own size.
const WORK_OF_A_STEP: usize = 8;

/// A set of queues of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node(u32);

impl Node {
    /// No queue at all.
    pub(crate) const NONE: Self = Self(0);
    /// The queue of no pieces.
    pub(crate) const END: Self = Self(1);

    /// A node's index is above those of all that follow it.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What is left of a set once some pieces are read: a node that is known, or a state to go on from.
pub(super) enum Rest<S> {
    Known(Node),
    Open(S),
}

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) pieces: PieceSet,
    /// For each node, what follows each piece.
    nodes: IndexSet<Box<[Node]>, FxBuildHasher>,
    work: usize,
}

impl Graph {
    pub(super) fn new(pieces: PieceSet) -> Self {
        let none = vec![Node::NONE; pieces.count()].into();
        Self { pieces, nodes: [none, Box::default()].into_iter().collect(), work: 0 }
    }

    pub(super) fn children(&self, node: Node) -> &[Node] {
        &self.nodes[node.index()]
    }

    pub(super) fn child(&self, node: Node, piece: Piece) -> Node {
        self.children(node).get(piece.index()).copied().unwrap_or(Node::NONE)
    }

    pub(super) fn node(&mut self, children: Box<[Node]>) -> Node {
        Node(self.nodes.insert_full(children).0 as u32)
    }

    /// The set that a deterministic machine accepts. `size` weighs a state, to bound time and memory.
    pub(super) fn build<S: Hash + Eq>(
        &mut self,
        start: Rest<S>,
        size: impl Fn(&S) -> usize,
        mut step: impl FnMut(&Self, &S, Piece) -> Result<Rest<S>>,
    ) -> Result<Node> {
        self.follow(start, &mut FxHashMap::default(), &size, &mut step)
    }

    fn follow<S: Hash + Eq>(
        &mut self,
        rest: Rest<S>,
        known: &mut FxHashMap<S, Node>,
        size: &impl Fn(&S) -> usize,
        step: &mut impl FnMut(&Self, &S, Piece) -> Result<Rest<S>>,
    ) -> Result<Node> {
        let state = match rest {
            Rest::Known(node) => return Ok(node),
            Rest::Open(state) => state,
        };
        if let Some(&node) = known.get(&state) {
            return Ok(node);
        }
        self.work += self.pieces.count() * (WORK_OF_A_STEP + size(&state));
        if self.work > MOST_WORK {
            return Err(Error::new(
                "these queues are too many and too varied to work out; shorten them, or filter \
                 smaller parts",
            ));
        }
        let mut children = Vec::with_capacity(self.pieces.count());
        for piece in self.pieces.iter() {
            let rest = step(self, &state, piece)?;
            children.push(self.follow(rest, known, size, step)?);
        }
        let node = self.node(children.into());
        known.insert(state, node);
        Ok(node)
    }

    /// Each queue of `first`, followed by each of `second`.
    pub(super) fn concat(&mut self, first: Node, second: Node) -> Result<Node> {
        let rest = |node| match node {
            Node::NONE => Rest::Known(Node::NONE),
            Node::END => Rest::Known(second),
            node => Rest::Open(node),
        };
        self.build(rest(first), |_| 0, |graph, &node, piece| Ok(rest(graph.child(node, piece))))
    }

    pub(super) fn union(&mut self, sets: Vec<Node>) -> Result<Node> {
        let rest = |mut sets: Vec<Node>| {
            sets.retain(|&node| node != Node::NONE);
            sets.sort_unstable();
            sets.dedup();
            match sets[..] {
                [] => Rest::Known(Node::NONE),
                [only] => Rest::Known(only),
                _ => Rest::Open(sets),
            }
        };
        self.build(rest(sets), Vec::len, |graph, sets, piece| {
            Ok(rest(sets.iter().map(|&node| graph.child(node, piece)).collect()))
        })
    }

    /// The set of these queues, which are sorted, from their piece at `depth` on.
    pub(super) fn of_sorted(&mut self, queues: &[&[Piece]], depth: usize) -> Node {
        if queues.first().is_some_and(|queue| queue.len() == depth) {
            return Node::END;
        }
        let mut children = vec![Node::NONE; self.pieces.count()];
        for alike in queues.chunk_by(|one, other| one[depth] == other[depth]) {
            children[alike[0][depth].index()] = self.of_sorted(alike, depth + 1);
        }
        self.node(children.into())
    }

    /// The nodes that `root` leads to, each after all that follow it.
    pub(super) fn reached(&self, root: Node) -> Vec<Node> {
        let mut is_reached = vec![false; root.index() + 1];
        is_reached[root.index()] = true;
        let mut reached = Vec::new();
        for node in (0..=root.0).rev().map(Node) {
            if is_reached[node.index()] {
                self.children(node).iter().for_each(|child| is_reached[child.index()] = true);
                reached.push(node);
            }
        }
        reached.reverse();
        reached
    }
}
