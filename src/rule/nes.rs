//! Tetris on the NES: the cartridge's pick, its published simplification, and the common clone.

use super::{Relabelling, Rule};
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

/// The cartridge's rule, with a generator that is fresh at every pick: the catalog's `nes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nes;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NesState {
    /// Picks so far, modulo 8. It carries over from the game before.
    counter: u8,
    previous: Option<Piece>,
    /// A game's first two picks are one step apart, so the second reads bits that the first fixed.
    second_random: Option<u8>,
}

impl Rule for Nes {
    type State = NesState;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, dice: &mut impl Dice) -> NesState {
        NesState { counter: dice.roll(8) as u8, previous: None, second_random: None }
    }

    #[inline]
    fn deal(&self, state: &mut NesState, dice: &mut impl Dice) -> Piece {
        let is_first = state.previous.is_none();
        let fresh_bits = if is_first { 6 } else { 4 };
        let random = state.second_random.take().unwrap_or_else(|| dice.roll(1 << fresh_bits) as u8);
        state.counter = (state.counter + 1) % 8;
        let (piece, rerolled) = pick(random, state.counter, state.previous);
        state.previous = Some(piece);
        if is_first {
            state.second_random = Some((random >> (1 + u8::from(rerolled))) % 16);
        }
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

/// What most clones do: roll 8, and on the blank face or a repeat roll 7 afresh. `nes-textbook`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NesTextbook;

impl Rule for NesTextbook {
    type State = Option<Piece>;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, _: &mut impl Dice) -> Option<Piece> {
        None
    }

    #[inline]
    fn deal(&self, previous: &mut Option<Piece>, dice: &mut impl Dice) -> Piece {
        let mut index = dice.roll(8);
        if index == 7 || Some(Piece::new(index)) == *previous {
            index = dice.roll(7);
        }
        *previous.insert(Piece::new(index))
    }

    fn relabel(
        &self,
        previous: &Option<Piece>,
        relabelling: &Relabelling,
    ) -> Option<Option<Piece>> {
        Some(previous.map(|piece| relabelling.apply(piece)))
    }

    fn role(&self, previous: &Option<Piece>, piece: Piece) -> u64 {
        (*previous == Some(piece)).into()
    }
}
