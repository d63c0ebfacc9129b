//! NullpoMino's randomizer classes, all on Java's generator.
//!
//! The game deals 1,400 pieces in advance and loops them. This is the stream without that loop.

use super::shuffle::Pick;
use super::tgm::{LastFour, OPENERS};
use super::{Deal, Game, SeedFormat, Seeds};
use crate::piece::{Piece, order};

pub(crate) const PIECES: [Piece; 7] = order(b"ILOZTJS");
pub(crate) const MULTIPLIER: u64 = 0x5_DEEC_E66D;
pub(crate) const INCREMENT: u64 = 11;
pub(crate) const STATE_MASK: u64 = (1 << 48) - 1;
/// The entry of a bag that stands for its extra piece.
const EXTRA: u8 = 7;

/// `java.util.Random`.
#[derive(Clone)]
struct Java(u64);

impl Pick for Java {
    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        let count = count as u32;
        loop {
            self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
            let bits = (self.0 >> 17) as u32;
            if count.is_power_of_two() {
                return ((u64::from(bits) * u64::from(count)) >> 31) as usize;
            }
            if bits - bits % count + (count - 1) < 1 << 31 {
                return (bits % count) as usize;
            }
        }
    }
}

/// One of the game's classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Memoryless,
    /// `dealt` pieces of each shuffle of `size` are used.
    Bag {
        size: usize,
        dealt: usize,
    },
    BagNoSzo,
    BagBonus,
    BagBonusBag,
    /// The history is written newest first.
    History {
        tries: usize,
        start: [Piece; 4],
    },
    StrictHistory,
    Nintendo,
    GameBoy,
    Linear,
    Quadratic,
    Exponential,
}

#[derive(Clone)]
pub(crate) struct Nullpomino {
    class: Class,
    java: Java,
    /// Indices into `PIECES`. Each shuffle starts from the order that the last one left.
    bag: [u8; 63],
    place: usize,
    extras: [u8; 7],
    extra: u8,
    bags: usize,
    recent: LastFour,
    previous: Option<usize>,
    /// For each index, how long ago its piece came.
    distances: [usize; 7],
    opening: bool,
}

impl Nullpomino {
    #[inline]
    fn new(class: Class, seed: u64) -> Self {
        let mut java = Java((seed ^ MULTIPLIER) & STATE_MASK);
        let mut bag = std::array::from_fn(|entry| (entry % 7) as u8);
        if matches!(class, Class::BagBonus | Class::BagBonusBag) {
            bag[7] = EXTRA;
        }
        let recent = match class {
            Class::History { start, .. } => start,
            _ => const { order(b"SZOO") },
        };
        Self {
            class,
            previous: (class == Class::GameBoy).then(|| java.pick(7)),
            java,
            bag,
            place: 0,
            extras: [0, 1, 2, 3, 4, 5, 6],
            extra: 0,
            bags: 0,
            recent: LastFour(recent),
            distances: [3, 3, 0, 0, 3, 3, 0],
            opening: true,
        }
    }

    fn draw_from_bag(&mut self, size: usize, dealt: usize) -> Piece {
        if self.place == 0 {
            self.choose_extra();
            self.java.shuffle(&mut self.bag[..size]);
            let must_open_well = self.opening && self.class == Class::BagNoSzo;
            while must_open_well && PIECES[usize::from(self.bag[0])].bit() & OPENERS == 0 {
                self.java.shuffle(&mut self.bag[..size]);
            }
        }
        let entry = self.bag[self.place];
        self.place = if self.place + 1 == dealt { 0 } else { self.place + 1 };
        PIECES[usize::from(if entry == EXTRA { self.extra } else { entry })]
    }

    fn choose_extra(&mut self) {
        if self.class == Class::BagBonus {
            self.extra = self.java.pick(7) as u8;
        } else if self.class == Class::BagBonusBag {
            if self.bags == 0 {
                self.java.shuffle(&mut self.extras);
            }
            self.extra = self.extras[self.bags];
            self.bags = (self.bags + 1) % 7;
        }
    }

    fn avoid_history(&mut self, tries: usize) -> Piece {
        for attempt in 1.. {
            let piece = PIECES[self.java.pick(7)];
            let stands = match self.opening {
                true => piece.bit() & OPENERS != 0,
                false => attempt == tries || !self.recent.holds(piece),
            };
            if stands {
                return self.recent.push(piece);
            }
        }
        unreachable!("the attempts never end")
    }

    fn pick_weighted(&mut self, weights: [usize; 7]) -> usize {
        let position = self.java.pick(weights.iter().sum());
        crate::dice::index_at(weights.map(|weight| weight as u64), position as u64)
    }

    fn pick_by_distance(&mut self, weight: fn(usize) -> usize) -> Piece {
        const O: usize = 2;
        let index = self.pick_weighted(self.distances.map(weight));
        self.distances[index] = 0;
        self.distances = self.distances.map(|distance| distance + 1);
        if self.opening {
            self.distances[O] = 3;
        }
        PIECES[index]
    }
}

impl Deal for Nullpomino {
    #[inline]
    fn deal(&mut self) -> Piece {
        let piece = match self.class {
            Class::Memoryless => PIECES[self.java.pick(7)],
            Class::Bag { size, dealt } => self.draw_from_bag(size, dealt),
            Class::BagNoSzo => self.draw_from_bag(7, 7),
            Class::BagBonus | Class::BagBonusBag => self.draw_from_bag(8, 8),
            Class::History { tries, .. } => self.avoid_history(tries),
            Class::StrictHistory => {
                let index =
                    self.pick_weighted(PIECES.map(|piece| (!self.recent.holds(piece)).into()));
                self.recent.push(PIECES[index])
            }
            Class::Nintendo => PIECES[self.java.pick_rerolling(&mut self.previous)],
            Class::GameBoy => {
                let moved = self.previous.unwrap_or(0) + 1 + self.java.pick(39) / 5;
                PIECES[*self.previous.insert(moved % 7)]
            }
            Class::Linear => self.pick_by_distance(|distance| distance),
            Class::Quadratic => self.pick_by_distance(|distance| distance * distance),
            Class::Exponential => self.pick_by_distance(|distance| (1 << distance.min(26)) / 2),
        };
        self.opening = false;
        piece
    }
}

impl Game for Class {
    type Dealer = Nullpomino;

    fn seeds(&self) -> Seeds {
        Seeds::new(SeedFormat::Signed(63), 0, STATE_MASK)
    }

    #[inline]
    fn start(&self, seed: u64) -> Nullpomino {
        Nullpomino::new(*self, seed)
    }
}
