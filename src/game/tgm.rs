//! Tetris The Grand Master 1 and 2: a history of four, and a wasted draw after each refusal.

use super::Deal;
use crate::piece::{Piece, order};
pub(crate) use crate::rule::history::TGM_OPENERS as OPENERS;

/// The games' piece ids.
pub(crate) const PIECES: [Piece; 7] = order(b"IZSJLOT");

/// The series' generator: the C standard's example, read from bit 10 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TgmGenerator(pub(crate) u32);

impl TgmGenerator {
    pub(crate) const MULTIPLIER: u32 = 1_103_515_245;
    pub(crate) const INCREMENT: u32 = 12_345;

    #[inline]
    pub(crate) fn draw(&mut self) -> usize {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        (self.0 >> 10 & 0x7FFF) as usize
    }

    #[inline]
    pub(crate) fn piece(&mut self) -> Piece {
        PIECES[self.draw() % 7]
    }

    /// A game's first piece, which is never S, Z or O.
    #[inline]
    pub(super) fn opener(&mut self) -> Piece {
        loop {
            let piece = self.piece();
            if piece.bit() & OPENERS != 0 {
                return piece;
            }
        }
    }
}

/// The last four pieces, newest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LastFour(pub(crate) [Piece; 4]);

impl LastFour {
    #[inline]
    pub(crate) fn holds(&self, piece: Piece) -> bool {
        self.0.iter().fold(false, |held, &recent| held | (recent == piece))
    }

    #[inline]
    pub(crate) fn push(&mut self, piece: Piece) -> Piece {
        self.0 = [piece, self.0[0], self.0[1], self.0[2]];
        piece
    }
}

/// The games that [`Tgm`] deals. The third is [`Tgm3`](super::Tgm3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TgmVersion {
    /// Tetris The Grand Master (1998): `tgm1`.
    Tgm1,
    /// Tetris The Absolute The Grand Master 2 and its Plus (2000): `tgm2`.
    Tgm2,
    /// The attract demo of TGM2, which tries once more: `tgm2-demo`.
    Tgm2Demo,
}

impl TgmVersion {
    /// The draws that are tested against the history.
    pub(crate) const fn rounds(self) -> usize {
        match self {
            Self::Tgm1 => 3,
            Self::Tgm2 => 5,
            Self::Tgm2Demo => 6,
        }
    }

    pub(crate) const fn history(self) -> LastFour {
        LastFour(match self {
            Self::Tgm1 => const { order(b"ZZZZ") },
            Self::Tgm2 | Self::Tgm2Demo => const { order(b"ZSSZ") },
        })
    }
}

/// Tetris The Grand Master 1 or 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tgm {
    pub(crate) generator: TgmGenerator,
    pub(crate) recent: LastFour,
    pub(crate) rounds: usize,
    pub(crate) opening: bool,
}

impl Tgm {
    /// Begins a game with this value in the generator. Only its low 25 bits matter.
    pub const fn new(version: TgmVersion, seed: u32) -> Self {
        let (recent, rounds) = (version.history(), version.rounds());
        Self { generator: TgmGenerator(seed), recent, rounds, opening: true }
    }
}

impl Deal for Tgm {
    #[inline]
    fn deal(&mut self) -> Piece {
        if core::mem::take(&mut self.opening) {
            return self.recent.push(self.generator.opener());
        }
        let mut piece = Piece::default();
        for _ in 0..self.rounds {
            piece = self.generator.piece();
            if !self.recent.holds(piece) {
                break;
            }
            // This draw is never tested: it stands after the last round, and is lost after others.
            piece = self.generator.piece();
        }
        self.recent.push(piece)
    }
}

iterate_tetrominoes!(Tgm);

#[cfg(feature = "analysis")]
pub(crate) const SEEDS: super::Seeds = super::Seeds::hex(8).ignoring(0xFE00_0000);

#[cfg(feature = "analysis")]
impl super::Game for TgmVersion {
    type Dealer = Tgm;

    fn seeds(&self) -> super::Seeds {
        SEEDS
    }

    #[inline]
    fn start(&self, seed: u64) -> Tgm {
        Tgm::new(*self, seed as u32)
    }

    fn states_as_seeds(&self) -> super::StatesAsSeeds {
        super::StatesAsSeeds::Many
    }
}
