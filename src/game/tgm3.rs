//! Tetris The Grand Master 3: the history rule, drawing from a pool that favours overdue pieces.

use super::tgm::{LastFour, PIECES, TgmGenerator};
use super::{Deal, TgmVersion};
use crate::piece::{Piece, mask};

pub(crate) const ROUNDS: usize = 6;
pub(crate) const SLOTS: usize = 35;

/// Five of each piece, in the order of their ids.
const FULL_POOL: [Piece; SLOTS] = {
    let mut pool = [Piece::I; SLOTS];
    let mut slot = 0;
    while slot < SLOTS {
        pool[slot] = PIECES[slot / 5];
        slot += 1;
    }
    pool
};

/// Tetris The Grand Master 3: Terror-Instinct (2005), its bug included: the catalog's `tgm3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tgm3 {
    generator: TgmGenerator,
    recent: LastFour,
    pool: [Piece; SLOTS],
    /// The piece that has waited longest comes first.
    waiting: [Piece; 7],
    /// The mask of the pieces dealt from the pool so far.
    seen: u32,
    opening: bool,
}

impl Tgm3 {
    /// Begins a game with this value in the generator. Only its low 25 bits matter.
    pub const fn new(seed: u32) -> Self {
        Self {
            generator: TgmGenerator(seed),
            recent: TgmVersion::Tgm2.history(),
            pool: FULL_POOL,
            waiting: PIECES,
            seen: 0,
            opening: true,
        }
    }
}

impl Deal for Tgm3 {
    #[inline]
    fn deal(&mut self) -> Piece {
        if core::mem::take(&mut self.opening) {
            return self.recent.push(self.generator.opener());
        }
        let overdue = self.waiting[0];
        let (mut slot, mut was_refused) = (0, false);
        for _ in 0..ROUNDS {
            slot = self.generator.draw() % SLOTS;
            if !self.recent.holds(self.pool[slot]) {
                break;
            }
            self.pool[slot] = overdue;
            was_refused = true;
            slot = self.generator.draw() % SLOTS;
        }
        let piece = self.pool[slot];
        let mut has_passed = false;
        for place in 0..6 {
            has_passed |= self.waiting[place] == piece;
            self.waiting[place] = self.waiting[place + usize::from(has_passed)];
        }
        self.waiting[6] = piece;
        self.seen |= piece.bit();
        // The bug: in this one case the piece just dealt stays in the pool.
        if !(piece == overdue && was_refused && self.seen == const { mask(&PIECES) }) {
            self.pool[slot] = self.waiting[0];
        }
        self.recent.push(piece)
    }
}

iterate_tetrominoes!(Tgm3);

#[cfg(feature = "analysis")]
pub(crate) struct TerrorInstinct;

#[cfg(feature = "analysis")]
impl super::Game for TerrorInstinct {
    type Dealer = Tgm3;

    fn seeds(&self) -> super::Seeds {
        super::tgm::SEEDS
    }

    #[inline]
    fn start(&self, seed: u64) -> Tgm3 {
        Tgm3::new(seed as u32)
    }
}
