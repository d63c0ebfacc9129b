//! Tengen's Tetris on the NES: a shift register, and no memory of earlier pieces.

use super::Deal;
use crate::piece::{Piece, order};

/// The pieces for the values 1 to 7. A 0 is drawn again.
const PIECES: [Piece; 7] = order(b"ITOJLSZ");
const STEPS_PER_DRAW: u32 = 5;

/// Tengen Tetris (1989): the catalog's `tengen`. Each player gets the whole sequence of one seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tengen {
    register: u16,
}

impl Tengen {
    /// Begins a game with this value in the generator.
    pub const fn new(seed: u16) -> Self {
        Self { register: seed }
    }

    #[inline]
    fn step(&mut self) {
        let state = self.register;
        self.register = if state == 0 { 1 } else { state << 1 | (state >> 14 ^ state >> 6) & 1 };
    }
}

impl Deal for Tengen {
    #[inline]
    fn deal(&mut self) -> Piece {
        loop {
            (0..STEPS_PER_DRAW).for_each(|_| self.step());
            if let Some(index) = (self.register % 8).checked_sub(1) {
                return PIECES[usize::from(index)];
            }
        }
    }
}

iterate_tetrominoes!(Tengen);

#[cfg(feature = "analysis")]
pub(crate) struct Cartridge;

#[cfg(feature = "analysis")]
impl super::Game for Cartridge {
    type Dealer = Tengen;

    fn seeds(&self) -> super::Seeds {
        super::Seeds { zero_is_special: true, ..super::Seeds::hex(4).ignoring(0x8000) }
    }

    #[inline]
    fn start(&self, seed: u64) -> Tengen {
        Tengen::new(seed as u16)
    }

    fn states_as_seeds(&self) -> super::StatesAsSeeds {
        super::StatesAsSeeds::All
    }

    fn loops(&self) -> Option<super::Loops<Tengen>> {
        // Any state but 0 is on the generator's one cycle after a single step.
        let mut dealer = Tengen::new(1);
        dealer.deal();
        let length = super::steps_to_return(dealer.clone(), |dealer| _ = dealer.deal());
        let lap = crate::text::counted(length, "piece");
        let words = format!("every seed deals one loop of {lap}, each from its own place");
        Some(super::Loops { each: vec![(dealer, length, 1)], words, is_complete: true })
    }
}
