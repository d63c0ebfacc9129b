//! A finished set of queues.

use std::collections::BTreeSet;

use super::graph::{Graph, Node};
use crate::error::{Error, Result};
use crate::piece::Piece;

/// The most pieces in a queue.
pub(super) const MOST_PIECES: usize = 64;

/// Queues of one length.
#[derive(Debug)]
pub(crate) struct Queues {
    pub(super) graph: Graph,
    pub(super) root: Node,
    pub(crate) length: usize,
}

impl Queues {
    pub(crate) fn root(&self) -> Node {
        self.root
    }

    /// Each node with what follows each piece there. A node comes after all that follow it.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = (Node, &[Node])> {
        self.graph.reached(self.root).into_iter().map(|node| (node, self.graph.children(node)))
    }

    /// The sets of pieces that it tells apart from others.
    pub(crate) fn masks(&self) -> Vec<u32> {
        let mut masks = BTreeSet::new();
        for (_, children) in self.nodes() {
            let leading_to = |&child: &Node| {
                let alike =
                    self.graph.pieces.iter().filter(|piece| children[piece.index()] == child);
                alike.map(Piece::bit).sum::<u32>()
            };
            masks.extend(children.iter().map(leading_to));
        }
        masks.into_iter().collect()
    }

    /// How many distinct queues it has.
    pub(crate) fn count(&self) -> Result<u64> {
        let mut counts = vec![0_u64; self.root.index() + 1];
        for (node, children) in self.nodes() {
            let own = u64::from(node == Node::END);
            let sum =
                children.iter().try_fold(own, |sum, child| sum.checked_add(counts[child.index()]));
            counts[node.index()] = sum.ok_or_else(|| {
                Error::new("there are more than 10^19 of these queues; ask about fewer pieces")
            })?;
        }
        Ok(counts[self.root.index()])
    }
}
