//! A rule's chain, with the moves marked that add one to a count.

use std::collections::BTreeMap;

use crate::chain::{Horizon, Meter, Model};
use crate::erased::Classes;
use crate::error::{Error, Result};

/// What it costs to carry a chance along one move while a graph is built.
const WORK_OF_A_MOVE: u64 = 60;
const MOST_EDGES: usize = 4_000_000;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) counts: bool,
    pub(super) chance: f64,
}

pub(super) struct EventGraph {
    /// Each node's moves at a place that was seen.
    pub(super) seen: Vec<Vec<Edge>>,
    /// The same at a place that was not. None of them counts.
    pub(super) unseen: Vec<Vec<Edge>>,
    /// The chances of the first nodes before any piece, and their relative error.
    pub(super) start: (Vec<f64>, f64),
}

impl EventGraph {
    /// Counts the pieces of `mask`. Its nodes are the rule's states.
    pub(super) fn of_pieces(model: &mut Model, mask: u32, is_from_start: bool) -> Result<Self> {
        let mut chain = model.chain(Classes::telling_apart(model.pieces(), [mask]));
        let from = if is_from_start { chain.start()? } else { chain.long_run(Horizon::Far)? };
        let (_, graph) = chain.graph(&from.states)?;
        let edges = |mask: u32| -> Vec<Vec<Edge>> {
            let rows = graph.rows.iter().map(|row| {
                let edges = row.moves.iter().map(|step| Edge {
                    to: step.to,
                    counts: step.piece.bit() & mask != 0,
                    chance: row.chance(step),
                });
                edges.collect()
            });
            rows.collect()
        };
        Ok(Self { seen: edges(mask), unseen: edges(0), start: from.mass.floats() })
    }

    /// Counts the stretches of `length` or more without a piece that this graph counts. With
    /// `only_first` the count stops at 1.
    ///
    /// Inside a shorter stretch, a node is the state in which the stretch began and its length so far.
    /// Few states follow the piece itself, so this has far fewer moves in use than a node for each
    /// state and length would.
    pub(super) fn of_droughts(
        &self,
        length: usize,
        only_first: bool,
        meter: &Meter,
    ) -> Result<Self> {
        // First come the states between stretches, then the states in a stretch that is counted.
        let states = self.seen.len() as u32;
        let (mut seen, mut unseen) = (vec![Vec::new(); states as usize], self.unseen.clone());
        for (state, edges) in (0..).zip(&self.seen) {
            let stay = vec![Edge { to: states + state, counts: false, chance: 1.0 }];
            let onward = edges.iter().map(|edge| Edge {
                to: if edge.counts { edge.to } else { states + edge.to },
                counts: false,
                chance: edge.chance,
            });
            seen.push(if only_first { stay.clone() } else { onward.collect() });
            unseen.push(if only_first { stay } else { self.unseen[state as usize].clone() });
        }
        let mut size = 0;
        for origin in 0..states {
            let (mut node, mut belief) = (origin as usize, BTreeMap::from([(origin, 1.0)]));
            for wait in 1..=length {
                let [ends, goes_on] = self.step(&belief, meter)?;
                let plain = |(&to, &chance): (&u32, &f64)| Edge { to, counts: false, chance };
                seen[node] = ends.iter().map(plain).collect();
                unseen[node] = ends.iter().chain(&goes_on).map(plain).collect();
                size += 2 * unseen[node].len();
                if size > MOST_EDGES {
                    return Err(Error::over_budget("its droughts take too much memory to follow"));
                }
                if wait == length || goes_on.is_empty() {
                    let counted = |(&state, &chance): (&u32, &f64)| Edge {
                        to: if only_first { states } else { states + state },
                        counts: true,
                        chance,
                    };
                    seen[node].extend(goes_on.iter().map(counted));
                    break;
                }
                let (next, chance) =
                    (seen.len(), goes_on.values().sum::<f64>().max(f64::MIN_POSITIVE));
                seen[node].push(Edge { to: next as u32, counts: false, chance });
                seen.push(Vec::new());
                unseen.push(Vec::new());
                belief = goes_on;
                belief.values_mut().for_each(|share| *share /= chance);
                node = next;
            }
        }
        Ok(Self { seen, unseen, start: self.start.clone() })
    }

    /// Where `belief` is after a piece that counts, and after one that does not.
    fn step(&self, belief: &BTreeMap<u32, f64>, meter: &Meter) -> Result<[BTreeMap<u32, f64>; 2]> {
        let mut after = [BTreeMap::new(), BTreeMap::new()];
        for (&state, share) in belief {
            let edges = &self.seen[state as usize];
            meter.spend(WORK_OF_A_MOVE * (2 + edges.len() as u64))?;
            for edge in edges {
                *after[usize::from(!edge.counts)].entry(edge.to).or_default() +=
                    share * edge.chance;
            }
        }
        Ok(after)
    }

    /// The moves at seen and at unseen places together.
    pub(super) fn edge_count(&self) -> usize {
        self.seen.iter().chain(&self.unseen).map(Vec::len).sum()
    }
}
