//! Following thousands of TGM generator states at once, one bit each.
//!
//! Fix a state's low 10 bits, and its draw modulo 7: the draw is then `id + 7 q`. Each later draw is
//! a constant times `q + shift`, modulo 2^15. So the states whose later draw gives some piece are a
//! slice of one fixed table of bits, and a piece's rounds of refusals are ANDs of such slices.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::seed_scan::inverse;
use crate::game::tgm::{PIECES, TgmGenerator};

/// Three pieces leave about 1 state in 40, and a fourth costs more than dealing those.
pub(super) const STAGES: usize = 3;
const MOST_DRAWS: usize = STAGES * 12;
const DRAW_VALUES: u32 = 1 << 15;
/// Holds a bit for each `q`, and is a whole number of vectors.
const WORDS: usize = 80;
/// A table goes on past its period, so that no slice wraps.
const TABLE_WORDS: usize = DRAW_VALUES as usize / 64 + WORDS + 1;

type Bits = [u64; WORDS];
type BitTable = [u64; TABLE_WORDS];

/// What a draw may name on the way to one piece, as masks of pieces.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) accepted: u32,
    pub(super) refused: u32,
}

pub(super) struct TgmSieve {
    rounds: usize,
    /// Whether its one stage is a piece that the history held, which only stands after every round.
    is_forced: bool,
    /// By stage and draw: where the draw may be accepted, and where refused.
    tables: Vec<Vec<[BitTable; 2]>>,
    /// By draw: the multiplier and the increment that lead to it, and the inverse of 7 multipliers.
    jumps: Vec<[u32; 3]>,
}

fn jumps() -> impl Iterator<Item = [u32; 3]> {
    let (mut multiplier, mut generator) = (1u32, TgmGenerator(0));
    (0..MOST_DRAWS).map(move |_| {
        multiplier = multiplier.wrapping_mul(TgmGenerator::MULTIPLIER);
        generator.draw();
        [multiplier, generator.0, inverse(multiplier.wrapping_mul(7))]
    })
}

/// By piece id. In TGM3 a draw names the piece that its slot of the pool began with.
fn piece_tables(draw: usize, has_pool: bool) -> &'static [BitTable; 7] {
    static TABLES: [[OnceLock<Box<[BitTable; 7]>>; MOST_DRAWS]; 2] =
        [const { [const { OnceLock::new() }; MOST_DRAWS] }; 2];
    TABLES[usize::from(has_pool)][draw].get_or_init(|| {
        let multiplier = TgmGenerator::MULTIPLIER.wrapping_pow(draw as u32 + 1);
        let mut tables = Box::new([[0; TABLE_WORDS]; 7]);
        for bit in 0..64 * TABLE_WORDS {
            let draw = multiplier.wrapping_mul(7 * bit as u32) % DRAW_VALUES;
            let id = if has_pool { draw % 35 / 5 } else { draw % 7 };
            tables[id as usize][bit / 64] |= 1 << (bit % 64);
        }
        tables
    })
}

impl TgmSieve {
    pub(super) fn new(stages: &[Stage], rounds: usize, has_pool: bool) -> Self {
        let union = |by_id: &[BitTable; 7], mask: u32| {
            let mut union = [0; TABLE_WORDS];
            for (table, _) in by_id.iter().zip(PIECES).filter(|(_, piece)| piece.bit() & mask != 0)
            {
                union.iter_mut().zip(table).for_each(|(union, word)| *union |= word);
            }
            union
        };
        let of_stage = |(stage, number): (&Stage, usize)| {
            let draws = (0..2 * rounds * number).map(|draw| piece_tables(draw, has_pool));
            draws.map(|by_id| [union(by_id, stage.accepted), union(by_id, stage.refused)]).collect()
        };
        Self {
            rounds,
            is_forced: !has_pool
                && matches!(stages, [stage] if stage.accepted & stage.refused != 0),
            tables: stages.iter().zip(1..).map(of_stage).collect(),
            jumps: jumps().collect(),
        }
    }

    /// Gives the 25-bit states with these low bits, whose own draw is `id` modulo 7, that may pass.
    pub(super) fn sift(&self, id: u32, low_bits: u32, found: &mut impl FnMut(u32)) {
        let first = id << 10 | low_bits;
        let shift = |&[multiplier, increment, undo]: &[u32; 3]| {
            let draw = first.wrapping_mul(multiplier).wrapping_add(increment) >> 10;
            (draw.wrapping_mul(undo) % DRAW_VALUES) as usize
        };
        let shifts = std::array::from_fn(|draw| shift(&self.jumps[draw]));
        let passed = match self.is_forced {
            true => refuse_every_round(&self.tables[0], &shifts),
            false => follow(&self.tables, self.rounds, &shifts),
        };
        for (index, mut word) in (0..).zip(passed) {
            while word != 0 {
                let draw = id + 7 * (64 * index + word.trailing_zeros());
                if draw < DRAW_VALUES {
                    found(draw << 10 | low_bits);
                }
                word &= word - 1;
            }
        }
    }
}

fn refuse_every_round(stage: &[[BitTable; 2]], shifts: &[usize; MOST_DRAWS]) -> Bits {
    let last = stage.len() - 1;
    let mut passed = slice(&stage[last][0], shifts[last]);
    for draw in (0..last).step_by(2) {
        passed.iter_mut().zip(slice(&stage[draw][1], shifts[draw])).for_each(|(a, b)| *a &= b);
    }
    passed
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn follow(tables: &[Vec<[BitTable; 2]>], rounds: usize, shifts: &[usize; MOST_DRAWS]) -> Bits {
    // By draw: the states whose next piece begins there.
    let mut begins = [[0; WORDS]; MOST_DRAWS + 1];
    begins[0] = [u64::MAX; WORDS];
    for stage in tables {
        let mut ends = [[0; WORDS]; MOST_DRAWS + 1];
        // The states refused at the last even draw and at the last odd one. A refusal wastes a draw.
        let mut refusals = [[0; WORDS]; 2];
        for (draw, [accepted, refused]) in stage.iter().enumerate() {
            let (accepted, refused) = (slice(accepted, shifts[draw]), slice(refused, shifts[draw]));
            // After the last round the wasted draw stands.
            let long_ago = (draw + 1).checked_sub(2 * rounds).map_or(&[0; WORDS], |at| &begins[at]);
            for word in 0..WORDS {
                let tested = begins[draw][word] | refusals[draw % 2][word];
                let untested = long_ago[word] & refusals[1 - draw % 2][word];
                ends[draw + 1][word] = (tested | untested) & accepted[word];
                refusals[draw % 2][word] = tested & refused[word];
            }
        }
        begins = ends;
    }
    let mut passed = [0; WORDS];
    for states in &begins {
        passed.iter_mut().zip(states).for_each(|(passed, word)| *passed |= word);
    }
    passed
}

#[inline(always)]
fn slice(table: &BitTable, shift: usize) -> Bits {
    let (words, bits) = (&table[shift / 64..][..=WORDS], shift % 64);
    let mut slice = [0; WORDS];
    for word in 0..WORDS {
        slice[word] = words[word] >> bits | words[word + 1] << 1 << (63 - bits);
    }
    slice
}
