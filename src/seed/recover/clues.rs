//! From pieces to the picks that a linear congruential generator must have made, and so to its state.

use std::collections::BTreeMap;

use super::lattice::{self, Interval, MOST_INTERVALS};
use super::seed_scan::SeedScan;
use crate::piece::Piece;

/// Once so few states are left, dealing them all is cheaper than another pick in the lattice.
const FEW_STATES: f64 = 512.0;
const MOST_GUESSES: usize = 1024;
/// A pick adds a dimension, which about doubles the work, so it has to tell more than a bit.
const BITS_A_PICK_COSTS: f64 = 1.1;
const STATES_A_UNIT: f64 = 65_536.0;
const QUICK_STATES: f64 = 300_000.0;

/// A generator whose picks come from the high end of its state.
pub(super) struct Lcg {
    pub(super) multiplier: u64,
    pub(super) increment: u64,
    pub(super) modulus: u64,
    pub(super) inverse: u64,
    /// The lowest state that picks this face of so many. One face past the last gives the modulus.
    pub(super) edge: fn(face: u64, sides: u64) -> u64,
}

impl Lcg {
    /// The multiplier and the increment of so many steps.
    fn jump(&self, steps: usize) -> (u64, u64) {
        let step = |(times, plus): (u64, u64), _| {
            let plus = (plus * self.multiplier + self.increment) % self.modulus;
            (times * self.multiplier % self.modulus, plus)
        };
        (0..steps).fold((1, 0), step)
    }

    pub(super) fn rewind(&self, state: u64, steps: usize) -> u64 {
        let back = |state, _| {
            (state + self.modulus - self.increment) % self.modulus * self.inverse % self.modulus
        };
        (0..steps).fold(state, back)
    }
}

/// The generator's `draw`th number, counting from 0, picked `face` of `sides`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct KnownDraw {
    pub(super) draw: usize,
    pub(super) sides: usize,
    pub(super) face: usize,
}

/// One way in which some pieces may have come about, and the draws that it takes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Guess {
    pub(super) picks: Vec<KnownDraw>,
    pub(super) draws: usize,
    /// Its last piece, for a rule that remembers one.
    pub(super) last: Option<Piece>,
}

impl Guess {
    pub(super) fn new(picks: Vec<KnownDraw>, draws: usize) -> Self {
        Self { picks, draws, last: None }
    }
}

/// A bag on its way through a shuffle that runs from the last place down.
#[derive(Clone)]
pub(super) struct Shuffling {
    pub(super) picks: Vec<KnownDraw>,
    pub(super) bag: Vec<Piece>,
    pub(super) wanted: Vec<Option<Piece>>,
}

impl Shuffling {
    /// Whether the places below `end` hold the pieces that are wanted there, in any order.
    fn can_fit(&self, end: usize) -> bool {
        let mut spare = [0i8; 7];
        self.bag[..end].iter().for_each(|piece| spare[piece.index()] += 1);
        self.wanted[..end].iter().flatten().for_each(|piece| spare[piece.index()] -= 1);
        spare.iter().all(|&count| count >= 0)
    }

    fn settle(&self, place: usize, draw: usize) -> impl Iterator<Item = Self> {
        let faces =
            (0..=place).filter(move |&face| self.wanted[place].is_none_or(|w| w == self.bag[face]));
        let settled = faces.map(move |face| {
            let mut next = self.clone();
            next.bag.swap(place, face);
            next.picks.push(KnownDraw { draw, sides: place + 1, face });
            next
        });
        settled.filter(move |next| next.can_fit(place))
    }
}

/// Guesses of which one holds for every state that deals the pieces so far.
pub(super) struct Clues {
    lcg: &'static Lcg,
    guesses: Vec<Guess>,
    is_full: bool,
}

fn share(guesses: &[Guess]) -> f64 {
    let share =
        |guess: &Guess| guess.picks.iter().map(|pick| 1.0 / pick.sides as f64).product::<f64>();
    guesses.iter().map(share).sum()
}

fn most_picks(guesses: &[Guess]) -> usize {
    guesses.iter().map(|guess| guess.picks.len()).max().unwrap_or(0)
}

impl Clues {
    /// No clues yet, after `draws` numbers that tell nothing.
    pub(super) fn new(lcg: &'static Lcg, draws: usize) -> Self {
        Self { lcg, guesses: vec![Guess::new(Vec::new(), draws)], is_full: false }
    }

    fn states(&self) -> f64 {
        self.lcg.modulus as f64 * share(&self.guesses)
    }

    pub(super) fn are_enough(&self) -> bool {
        self.is_full || self.states() <= FEW_STATES.max(32.0 * self.guesses.len() as f64)
    }

    fn has_room_for(&self, ways: &[Guess]) -> bool {
        self.guesses.len() * ways.len() <= MOST_GUESSES
            && most_picks(&self.guesses) + most_picks(ways) <= MOST_INTERVALS
    }

    /// The next draws went one of these ways.
    pub(super) fn add(&mut self, ways: &[Guess]) {
        self.add_after(|_| ways.to_vec());
    }

    /// The ways in which the next draws went depend on the piece that a guess ends with.
    pub(super) fn add_after(&mut self, ways: impl Fn(Option<Piece>) -> Vec<Guess>) {
        let mut joined = Vec::new();
        for guess in &self.guesses {
            for way in ways(guess.last) {
                let later = way
                    .picks
                    .iter()
                    .map(|&pick| KnownDraw { draw: guess.draws + pick.draw, ..pick });
                let picks = guess.picks.iter().copied().chain(later).collect();
                joined.push(Guess { picks, draws: guess.draws + way.draws, last: way.last });
            }
        }
        self.is_full |= joined.len() > MOST_GUESSES || most_picks(&joined) > MOST_INTERVALS;
        if !self.is_full {
            self.guesses = joined;
        }
    }

    /// The next bag began as one of `bags`. It takes `draws` in all, and its shuffle begins at
    /// `first_draw`. As many of the shuffle's picks are used as pay for themselves.
    pub(super) fn add_bag(&mut self, mut bags: Vec<Shuffling>, first_draw: usize, draws: usize) {
        let size = bags[0].bag.len();
        let is_unknown = bags[0].wanted.iter().all(Option::is_none);
        bags.retain(|bag| bag.can_fit(size));
        let mut best = (0.0, vec![Guess::new(Vec::new(), draws)]);
        for (draw, place) in (first_draw..).zip((1..size).rev()) {
            if is_unknown || bags.len() > MOST_GUESSES {
                break;
            }
            bags = bags.iter().flat_map(|bag| bag.settle(place, draw)).collect();
            let mut ways: Vec<Guess> =
                bags.iter().map(|bag| Guess::new(bag.picks.clone(), draws)).collect();
            ways.sort_unstable();
            ways.dedup();
            let gain = -share(&ways).log2() - BITS_A_PICK_COSTS * most_picks(&ways) as f64;
            if gain > best.0 && self.has_room_for(&ways) {
                best = (gain, ways);
                if self.states() * share(&best.1) <= FEW_STATES {
                    break;
                }
            }
        }
        self.add(&best.1);
    }

    /// The states, before the first draw, for which a guess holds. Guesses exclude each other, so
    /// each comes once. The caller still has to deal them.
    pub(super) fn scan(self) -> SeedScan<u64> {
        // Guesses that differ only in their faces share a lattice.
        let mut shapes: BTreeMap<Vec<(usize, usize)>, Vec<Vec<Interval>>> = BTreeMap::new();
        for guess in &self.guesses {
            let any = [KnownDraw { draw: 0, sides: 1, face: 0 }];
            let picks = if guess.picks.is_empty() { &any } else { &guess.picks[..] };
            let shape = picks.iter().map(|pick| (pick.draw, pick.sides)).collect();
            let intervals = picks.iter().map(|pick| self.interval(pick, picks[0].draw)).collect();
            shapes.entry(shape).or_default().push(intervals);
        }
        let (lcg, states, shapes) = (self.lcg, self.states(), Vec::from_iter(shapes));
        let slices = (states / shapes.len().max(1) as f64 / STATES_A_UNIT).ceil().max(1.0) as u64;
        SeedScan::new(shapes.len() as u64 * slices, states <= QUICK_STATES, move |unit, found| {
            let (shape, mut boxes) = shapes[(unit / slices) as usize].clone();
            for first in boxes.iter_mut().map(|intervals| &mut intervals[0]) {
                let (low, width) = (first.low, first.high + 1 - first.low);
                let edge = |slice: u64| low + width * slice as i64 / slices as i64;
                (first.low, first.high) = (edge(unit % slices), edge(unit % slices + 1) - 1);
            }
            lattice::solve(lcg.modulus as i64, &boxes, &mut |state| {
                found(lcg.rewind(state as u64, shape[0].0 + 1));
            });
        })
    }

    /// What a pick says about the state that the draw `first` left.
    fn interval(&self, pick: &KnownDraw, first: usize) -> Interval {
        let (multiplier, increment) = self.lcg.jump(pick.draw - first);
        let edge =
            |face: usize| (self.lcg.edge)(face as u64, pick.sides as u64) as i64 - increment as i64;
        Interval {
            multiplier: multiplier as i64,
            low: edge(pick.face),
            high: edge(pick.face + 1) - 1,
        }
    }
}
