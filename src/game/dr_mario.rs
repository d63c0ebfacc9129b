//! Dr. Mario on the NES: a reserve of 128 pills, and then the viruses, from one generator.

use core::fmt::{self, Write};

use super::Deal;
use super::nintendo::{PERIOD, Register};
use crate::piece::Piece;

const RESERVE: usize = 128;
const COLUMNS: usize = 8;
const CELLS: usize = 16 * COLUMNS;

/// One level of Dr. Mario (1990): the catalog's `dr-mario`. Both players get the same pills.
///
/// It iterates over [`PieceSet::PILLS`](crate::PieceSet::PILLS) in playing order, and loops after 128.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrMario {
    reserve: [Piece; RESERVE],
    slot: usize,
    /// The generator once the reserve is made.
    register: Register,
}

impl DrMario {
    /// Makes a level's pills from the generator's value just before.
    pub fn new(seed: u16) -> Self {
        let mut register = Register(seed);
        let mut reserve = [Piece::default(); RESERVE];
        let mut sum = 0;
        for slot in reserve.iter_mut().rev() {
            register.advance(1);
            sum += usize::from(register.high_byte() % 16);
            *slot = Piece::new(sum % 9);
        }
        Self { reserve, slot: 0, register }
    }

    /// The viruses of this level; levels above 20 are filled as 20 is.
    ///
    /// `None` if the cartridge would look for a free cell for ever, as it does from a dead seed.
    pub fn bottle(&self, level: u8) -> Option<Bottle> {
        let mut register = self.register;
        let mut bottle = Bottle { cells: [None; CELLS], next_seed: 0 };
        for remaining in (1..=4 * (level.min(20) + 1)).rev() {
            // After a whole period of failures, the attempts only repeat.
            (0..=PERIOD).find_map(|_| bottle.try_to_place(level, remaining, &mut register))?;
        }
        Some(Bottle { next_seed: register.0, ..bottle })
    }
}

impl Deal for DrMario {
    // Play begins at slot 1, so slot 0 comes last.
    #[inline]
    fn deal(&mut self) -> Piece {
        self.slot = (self.slot + 1) % RESERVE;
        self.reserve[self.slot]
    }
}

impl Iterator for DrMario {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(self.deal())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

/// A virus in Dr. Mario's bottle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Virus {
    /// Written Y.
    Yellow,
    /// Written R.
    Red,
    /// Written B.
    Blue,
}

/// The viruses that a level of Dr. Mario begins with.
///
/// It displays as its 128 cells on one line, each `Y`, `R`, `B` or `.`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bottle {
    cells: [Option<Virus>; CELLS],
    next_seed: u16,
}

impl Bottle {
    /// Its 16 rows of 8 cells, in reading order from the top left.
    pub fn cells(&self) -> &[Option<Virus>; CELLS] {
        &self.cells
    }

    /// The seed of the following level: play does not step the generator.
    pub fn next_seed(&self) -> u16 {
        self.next_seed
    }

    fn try_to_place(&mut self, level: u8, remaining: u8, register: &mut Register) -> Option<()> {
        const COLOURS: [Virus; 3] = [Virus::Yellow, Virus::Red, Virus::Blue];
        const RANDOM_COLOURS: [u8; 16] = [0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 1];
        let highest_row = 9 + (level.clamp(14, 20) - 13) / 2;
        register.advance(1);
        while register.high_byte() % 16 > highest_row {
            register.advance(1);
        }
        let row = usize::from(15 - register.high_byte() % 16);
        let start = COLUMNS * row + usize::from(register.0) % COLUMNS;
        let mut colour = remaining % 4;
        if colour == 3 {
            register.advance(1);
            colour = RANDOM_COLOURS[usize::from(register.0 % 16)];
        }
        let is_free = |&cell: &usize| self.cells[cell].is_none() && self.near(cell) != 0b111;
        let cell = (start..CELLS).find(is_free)?;
        while self.near(cell) >> colour & 1 == 1 {
            colour = (colour + 2) % 3;
        }
        self.cells[cell] = Some(COLOURS[usize::from(colour)]);
        Some(())
    }

    /// The mask of the colours that lie two cells away in a straight line.
    fn near(&self, cell: usize) -> u8 {
        let column = cell % COLUMNS;
        let neighbours = [
            cell.checked_sub(2 * COLUMNS),
            Some(cell + 2 * COLUMNS),
            (column >= 2).then(|| cell - 2),
            (column + 2 < COLUMNS).then_some(cell + 2),
        ];
        let viruses = neighbours.into_iter().filter_map(|cell| *self.cells.get(cell?)?);
        viruses.fold(0, |mask, virus| mask | 1 << virus as u8)
    }
}

impl fmt::Display for Bottle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |virus: Virus| ['Y', 'R', 'B'][virus as usize];
        self.cells.iter().try_for_each(|cell| f.write_char(cell.map_or('.', letter)))
    }
}

#[cfg(feature = "analysis")]
pub(crate) struct Cartridge;

#[cfg(feature = "analysis")]
impl super::Game for Cartridge {
    type Dealer = DrMario;

    fn seeds(&self) -> super::Seeds {
        super::Seeds::hex(4).ignoring(1)
    }

    fn start(&self, seed: u64) -> DrMario {
        DrMario::new(seed as u16)
    }

    fn flaw(&self, seed: u64) -> Option<&'static str> {
        Register(seed as u16).flaw()
    }

    fn levels(&self) -> Option<super::Levels> {
        let board = |seed, level| {
            let bottle = DrMario::new(seed as u16).bottle(level)?;
            Some((bottle.to_string(), bottle.next_seed.into()))
        };
        Some(super::Levels { highest: 24, board })
    }
}
