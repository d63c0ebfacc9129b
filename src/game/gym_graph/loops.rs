//! Where TetrisGYM's seeds end up: every live one runs into one of a few loops.

use rayon::prelude::*;

use super::{GeneratorCycle, OPENINGS, PickGraph};
use crate::game::{GymVersion, NesGym};

/// A loop of pieces, and the seeds that end in it.
#[derive(Clone, Debug)]
pub(crate) struct GymLoop {
    /// A game that is on the loop, and so deals it over and over.
    pub(crate) dealer: NesGym,
    pub(crate) length: usize,
    /// The live seeds that end in it, twins included.
    pub(crate) seeds: u64,
    /// The picks that those seeds make before they are on it.
    pub(crate) mean_lead_in: f64,
    pub(crate) longest_lead_in: u32,
}

/// Every loop of a version, by rising stride. All figures are exact.
pub(crate) fn gym_loops(version: GymVersion) -> Vec<GymLoop> {
    let cycle = GeneratorCycle::new();
    let loops_at = |(stride, digits)| loops_of(&PickGraph::new(&cycle, stride), TWINS * digits);
    strides(version).into_par_iter().flat_map_iter(loops_at).collect()
}

/// A pick reads neither the generator's bit 0 nor the counter's bit 3.
const TWINS: u64 = 4;

/// A version's strides, each with how many values of the seed's fifth digit give it.
pub(crate) fn strides(version: GymVersion) -> Vec<(u32, u64)> {
    let mut strides: Vec<u32> = (0..16).map(|digit| version.stride(digit)).collect();
    strides.sort_unstable();
    strides.chunk_by(u32::eq).map(|same| (same[0], same.len() as u64)).collect()
}

/// What lies ahead of a pick.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Unknown,
    /// It is on the path being followed.
    Pending,
    Loop {
        index: u16,
        picks_away: u32,
    },
}

fn loops_of(graph: &PickGraph, seeds_per_opening: u64) -> Vec<GymLoop> {
    let next = graph.next();
    let mut destinations = vec![Destination::Unknown; next.len()];
    let (mut loops, mut path) = (Vec::<GymLoop>::new(), Vec::new());
    // The game just before each pick of a loop.
    let mut games_before = rustc_hash::FxHashMap::default();
    // Going against the generator, most picks lead straight to one whose destination is known.
    for opening in (0..OPENINGS).rev() {
        let mut pick = opening;
        while destinations[pick] == Destination::Unknown {
            destinations[pick] = Destination::Pending;
            path.push(pick);
            pick = next[pick] as usize;
        }
        if destinations[pick] == Destination::Pending {
            let lap = path.split_off(path.iter().position(|&met| met == pick).unwrap_or(0));
            for &pick in &lap {
                destinations[pick] = Destination::Loop { index: loops.len() as u16, picks_away: 0 };
                games_before.insert(next[pick], graph.game_after(pick));
            }
            let (dealer, length) = (graph.game_after(pick), lap.len());
            loops.push(GymLoop { dealer, length, seeds: 0, mean_lead_in: 0.0, longest_lead_in: 0 });
        }
        let Destination::Loop { index, mut picks_away } = destinations[pick] else {
            unreachable!("every path ends in a loop")
        };
        while let Some(pick) = path.pop() {
            // A reroll and a plain roll one step later can leave the game in the same state.
            let is_on_loop =
                picks_away == 0 && games_before.get(&next[pick]) == Some(&graph.game_after(pick));
            picks_away += u32::from(!is_on_loop);
            destinations[pick] = Destination::Loop { index, picks_away };
        }
        let (found, lead_in) = (&mut loops[usize::from(index)], 1 + picks_away);
        found.seeds += seeds_per_opening;
        found.mean_lead_in += f64::from(lead_in) * seeds_per_opening as f64;
        found.longest_lead_in = found.longest_lead_in.max(lead_in);
    }
    for found in &mut loops {
        found.mean_lead_in /= found.seeds as f64;
    }
    loops
}
