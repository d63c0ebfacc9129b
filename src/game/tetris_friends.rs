//! Tetris Friends: a 7-bag drawn by trial, from a lagged generator of rotating 16-bit words.

use super::{Deal, Game, SeedFormat, Seeds};
use crate::piece::{Piece, mask, order};

const PIECES: [Piece; 7] = order(b"ZLOSIJT");
const CELLS: usize = 17;
const LAG: usize = 10;
const WARM_UP: usize = 100;

#[derive(Clone)]
pub(crate) struct TetrisFriends {
    cells: [u16; CELLS],
    cursor: usize,
    /// The mask of the pieces that this bag has dealt.
    dealt: u32,
}

impl TetrisFriends {
    fn new(seed: u16) -> Self {
        let mut cells = [seed; CELLS];
        for index in 1..CELLS {
            cells[index] = cells[index - 1].rotate_left(5).wrapping_add(97);
        }
        // With a fixed count the loop unrolls, and its independent draws overlap.
        let mut game = Self { cells, cursor: 0, dealt: 0 };
        for _ in 0..WARM_UP / CELLS {
            game.cursor = 0;
            (0..CELLS).for_each(|_| _ = game.draw());
        }
        game.cursor = 0;
        (0..WARM_UP % CELLS).for_each(|_| _ = game.draw());
        game
    }

    #[inline]
    fn draw(&mut self) -> usize {
        let lagged = self.cells[(self.cursor + LAG) % CELLS];
        let word = self.cells[self.cursor].rotate_left(3).wrapping_add(lagged.rotate_left(5));
        self.cells[self.cursor] = word;
        self.cursor = self.cursor.checked_sub(1).unwrap_or(CELLS - 1);
        usize::from(word % 2048)
    }
}

impl Deal for TetrisFriends {
    fn deal(&mut self) -> Piece {
        if self.dealt == const { mask(&PIECES) } {
            self.dealt = 0;
        }
        loop {
            let piece = PIECES[self.draw() % 7];
            if self.dealt & piece.bit() == 0 {
                self.dealt |= piece.bit();
                return piece;
            }
        }
    }
}

pub(crate) struct Website;

impl Game for Website {
    type Dealer = TetrisFriends;

    fn seeds(&self) -> Seeds {
        Seeds::new(SeedFormat::Signed(53), 0, u16::MAX.into())
    }

    fn start(&self, seed: u64) -> TetrisFriends {
        TetrisFriends::new(seed as u16)
    }
}
