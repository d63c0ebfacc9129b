//! Puyo Puyo Tetris: a 7-bag, shuffled from the first place up.

use super::Deal;
use crate::piece::{Piece, order};

pub(crate) const PIECES: [Piece; 7] = order(b"SZJLTOI");
pub(crate) const MULTIPLIER: u32 = 0x5D58_8B65;
pub(crate) const INCREMENT: u32 = 0x0026_9EC3;
/// The game steps its generator 1,973 times before it deals, which comes to this one step.
pub(crate) const WARM_UP: (u32, u32) = (0x37BA_5B55, 0x1B5A_06D7);

/// Puyo Puyo Tetris (2014), the first game, on PC: the catalog's `ppt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuyoPuyoTetris {
    state: u32,
    bag: [Piece; 7],
    place: usize,
}

impl PuyoPuyoTetris {
    /// Begins a game.
    pub const fn new(seed: u16) -> Self {
        Self::before_a_bag((seed as u32).wrapping_mul(WARM_UP.0).wrapping_add(WARM_UP.1))
    }

    pub(crate) const fn before_a_bag(state: u32) -> Self {
        Self { state, bag: PIECES, place: 0 }
    }
}

impl Deal for PuyoPuyoTetris {
    // Each exchange settles one place, so the shuffle can keep pace with the dealing.
    #[inline]
    fn deal(&mut self) -> Piece {
        if self.place == 7 {
            *self = Self::before_a_bag(self.state);
        }
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        let pick = ((self.state >> 16) as usize * (7 - self.place)) >> 16;
        self.bag.swap(self.place, self.place + pick);
        self.place += 1;
        self.bag[self.place - 1]
    }
}

iterate_tetrominoes!(PuyoPuyoTetris);

#[cfg(feature = "analysis")]
pub(crate) struct OnPc;

#[cfg(feature = "analysis")]
impl super::Game for OnPc {
    type Dealer = PuyoPuyoTetris;

    fn seeds(&self) -> super::Seeds {
        super::Seeds::hex(4)
    }

    #[inline]
    fn start(&self, seed: u64) -> PuyoPuyoTetris {
        PuyoPuyoTetris::new(seed as u16)
    }
}
