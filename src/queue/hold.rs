//! From the orders in which pieces are placed to those in which they may be dealt.

use super::graph::{Node, Rest};
use super::set::Queues;
use crate::error::Result;
use crate::piece::Piece;

/// Each way that the player may have gone: what is left to place, and the piece in hold.
type Ways = Vec<(Node, Piece)>;

impl Queues {
    /// The dealt pieces from which a player with a hold slot can place one of these queues.
    ///
    /// An empty slot allows the same orders as holding the first piece, so it sees one piece more.
    pub(crate) fn with_hold(mut self, held: Option<Piece>) -> Result<Self> {
        let rest = |mut ways: Ways| {
            ways.retain(|&(node, _)| node != Node::NONE);
            ways.sort_unstable();
            ways.dedup();
            match ways.first() {
                None => Rest::Known(Node::NONE),
                Some((Node::END, _)) => Rest::Known(Node::END),
                Some(_) => Rest::Open(ways),
            }
        };
        let root = self.root;
        let start = held.map_or(Rest::Open(Ways::new()), |held| rest(vec![(root, held)]));
        self.root = self.graph.build(
            start,
            |ways| 2 * ways.len(),
            |graph, ways, dealt| {
                let choices = |&(node, held): &(Node, Piece)| {
                    [(graph.child(node, dealt), held), (graph.child(node, held), dealt)]
                };
                Ok(rest(match ways.is_empty() {
                    true => vec![(root, dealt)],
                    false => ways.iter().flat_map(choices).collect(),
                }))
            },
        )?;
        self.length += usize::from(held.is_none());
        Ok(self)
    }
}
