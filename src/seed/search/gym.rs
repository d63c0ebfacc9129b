//! Judging all of TetrisGYM's seeds at once, on the graph of its picks.
//!
//! What is known of the next `n` pieces from every pick gives the same for `2n` in one pass, so the
//! work grows with the logarithm of the number of pieces, and merged games are judged only once.

use rayon::prelude::*;

use super::condition::Condition;
use super::matcher::Matcher;
use crate::game::{GymVersion, NesGym};
use crate::progress::Progress;
use crate::seed::census::{Cycle, Graph, OPENINGS, strides};

/// A pattern is tried afresh from every pick, so longer matches are left to the plain loop.
const LONGEST_MATCH: usize = 200;
/// Far beyond any number of pieces, and yet safe to add one to.
const NEVER: u32 = u32::MAX / 2;

/// The seeds that meet some conditions.
pub(super) struct Sieve {
    version: GymVersion,
    cycle: Cycle,
    /// By stride, a bit for each opening.
    passed: Vec<Vec<u8>>,
}

impl Sieve {
    pub(super) fn can_judge(condition: &Condition, length: usize) -> bool {
        match condition {
            Condition::Opens(matcher) | Condition::Holds { at_once: matcher, .. } => {
                length.min(matcher.longest.unwrap_or(length)) <= LONGEST_MATCH
            }
            Condition::Drought { .. } | Condition::Count { .. } => true,
        }
    }

    /// If `progress` is cancelled, the sieve is left unfinished and must not be asked.
    pub(super) fn new(
        version: GymVersion,
        conditions: &[Condition],
        length: u32,
        progress: &Progress,
    ) -> Self {
        let cycle = Cycle::new();
        let mut passed = Vec::new();
        // A graph and its passes take about 15 MiB, so only some are held at a time.
        for strides in strides(version).chunks(8) {
            let sift = |&(stride, _): &(u32, u64)| {
                let graph = Graph::new(&cycle, stride);
                let mut bits = vec![u8::MAX; OPENINGS / 8];
                for condition in conditions.iter().take_while(|_| !progress.is_cancelled()) {
                    sift(&graph, condition, length, &mut bits);
                }
                (stride as usize, bits)
            };
            for (stride, bits) in strides.par_iter().map(sift).collect::<Vec<_>>() {
                passed.resize(stride, Vec::new());
                passed.push(bits);
            }
        }
        Self { version, cycle, passed }
    }

    /// The answer means nothing for a dead seed.
    #[inline]
    pub(super) fn passes(&self, seed: u64) -> bool {
        let game = NesGym::new(self.version, seed as u32);
        let opening = self.cycle.opening(&game);
        self.passed[game.stride as usize][opening / 8] >> (opening % 8) & 1 == 1
    }
}

/// Clears the bit of each opening that breaks the condition.
fn sift(graph: &Graph, condition: &Condition, length: u32, bits: &mut [u8]) {
    let picks = 0..graph.next().len();
    let is_among =
        |pieces: u32| picks.clone().map(move |pick| pieces >> graph.piece(pick).index() & 1);
    let add = |first, _, second| first + second;
    match condition {
        Condition::Opens(matcher) => {
            keep(bits, |pick| match_length(graph, matcher, pick, length).is_some());
        }
        Condition::Holds { at_once, is_wanted, .. } => {
            let lengths =
                picks.map(|pick| match_length(graph, at_once, pick, length).unwrap_or(NEVER));
            let ends = fold(graph, lengths, length, |first, span, second| first.min(span + second));
            keep(bits, |pick| (ends[pick].value <= length) == *is_wanted);
        }
        Condition::Drought { most, .. } if *most >= length => {}
        Condition::Drought { pieces, most } => {
            let counts = fold(graph, is_among(*pieces), most + 1, add);
            let begins_one = counts.into_iter().map(|count| u32::from(count.value == 0));
            let droughts = fold(graph, begins_one, length - most, add);
            keep(bits, |pick| droughts[pick].value == 0);
        }
        Condition::Count { pieces, range } => {
            let counts = fold(graph, is_among(*pieces), length, add);
            keep(bits, |pick| range.contains(&counts[pick].value));
        }
    }
}

fn keep(bits: &mut [u8], passes: impl Fn(usize) -> bool) {
    for (at, byte) in bits.iter_mut().enumerate() {
        *byte &= (0..8).fold(0, |kept, bit| kept | u8::from(passes(8 * at + bit)) << bit);
    }
}

#[inline]
fn match_length(graph: &Graph, matcher: &Matcher, pick: usize, most: u32) -> Option<u32> {
    let picks = std::iter::successors(Some(pick), |&pick| Some(graph.next()[pick] as usize));
    matcher.match_length(picks.take(most as usize).map(|pick| graph.piece(pick)))
}

/// Some picks in a row.
#[derive(Clone, Copy)]
struct Stretch {
    value: u32,
    pick_after: u32,
}

/// The value of the `length` picks from each pick on, given each pick's own. `join` takes the
/// value of a stretch, its length, and the value of the stretch that follows.
fn fold(
    graph: &Graph,
    values: impl Iterator<Item = u32>,
    length: u32,
    join: impl Fn(u32, u32, u32) -> u32,
) -> Vec<Stretch> {
    let singles: Vec<Stretch> = values
        .zip(graph.next())
        .map(|(value, &pick_after)| Stretch { value, pick_after })
        .collect();
    let chain = |firsts: &[Stretch], span, seconds: &[Stretch], joined: &mut Vec<Stretch>| {
        joined.clear();
        joined.extend(firsts.iter().map(|first| {
            let second = seconds[first.pick_after as usize];
            Stretch { value: join(first.value, span, second.value), ..second }
        }));
    };
    let (mut stretches, mut doubled) = (singles.clone(), Vec::new());
    for bit in (0..length.ilog2()).rev() {
        chain(&stretches, length >> (bit + 1), &stretches, &mut doubled);
        if length >> bit & 1 == 1 {
            chain(&singles, 1, &doubled, &mut stretches);
        } else {
            std::mem::swap(&mut stretches, &mut doubled);
        }
    }
    stretches
}
