//! Tetris on the NES: the cartridge's pick, and its published simplification.

use super::Rule;
use crate::dice::Dice;
use crate::piece::{Piece, PieceSet, order};

/// The cartridge's spawn table.
pub(crate) const SPAWN_TABLE: [Piece; 7] = order(b"TJZOSLI");

/// The id of a piece's spawn orientation, which the reroll adds in. With no piece it is 0.
fn orientation_id(piece: Option<Piece>) -> u8 {
    //                                         I   J  L   O   S   T  Z
    piece.map_or(0, |piece| [18, 7, 14, 10, 11, 2, 8][piece.index()])
}

/// One pick of the cartridge. `random` is the generator's high byte, and `counter` already counts
/// this pick. Also tells whether it rerolled, which steps the generator once.
#[inline]
pub(crate) fn pick(random: u8, counter: u8, previous: Option<Piece>) -> (Piece, bool) {
    let index = random.wrapping_add(counter) % 8;
    match SPAWN_TABLE.get(usize::from(index)) {
        Some(&piece) if Some(piece) != previous => (piece, false),
        _ => {
            // A step shifts the generator right, so the reroll shares two bits with the first roll.
            let reroll = ((random >> 1) % 8 + orientation_id(previous)) % 7;
            (SPAWN_TABLE[usize::from(reroll)], true)
        }
    }
}

/// A pick tests three bits, and a reroll steps past the first of them. So picks that are this many
/// steps apart, or more, share no bit.
pub(crate) const FRESH_STEPS: u8 = 3;

/// The cartridge's rule, with a generator that shifts in fair bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nes {
    /// The generator's steps between two picks, from 1 to [`FRESH_STEPS`].
    pub(crate) stride: u8,
    /// The same, between a game's first two picks.
    pub(crate) opening: u8,
    /// The pick counter at the start, unless it carries over from the game before.
    pub(crate) counter: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NesState {
    /// Picks so far, modulo 8.
    counter: u8,
    previous: Option<Piece>,
    /// The generator's low bits that the last pick has fixed, and how many they are.
    fixed: u8,
    fixed_bits: u8,
}

impl Nes {
    /// The catalog's `nes`. Many frames pass between picks, but the first two are one step apart.
    pub const CARTRIDGE: Self = Self { stride: FRESH_STEPS, opening: 1, counter: None };
}

#[cfg(feature = "analysis")]
impl Nes {
    /// The last piece, if from here on every piece but a repeat is always possible.
    pub(super) fn only_refuses(&self, state: &NesState) -> Option<Piece> {
        state.previous.filter(|_| self.stride == FRESH_STEPS && state.fixed_bits == 0)
    }
}

impl Rule for Nes {
    type State = NesState;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, dice: &mut impl Dice) -> NesState {
        let counter = self.counter.unwrap_or_else(|| dice.roll(8) as u8);
        NesState { counter, previous: None, fixed: 0, fixed_bits: 0 }
    }

    #[inline]
    fn deal(&self, state: &mut NesState, dice: &mut impl Dice) -> Piece {
        let random = (dice.roll(16 >> state.fixed_bits) as u8) << state.fixed_bits | state.fixed;
        state.counter = (state.counter + 1) % 8;
        let (piece, rerolled) = pick(random, state.counter, state.previous);
        let steps = if state.previous.is_none() { self.opening } else { self.stride };
        state.previous = Some(piece);
        state.fixed_bits = FRESH_STEPS - steps;
        state.fixed = (random >> (steps + u8::from(rerolled))) % (1 << state.fixed_bits);
        piece
    }
}

/// The published table of NES odds, which averages the pick counter out: `nes-table`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NesTable;

impl Rule for NesTable {
    type State = Option<Piece>;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, _: &mut impl Dice) -> Option<Piece> {
        None
    }

    #[inline]
    fn deal(&self, previous: &mut Option<Piece>, dice: &mut impl Dice) -> Piece {
        let bits = dice.roll(16 * 8) as u8;
        let (random, counter) = (bits % 16, bits / 16);
        *previous.insert(pick(random, counter, *previous).0)
    }
}
