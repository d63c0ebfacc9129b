//! Weights on numbered states, and keeping them few.

use crate::forward::{Distribution, Weight};

/// A state's weight if the game was entered at its start, in its opening, or in the long run.
#[derive(Clone, Copy, Default)]
pub(super) struct ByEntry(pub(super) [f64; 3]);

impl ByEntry {
    #[inline]
    pub(super) fn total(self) -> f64 {
        self.0[0] + self.0[1] + self.0[2]
    }
}

impl Weight for ByEntry {
    #[inline]
    fn times(self, chance: f64) -> Self {
        Self(self.0.map(|weight| weight * chance))
    }
}

impl std::ops::AddAssign for ByEntry {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|entry| self.0[entry] + other.0[entry]);
    }
}

/// A distribution that is being added up. That is most of a filter's work, so it does not hash.
#[derive(Default)]
pub(super) struct Beam<W> {
    weights: Vec<(u32, W)>,
    /// By state, its index in `weights` plus one, or 0.
    slots: Vec<u32>,
}

impl<W: std::ops::AddAssign> Distribution<u32, W> for Beam<W> {
    #[inline]
    fn add(&mut self, state: u32, weight: W) -> usize {
        if self.slots.len() <= state as usize {
            self.slots.resize(2 * state as usize + 1, 0);
        }
        let slot = &mut self.slots[state as usize];
        if *slot == 0 {
            self.weights.push((state, weight));
            *slot = self.weights.len() as u32;
        } else {
            self.weights[*slot as usize - 1].1 += weight;
        }
        *slot as usize - 1
    }
}

impl<W> Beam<W> {
    /// Moves the weights into `finished`, and is empty again.
    #[inline]
    pub(super) fn finish(&mut self, finished: &mut Vec<(u32, W)>) {
        self.weights.iter().for_each(|&(state, _)| self.slots[state as usize] = 0);
        std::mem::swap(&mut self.weights, finished);
        self.weights.clear();
    }
}

/// Russian roulette, with evenly spaced turns. It keeps what is light only now and then, and makes
/// it heavier to match, so that sums stay unbiased.
pub(super) struct Roulette {
    /// What is lighter is at risk, and weighs this much if it is kept.
    pub(super) floor: f64,
    /// From 0 to 1.
    pub(super) turn: f64,
}

impl Roulette {
    /// The floor at which about `width` of these weights are kept (Fearnhead and Clifford, 2003).
    pub(super) fn floor_for(weights: &[(u32, ByEntry)], total: f64, width: usize) -> f64 {
        (0..4).fold(total / width as f64, |floor, _| {
            let (mut heavy, mut light) = (0, 0.0);
            for weight in weights.iter().map(|(_, weight)| weight.total()) {
                heavy += usize::from(weight >= floor);
                light += if weight < floor { weight } else { 0.0 };
            }
            light / width.saturating_sub(heavy).max(1) as f64
        })
    }

    /// What to multiply this weight by. 0 drops it.
    #[inline]
    pub(super) fn spin(&mut self, weight: f64) -> f64 {
        if weight >= self.floor {
            return 1.0;
        }
        self.turn += weight / self.floor;
        if self.turn < 1.0 {
            return 0.0;
        }
        self.turn -= 1.0;
        self.floor / weight
    }
}
