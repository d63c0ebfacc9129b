//! The NES pick with a fixed number of steps between picks: TetrisGYM and the 1990 championships.

use super::{Deal, Nes};
use crate::piece::Piece;

/// The releases of TetrisGYM that deal differently from one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GymVersion {
    /// Version 3: `nes-gym-v3`.
    V3,
    /// Versions 3.1 and 4: `nes-gym-v4`.
    V4,
    /// Version 4.2 and later, as played in tournaments: `nes-gym`.
    V5,
}

impl GymVersion {
    /// The generator's steps before each pick, which the seed's fifth digit sets.
    pub(crate) const fn stride(self, digit: u32) -> u32 {
        match (self, digit) {
            (Self::V3, _) | (Self::V4, 0) => 1,
            (Self::V5, 0) => 16 + 3,
            _ => digit + 3,
        }
    }
}

/// NES Tetris with set pieces, on which the player's timing has no effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NesGym {
    pub(crate) nes: Nes,
    pub(crate) stride: u32,
    /// Whether the retail game's extra step between the first two picks is still to come.
    opening_step: bool,
}

impl NesGym {
    /// A TetrisGYM seed, such as `0x123456`. Bits above the six hex digits are ignored.
    pub const fn new(version: GymVersion, seed: u32) -> Self {
        let nes = Nes::new((seed >> 8) as u16).with_counter(seed as u8);
        Self::resume(nes, version.stride(seed >> 4 & 0xF))
    }

    /// Nintendo World Championships 1990, from the byte that shuffles it: `nes-nwc`.
    pub fn championships(shuffle: u8) -> Self {
        let mut nes = Nes::default();
        nes.register.advance(if shuffle == 0 { 256 } else { shuffle.into() });
        Self::championships_from(nes)
    }

    pub(crate) const fn championships_from(nes: Nes) -> Self {
        Self { nes, stride: 1, opening_step: true }
    }

    pub(crate) const fn resume(nes: Nes, stride: u32) -> Self {
        Self { nes, stride, opening_step: false }
    }
}

impl Deal for NesGym {
    #[inline]
    fn deal(&mut self) -> Piece {
        let piece = self.nes.pick_after(self.stride);
        self.nes.register.advance(core::mem::take(&mut self.opening_step).into());
        piece
    }
}

iterate_tetrominoes!(NesGym);

#[cfg(feature = "analysis")]
pub(crate) struct Championships;

#[cfg(feature = "analysis")]
impl super::Game for Championships {
    type Dealer = NesGym;

    fn seeds(&self) -> super::Seeds {
        super::Seeds::hex(2)
    }

    fn start(&self, seed: u64) -> NesGym {
        NesGym::championships(seed as u8)
    }
}
