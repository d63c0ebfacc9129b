//! The fast dealer of plain 7-bags: one roll picks a whole bag from a table of all its orders.

use crate::dice::{FairDice, take_face};
use crate::piece::Piece;

const ORDERS: u64 = 5040;
/// With five, one word in eight would be thrown away; with four, one in about 30,000 at most.
const BAGS_PER_WORD: usize = 4;
const PIECES_PER_WORD: usize = 7 * BAGS_PER_WORD;
/// Bulk dealing goes through bytes, since only those can be stored eight at a time in safe code.
const BATCH: usize = 32 * PIECES_PER_WORD;
/// A bit above each piece of an order, so that an order with pieces left is never 0.
const PRESENT: u64 = 0x0020_2020_2020_2020;

/// What the bag rule deals when its seven draws are the digits of a number in bases 7, 6, … 1.
/// The first four pieces are the low halves of its bytes, which keeps the table within a cache.
const fn packed_order(mut digits: usize) -> u32 {
    let (mut packed, mut in_bag, mut unit) = (0, 0x7F_u32, ORDERS as usize);
    let mut place = 0;
    while place < 7 {
        unit /= 7 - place;
        let mut later = in_bag;
        while digits >= unit {
            later &= later - 1;
            digits -= unit;
        }
        let piece = later.trailing_zeros();
        in_bag ^= 1 << piece;
        packed |= piece << (place % 4 * 8 + place / 4 * 4);
        place += 1;
    }
    packed
}

static TABLE: [u32; ORDERS as usize] = {
    let mut table = [0; ORDERS as usize];
    let mut entry = 0;
    while entry < table.len() {
        table[entry] = packed_order(entry);
        entry += 1;
    }
    table
};

/// The next order that `fraction` holds, a piece a byte from the lowest.
#[inline]
fn take_order(fraction: &mut u64) -> u64 {
    let entry = take_face(fraction, ORDERS) as usize;
    let packed = u64::from(if crate::DEALS_ONLY { packed_order(entry) } else { TABLE[entry] });
    (packed | packed << 28) & 0x0707_0707_0707_0707
}

#[inline]
fn roll_word(dice: &mut FairDice) -> u64 {
    dice.fraction_for(ORDERS.pow(BAGS_PER_WORD as u32))
}

/// Fills all of `bytes` but its last. A bag is one store of eight; the next overwrites the eighth.
fn write_bags(dice: &mut FairDice, mut bytes: &mut [u8]) {
    let mut in_registers = dice.clone();
    while let Some(block) = bytes.first_chunk_mut::<{ PIECES_PER_WORD + 1 }>() {
        let mut fraction = roll_word(&mut in_registers);
        for bag in 0..BAGS_PER_WORD {
            block[7 * bag..][..8].copy_from_slice(&take_order(&mut fraction).to_le_bytes());
        }
        bytes = &mut bytes[PIECES_PER_WORD..];
    }
    *dice = in_registers;
}

/// The bags that are rolled but not yet dealt.
#[derive(Clone, Default)]
pub(crate) struct Orders {
    /// The rest of the present bag.
    order: u64,
    fraction: u64,
    /// The bags begun. Counting pieces would add to the time of each.
    bags: u64,
}

impl Orders {
    #[inline]
    fn is_in_mid_word(&self) -> bool {
        !self.bags.is_multiple_of(BAGS_PER_WORD as u64)
    }

    #[inline]
    pub(crate) fn deal(&mut self, dice: &mut FairDice) -> Piece {
        let mut order = self.order;
        if order == 0 {
            if !self.is_in_mid_word() {
                self.fraction = roll_word(dice);
            }
            self.bags += 1;
            order = take_order(&mut self.fraction) | PRESENT;
        }
        self.order = order >> 8;
        Piece::from_low_bits(order as u8 & 7)
    }

    /// How many pieces it has dealt.
    pub(super) fn position(&self) -> u64 {
        7 * self.bags - u64::from(self.left().count_ones())
    }

    #[inline]
    pub(super) fn fill<P>(
        &mut self,
        dice: &mut FairDice,
        pieces: &mut [P],
        name: impl Fn(Piece) -> P,
    ) {
        let mut filled = 0;
        while filled < pieces.len() && (self.order != 0 || self.is_in_mid_word()) {
            pieces[filled] = name(self.deal(dice));
            filled += 1;
        }
        let whole_words = (pieces.len() - filled) / PIECES_PER_WORD;
        let bulk = &mut pieces[filled..][..whole_words * PIECES_PER_WORD];
        for batch in bulk.chunks_mut(BATCH) {
            let mut bytes = [0; BATCH + 1];
            write_bags(dice, &mut bytes[..=batch.len()]);
            for (piece, &byte) in batch.iter_mut().zip(&bytes) {
                *piece = name(Piece::from_low_bits(byte));
            }
        }
        self.bags += (whole_words * BAGS_PER_WORD) as u64;
        filled += bulk.len();
        pieces[filled..].fill_with(|| name(self.deal(dice)));
    }

    /// The mask of the pieces that the present bag still holds.
    pub(super) fn left(&self) -> u32 {
        let present = self.order.to_le_bytes().into_iter().filter(|&byte| byte != 0);
        present.fold(0, |mask, byte| mask | Piece::from_low_bits(byte).bit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::for_each_outcome;
    use crate::rule::{Bag, Rule};

    #[test]
    fn the_table_holds_each_of_the_rules_equally_likely_bags_once() {
        let mut entry = 0;
        let paths = for_each_outcome::<f64, [Piece; 7]>(
            u64::MAX,
            |dice| {
                let mut state = Bag::SEVEN.start(dice);
                core::array::from_fn(|_| Bag::SEVEN.deal(&mut state, dice))
            },
            |bag, chance| {
                let mut fraction = u64::MAX / ORDERS * entry + u64::MAX / ORDERS / 2;
                let order = take_order(&mut fraction).to_le_bytes().map(Piece::from_low_bits);
                assert_eq!(order[..7], bag);
                assert!((chance * 5040.0 - 1.0).abs() < 1e-12);
                entry += 1;
            },
        );
        assert_eq!(paths, Ok(ORDERS));
    }
}
