//! Jstris: the Alea generator, seeded with text.

use super::Deal;
use super::shuffle::Pick;
use crate::piece::{Piece, order};

pub(crate) const PIECES: [Piece; 7] = order(b"IOTLJSZ");
pub(crate) const TWO_TO_32: f64 = 4_294_967_296.0;

/// Jstris's randomizers, in the order of a replay's `rnd`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JstrisRandomizer {
    /// The 7-bag: `jstris`.
    Bag7,
    /// The 14-bag: `jstris-14`.
    Bag14,
    /// Memoryless, despite its name: `jstris-classic`.
    Classic,
    /// One piece for ever: `jstris-one-block`.
    OneBlock,
    /// Two pieces in turn: `jstris-two-block`.
    TwoBlock,
    /// One 7-bag, looped: `jstris-one-7bag`.
    OneBag7,
    /// One 14-bag, looped: `jstris-one-14bag`.
    OneBag14,
    /// An imitation of Cultris II: `jstris-c2sim`.
    C2Sim,
    /// A 7-bag whose pieces come 1 to 7 times each: `jstris-repeat`.
    Repeat,
}

/// Alea's hash takes in one UTF-16 unit. Its state has a fraction and can pass 2^32; both matter.
#[inline(always)]
pub(crate) fn mash(state: f64, unit: f64, floor: impl Fn(f64) -> f64) -> f64 {
    let scaled = 0.025_196_032_824_169_38 * (state + unit);
    let mixed = (scaled - floor(scaled)) * floor(scaled);
    floor(mixed) + (mixed - floor(mixed)) * TWO_TO_32
}

#[derive(Clone, Copy)]
pub(crate) struct Hash(pub(crate) f64);

impl Hash {
    /// The state before the seed, and the three words that hashing a space gave on the way.
    pub(crate) fn primed() -> (Self, [u32; 3]) {
        Self(4_022_871_197.0).after_thrice(" ")
    }

    fn after_thrice(mut self, text: &str) -> (Self, [u32; 3]) {
        let words = [(); 3].map(|()| {
            self = self.after(text);
            self.word()
        });
        (self, words)
    }

    #[inline]
    pub(crate) fn after(self, text: &str) -> Self {
        // `core` has no `floor`, and nothing here is negative.
        let floor = |value: f64| value as i64 as f64;
        Self(text.encode_utf16().fold(self.0, |state, unit| mash(state, unit.into(), floor)))
    }

    #[inline]
    pub(crate) fn word(self) -> u32 {
        self.0 as i64 as u32
    }
}

/// Every randomizer's first piece, which only the generator's first word decides.
#[cfg(feature = "analysis")]
#[inline]
pub(crate) fn first_piece(word: u32) -> Piece {
    PIECES[Alea { words: [word, 0, 0], carry: 1 }.pick(7)]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Alea {
    words: [u32; 3],
    carry: u32,
}

impl Alea {
    #[inline]
    fn word(&mut self) -> u32 {
        let sum = 2_091_639 * u64::from(self.words[0]) + u64::from(self.carry);
        self.words = [self.words[1], self.words[2], sum as u32];
        self.carry = (sum >> 32) as u32;
        sum as u32
    }

    /// One of the six indices other than `last`.
    fn other_than(&mut self, last: usize) -> usize {
        let index = self.pick(6);
        index + usize::from(index >= last)
    }
}

impl Pick for Alea {
    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }
}

/// Jstris, from the `seed` and `rnd` that a replay holds.
///
/// The game throws away seeds that open badly and stores the one it kept, so any is dealt as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jstris {
    kind: JstrisRandomizer,
    generator: Alea,
    /// The generator at the start, which the looping randomizers go back to.
    first: Alea,
    /// Bit i stands for the bag's entry i.
    left: u16,
    /// The indices of the last piece and the one before it.
    recent: [Option<usize>; 2],
    repeats_left: usize,
}

impl Jstris {
    /// Begins a game. Case matters in the seed, and it may be empty.
    pub fn new(randomizer: JstrisRandomizer, seed: &str) -> Self {
        let (hash, primed) = Hash::primed();
        let (_, hashed) = hash.after_thrice(seed);
        Self::from_words(randomizer, core::array::from_fn(|i| primed[i].wrapping_sub(hashed[i])))
    }

    #[inline]
    pub(crate) fn from_words(kind: JstrisRandomizer, words: [u32; 3]) -> Self {
        let generator = Alea { words, carry: 1 };
        Self { kind, generator, first: generator, left: 0, recent: [None; 2], repeats_left: 0 }
    }

    #[inline]
    fn draw_from_bag(&mut self, copies: u32, loops: bool) -> usize {
        if self.left == 0 {
            self.left = (1 << (7 * copies)) - 1;
            if loops {
                self.generator = self.first;
            }
        }
        let position = self.generator.pick(self.left.count_ones() as usize);
        let entry = (0..position).fold(self.left, |left, _| left & (left - 1)).trailing_zeros();
        self.left ^= 1 << entry;
        (entry / copies) as usize
    }

    fn pick_like_cultris(&mut self, last: usize, before: Option<usize>) -> usize {
        let fraction = f64::from(self.generator.word()) / TWO_TO_32;
        match before.filter(|&before| before != last) {
            None if fraction <= 0.028_105 => last,
            None => self.generator.other_than(last),
            Some(_) if fraction <= 0.027_055 => last,
            Some(before) if fraction >= 0.882_639 => before,
            Some(before) => self.pick_until_not(before, |alea| alea.other_than(last)),
        }
    }

    fn pick_until_not(&mut self, refused: usize, pick: impl Fn(&mut Alea) -> usize) -> usize {
        loop {
            let index = pick(&mut self.generator);
            if index != refused {
                return index;
            }
        }
    }
}

impl Deal for Jstris {
    #[inline]
    fn deal(&mut self) -> Piece {
        use JstrisRandomizer::*;
        let index = match (self.kind, self.recent) {
            (Bag7 | OneBag7, _) => self.draw_from_bag(1, self.kind == OneBag7),
            (Bag14 | OneBag14, _) => self.draw_from_bag(2, self.kind == OneBag14),
            (Repeat, [Some(last), _]) if self.repeats_left > 0 => {
                self.repeats_left -= 1;
                last
            }
            (Repeat, _) => {
                let index = self.draw_from_bag(1, false);
                self.repeats_left = self.generator.pick(7);
                index
            }
            (Classic, _) | (_, [None, _]) => self.generator.pick(7),
            (OneBlock, [Some(last), _]) => last,
            (TwoBlock, [Some(last), None]) => self.pick_until_not(last, |alea| alea.pick(7)),
            (TwoBlock, [_, Some(before)]) => before,
            (C2Sim, [Some(last), before]) => self.pick_like_cultris(last, before),
        };
        self.recent = [Some(index), self.recent[0]];
        PIECES[index]
    }
}

iterate_tetrominoes!(Jstris);

#[cfg(feature = "analysis")]
impl super::Game for JstrisRandomizer {
    type Dealer = Jstris;

    // All but about 1 in 40 of the game's own seeds have at most six characters.
    fn seeds(&self) -> super::Seeds {
        super::Seeds::new(super::SeedFormat::Text, 0, super::SeedText::last_of_length(6))
    }

    fn start(&self, seed: u64) -> Jstris {
        Jstris::new(*self, super::SeedText::new(seed).as_str())
    }

    fn start_text(&self, seed: &str) -> Option<Jstris> {
        Some(Jstris::new(*self, seed))
    }
}
