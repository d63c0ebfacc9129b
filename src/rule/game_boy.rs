//! Tetris on the Game Boy: up to three reads of a clock, and a test that was meant to stop triples.

use super::Rule;
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet, order};

/// The cartridge's piece ids.
pub(crate) const PIECES: [Piece; 7] = order(b"LJIOZST");
/// The clock counts machine cycles, and wraps here. The divider register is its top 8 bits.
pub(crate) const CLOCK_CYCLES: u16 = 16_384;

/// How often the routine goes round its loop for one read of the divider.
pub(crate) const fn loop_count(clock: u16) -> u16 {
    (clock / 64 + 255) % 256
}

/// The id that a read at this clock proposes.
pub(crate) const fn candidate(clock: u16) -> u8 {
    (loop_count(clock) % 7) as u8
}

/// The clock at the read that follows a refusal.
pub(crate) const fn reread(clock: u16) -> u16 {
    let loops = loop_count(clock);
    (clock + 25 + 14 * loops - loops / 7) % CLOCK_CYCLES
}

/// The cartridge ORs the ids where it should compare them, which is what makes L rare.
pub(crate) const fn is_refused(candidate: u8, preview: u8, hidden: u8) -> bool {
    candidate | hidden | preview == preview
}

/// For each three candidates in a row, how many clock values give them.
type Reads = [[[u32; 7]; 7]; 7];

static TIMED_READS: Reads = {
    let mut reads = [[[0; 7]; 7]; 7];
    let mut first = 0;
    while first < CLOCK_CYCLES {
        let second = reread(first);
        let third = reread(second);
        reads[candidate(first) as usize][candidate(second) as usize][candidate(third) as usize] +=
            1;
        first += 1;
    }
    reads
};

/// The hidden piece is left over from the game before, so it has the long-run shares (per 10,000).
const LEFTOVER_SHARES: [u32; 7] = [1093, 1376, 1388, 1624, 1365, 1564, 1590];

/// The cartridge's rule, with the clock uniformly random at each pick's first read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameBoy {
    timed_rereads: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameBoyState {
    /// The id of the last piece but one.
    preview: u8,
    /// The id of the last piece.
    hidden: u8,
}

impl GameBoy {
    /// Rereads follow the first read as they do on the console: the catalog's `game-boy`.
    pub const TIMED: Self = Self { timed_rereads: true };
    /// The published simplification, in which each read is independent: `game-boy-independent`.
    pub const INDEPENDENT: Self = Self { timed_rereads: false };

    /// A candidate, given those that were refused before it.
    fn read(&self, refused: &[u8], dice: &mut impl Dice) -> u8 {
        let total = |rest: &[[u32; 7]]| rest.as_flattened().iter().sum();
        let counts = match *refused {
            [first] if self.timed_rereads => {
                TIMED_READS[usize::from(first)].map(|rest| total(&[rest]))
            }
            [first, second] if self.timed_rereads => {
                TIMED_READS[usize::from(first)][usize::from(second)]
            }
            _ => TIMED_READS.each_ref().map(|rest| total(rest)),
        };
        dice.draw(&counts) as u8
    }
}

impl Rule for GameBoy {
    type State = GameBoyState;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, dice: &mut impl Dice) -> GameBoyState {
        GameBoyState { preview: 0, hidden: dice.draw(&LEFTOVER_SHARES) as u8 }
    }

    fn deal(&self, state: &mut GameBoyState, dice: &mut impl Dice) -> Piece {
        let mut id = self.read(&[], dice);
        let mut refused = [0; 2];
        for tries in 1..=2 {
            if !is_refused(id, state.preview, state.hidden) {
                break;
            }
            refused[tries - 1] = id;
            id = self.read(&refused[..tries], dice);
        }
        *state = GameBoyState { preview: state.hidden, hidden: id };
        PIECES[usize::from(id)]
    }
}
