//! The seeds that a search tries, and their order. **A shuffled order can never change**: people
//! publish its seed so that others can check a draw.

use std::ops::Range;

use super::options::SearchOptions;
use crate::error::{Error, Result};
use crate::game::Notation;
use crate::randomizer::Randomizer;
use crate::seed::Space;

/// Unless it is given a range, a search tries no more sets of twins than these.
const MOST_SETS: u64 = 1 << 32;
const ROUNDS: u64 = 8;

pub(super) struct Order {
    whole: Space,
    /// A range holds each seed on its own, whether it has twins or not.
    range: Option<Space>,
    shuffle: Option<Shuffle>,
    /// The places in the order that this shard tries.
    pub(super) places: Range<u64>,
}

impl Order {
    pub(super) fn new(randomizer: &Randomizer, options: &SearchOptions) -> Result<Self> {
        let whole = Space::whole(randomizer.seeds());
        let range = options
            .range
            .as_deref()
            .map(|text| Space::range(whole.notation(), text))
            .transpose()?;
        let sets = range.unwrap_or(whole).sets();
        let tried = if range.is_some() { sets } else { sets.min(MOST_SETS) };
        if options.all && tried < sets {
            return Err(Error::new(format!(
                "{} has too many seeds to count them all; give a range, as in --range 0..999999",
                randomizer.id()
            )));
        }
        let shuffle = options.random_order.as_deref().map(|seed| Shuffle::new(seed, sets));
        Ok(Self { whole, range, shuffle, places: options.shard.of(tried) })
    }

    /// Whether the game has more seeds than all shards together try.
    pub(super) fn is_cut_short(&self) -> bool {
        self.range.is_none() && self.whole.sets() > MOST_SETS
    }

    /// The most characters that a seed's text takes.
    pub(super) fn seed_width(&self) -> usize {
        let space = self.range.unwrap_or(self.whole);
        let last = if self.shuffle.is_some() { space.sets() } else { self.places.end.max(1) } - 1;
        let width = |set| space.notation().write(space.seed(set)).len();
        width(0).max(width(last))
    }

    #[inline]
    pub(super) fn seeds(&self, places: Range<u64>) -> impl Iterator<Item = u64> {
        let space = self.range.unwrap_or(self.whole);
        places.map(move |place| {
            space.seed(self.shuffle.as_ref().map_or(place, |order| order.at(place)))
        })
    }

    /// How many seeds this one stands for: its twins, or none if a lower twin stands for it.
    #[inline]
    pub(super) fn weight(&self, seed: u64) -> u64 {
        // Nobody can type the empty text as a seed.
        if seed == 0 && self.whole.notation() == Notation::Text {
            return 0;
        }
        let Some(range) = self.range else { return self.whole.twin_count(seed) };
        let is_in_range = |twin: &u64| range.leads_a_set(*twin);
        let mut twins = self.whole.twins(seed).skip_while(|twin| !is_in_range(twin));
        if twins.next() == Some(seed) {
            1 + twins.take_while(is_in_range).count() as u64
        } else {
            0
        }
    }
}

/// A permutation of the numbers below `count` that needs no memory: a Feistel network.
struct Shuffle {
    key: u64,
    count: u64,
    half_bits: u32,
}

impl Shuffle {
    fn new(seed: &str, count: u64) -> Self {
        let key = seed.bytes().fold(0, |key, byte| mix(key ^ u64::from(byte)));
        // A network of very few bits reaches some orders more often than others.
        let bits = (u64::BITS - (count - 1).leading_zeros()).max(8);
        Self { key, count, half_bits: bits.div_ceil(2) }
    }

    #[inline]
    fn at(&self, mut place: u64) -> u64 {
        let half = (1 << self.half_bits) - 1;
        // The network permutes a power of four, so go on until it gives a number in the range.
        loop {
            let (mut high, mut low) = (place >> self.half_bits, place & half);
            for round in 0..ROUNDS {
                (high, low) = (low, high ^ mix(self.key ^ (round << 32 | low)) & half);
            }
            place = high << self.half_bits | low;
            if place < self.count {
                return place;
            }
        }
    }
}

/// One step of SplitMix64.
#[inline]
pub(super) fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_holds_every_number_once() {
        for count in [1, 2, 255, 256, 257, 32_769] {
            let shuffle = Shuffle::new("finals", count);
            let mut numbers: Vec<u64> = (0..count).map(|place| shuffle.at(place)).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(0..count));
        }
    }

    #[test]
    fn every_pair_is_as_likely_to_be_drawn_first() {
        let mut drawn = [0.0f64; 25];
        for seed in 0..10_000 {
            let shuffle = Shuffle::new(&seed.to_string(), 5);
            drawn[(5 * shuffle.at(0) + shuffle.at(1)) as usize] += 1.0;
        }
        let pairs = drawn.iter().enumerate().filter(|(pair, _)| pair % 6 != 0);
        let chi_squared: f64 = pairs.map(|(_, count)| (count - 500.0).powi(2) / 500.0).sum();
        // With 19 degrees of freedom, chance goes past this once in a thousand times.
        assert!(chi_squared < 43.8, "{chi_squared}");
    }
}
