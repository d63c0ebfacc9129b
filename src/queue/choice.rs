//! `[SZL]p2` and its kin: some of a list of pieces, in any order.

use super::graph::{Graph, Node, Rest};
use crate::error::Result;

/// The queues that take `count` of these slots, and one piece of each. A slot is a mask of pieces.
pub(super) fn choose(graph: &mut Graph, mut slots: Vec<u32>, count: usize) -> Result<Node> {
    slots.sort_unstable();
    // A piece may fit several slots, so a state is every way in which the slots may be used.
    let start = Rest::Open((0, vec![0_u64]));
    graph.build(
        start,
        |(_, ways)| ways.len() * slots.len(),
        |_, (taken, ways), piece| {
            let mut next = Vec::new();
            for &used in ways {
                let is_free = |slot: usize| used >> slot & 1 == 0;
                // Of equal slots, only the first that is free need be tried.
                let is_first =
                    |slot: usize| slot == 0 || slots[slot - 1] != slots[slot] || !is_free(slot - 1);
                let fits = |&slot: &usize| {
                    slots[slot] & piece.bit() != 0 && is_free(slot) && is_first(slot)
                };
                next.extend((0..slots.len()).filter(fits).map(|slot| used | 1 << slot));
            }
            next.sort_unstable();
            next.dedup();
            Ok(match (next.is_empty(), taken + 1 == count) {
                (true, _) => Rest::Known(Node::NONE),
                (false, true) => Rest::Known(Node::END),
                (false, false) => Rest::Open((taken + 1, next)),
            })
        },
    )
}
