//! TetrisGYM: the first pick is the same for every stride, so it is tested once for all of them.

use super::seed_scan::{MidGame, Resumed, SeedScan, Wanted, after_first_known};
use crate::erased::stream_of;
use crate::game::nes_gym::Championships;
use crate::game::nintendo::Register;
use crate::game::{Deal, GymVersion, Nes, NesGym};
use crate::piece::{Piece, PieceSet};
use crate::progress::Progress;
use crate::rule::nes::pick;
use crate::seed::Shortcuts;
use crate::seed::search::{Condition, gym_sieve};
use crate::seed::shortcuts::Sieve;

/// The generator without its bit 0, and the counter's low three bits.
const STATES: u64 = 1 << 18;
/// Luck lets hardly any state deal this many pieces.
const TELLING_PIECES: usize = 12;

impl Shortcuts for GymVersion {
    fn recover_seeds(&'static self, wanted: Wanted) -> Option<SeedScan<u64>> {
        Some(at_first_pick(*self, None, wanted))
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn recover_mid_game(&'static self, wanted: Wanted) -> Option<MidGame> {
        mid_game(*self, &wanted)
    }

    fn could_deal(&self, wanted: &[Option<Piece>]) -> bool {
        could_deal(*self, wanted)
    }

    fn sieve(
        &self,
        conditions: &mut Vec<Condition>,
        length: usize,
        progress: &Progress,
    ) -> Option<Sieve> {
        gym_sieve(*self, conditions, length, progress)
    }
}

impl Shortcuts for Championships {
    fn recover_other_starts(&'static self, wanted: Wanted) -> Option<MidGame> {
        Some(championships(wanted))
    }

    fn recover_mid_game(&'static self, wanted: Wanted) -> Option<MidGame> {
        mid_game(GymVersion::V3, &wanted)
    }
}

fn state(number: u64) -> Nes {
    Nes::new((number >> 3 << 1) as u16).with_counter(number as u8 % 8)
}

/// The values of a seed's fifth digit that differ, with their strides.
fn strides(version: GymVersion) -> impl Iterator<Item = (u32, u32)> {
    (0..if version == GymVersion::V3 { 1 } else { 16 })
        .map(move |digit| (digit, version.stride(digit)))
}

/// Whether any state deals the pieces from the first repeat on. Few pass a repeat, so this is ten
/// times as quick as finding that none deals them all.
fn could_deal(version: GymVersion, wanted: &[Option<Piece>]) -> bool {
    let repeat = wanted.windows(2).position(|pair| pair[0].is_some() && pair[0] == pair[1]);
    let Some(place) = repeat.filter(|place| place + TELLING_PIECES < wanted.len()) else {
        return true;
    };
    !at_first_pick(version, wanted[place], wanted[place + 1..][..TELLING_PIECES].into())
        .all()
        .is_empty()
}

/// The seeds that deal the pieces if `previous` came before them.
fn at_first_pick(version: GymVersion, previous: Option<Piece>, wanted: Wanted) -> SeedScan<u64> {
    SeedScan::in_blocks(STATES, STATES / 32, true, move |numbers, found| {
        // The pick reads four bits of the generator and three of the counter.
        let picks: [[Piece; 8]; 16] = std::array::from_fn(|random| {
            std::array::from_fn(|counter| pick(random as u8, counter as u8 + 1, previous).0)
        });
        for at_first_pick in numbers.map(state) {
            let first = picks[usize::from(at_first_pick.register.high_byte() % 16)]
                [usize::from(at_first_pick.counter)];
            if wanted[0].is_some_and(|wanted| wanted != first) {
                continue;
            }
            let mut nes = Nes { previous, ..at_first_pick };
            nes.pick_after(0);
            for (digit, stride) in strides(version) {
                if NesGym::resume(nes, stride).goes_on_with(&wanted[1..]) {
                    let register = u32::from(at_first_pick.register.rewound(stride).0);
                    found((register << 8 | digit << 4 | u32::from(at_first_pick.counter)).into());
                }
            }
        }
    })
}

/// Tries the states that the first known piece can leave behind.
fn mid_game(version: GymVersion, wanted: &[Option<Piece>]) -> Option<MidGame> {
    let (first, rest) = after_first_known(wanted)?;
    // By the generator's four bits that count, and the counter: with no reroll, and with one.
    let can_pick: [[[bool; 2]; 8]; 16] = std::array::from_fn(|random| {
        let picks = |counter| {
            PieceSet::TETROMINOES.iter().map(move |p| pick(random as u8, counter, Some(p)))
        };
        std::array::from_fn(|counter| {
            [false, true].map(|rerolled| picks(counter as u8).any(|pick| pick == (first, rerolled)))
        })
    });
    let scan = SeedScan::in_blocks(STATES, STATES / 32, true, move |numbers, found| {
        for nes in numbers.map(|number| Nes { previous: Some(first), ..state(number) }) {
            let can_pick = |register: Register, rerolls: usize| {
                can_pick[usize::from(register.high_byte() % 16)][usize::from(nes.counter)][rerolls]
            };
            if !can_pick(nes.register, 0) && !can_pick(nes.register.rewound(1), 1) {
                continue;
            }
            for (digit, stride) in strides(version) {
                let mut game = NesGym::resume(nes, stride);
                if game.goes_on_with(&rest) {
                    let state = format!("{:04X}{digit:X}{}", nes.register.0, nes.counter);
                    found(Resumed { state, origin: None, rest: stream_of(game) });
                }
            }
        }
    });
    // A state's chance is a sum over the pieces before; taking just one overstates a false match.
    let states = STATES * 7 * strides(version).count() as u64;
    Some(MidGame { scan, log2_states: (states as f64).log2() })
}

/// The 1990 championships, begun with any value in the generator. A shuffle byte gives only 256 of
/// them, and a run of the cartridge's code has begun with another.
fn championships(wanted: Wanted) -> MidGame {
    const VALUES: u64 = 1 << 15;
    let scan = SeedScan::in_blocks(VALUES, VALUES / 4, true, move |values, found| {
        for register in values.map(|value| 2 * value as u16) {
            let mut game = NesGym::championships_from(Nes::new(register));
            if game.goes_on_with(&wanted) {
                let state = format!("{register:04X} before piece 1");
                found(Resumed { state, origin: None, rest: stream_of(game) });
            }
        }
    });
    MidGame { scan, log2_states: (VALUES as f64).log2() }
}
