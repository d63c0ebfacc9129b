//! Sega's arcade games: one multiplication a piece, and no memory of earlier pieces.

use super::Deal;
use crate::piece::{Piece, order};

const PIECES: [Piece; 7] = order(b"IZSOTLJ");
/// The games multiply by 41, and add the low half to the high half.
pub(crate) const MULTIPLIER: u32 = 41 * 65_537;
/// Tetris and Flash Point deal this many pieces in advance, and loop them.
pub(crate) const LAP: u16 = 1000;

/// The games that [`Sega`] deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SegaGame {
    /// Tetris on System 16 (1988): `sega`.
    Tetris,
    /// Flash Point (1989): `flash-point`.
    FlashPoint,
    /// Bloxeed (1989): `bloxeed`.
    Bloxeed,
}

impl SegaGame {
    /// The state that the first piece is stepped from. No step ever leads to one that needs mending.
    pub(crate) const fn first_state(self, seed: u32) -> u32 {
        match self {
            Self::Tetris if seed == 0 => 0x2A6D_365A,
            Self::FlashPoint if seed as u16 == 0 => seed ^ 0x2A6D_365B,
            Self::Tetris | Self::FlashPoint => seed,
            Self::Bloxeed => seed & 0xFFFF_0000 | seed.wrapping_mul(MULTIPLIER) >> 16,
        }
    }

    /// The piece that a step's result stands for.
    #[inline]
    pub(crate) const fn piece(self, result: u32) -> Piece {
        match (self, result % 128) {
            (Self::Bloxeed, 113 | 114 | 120 | 121 | 127) => Piece::I,
            (Self::Bloxeed, value) => PIECES[value as usize % 7],
            (_, value) => PIECES[value as usize % 64 % 7],
        }
    }
}

/// Sega's Tetris, Flash Point or Bloxeed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sega {
    game: SegaGame,
    first_state: u32,
    state: u32,
    dealt: u16,
}

impl Sega {
    /// Begins a game with this value in the machine's generator.
    ///
    /// The power-on pattern is seed 0, or `0x2A6D365B` in Bloxeed.
    pub const fn new(game: SegaGame, seed: u32) -> Self {
        let state = game.first_state(seed);
        Self { game, first_state: state, state, dealt: 0 }
    }
}

impl Deal for Sega {
    #[inline]
    fn deal(&mut self) -> Piece {
        if self.dealt == LAP && self.game != SegaGame::Bloxeed {
            (self.state, self.dealt) = (self.first_state, 0);
        }
        self.dealt = self.dealt.wrapping_add(1);
        self.state = self.state.wrapping_mul(MULTIPLIER);
        self.game.piece(self.state >> 16)
    }
}

iterate_tetrominoes!(Sega);

#[cfg(feature = "analysis")]
impl super::Game for SegaGame {
    type Dealer = Sega;

    fn seeds(&self) -> super::Seeds {
        let seeds = super::Seeds::hex(8);
        match self {
            Self::Bloxeed => seeds,
            _ => super::Seeds { zero_is_special: *self == Self::Tetris, ..seeds }
                .ignoring(0xFFC0_0000),
        }
    }

    #[inline]
    fn start(&self, seed: u64) -> Sega {
        Sega::new(*self, seed as u32)
    }

    // Each low zero bit halves the period, and from 10 on it is at most 1,024.
    fn flaw(&self, seed: u64) -> Option<&'static str> {
        (self.first_state(seed as u32).trailing_zeros() >= 10)
            .then_some("its generator's low bits are all 0, so the pieces repeat early")
    }

    fn states_as_seeds(&self) -> super::StatesAsSeeds {
        super::StatesAsSeeds::All
    }
}
