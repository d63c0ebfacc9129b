//! Puyo Puyo Tetris in mid-game, where the state has 32 bits and not the seed's 16.

use super::clues::{Clues, Lcg, Shuffling};
use super::seed_scan::{MidGame, Resumed, SeedScan, Wanted, inverse, padded};
use crate::erased::stream_of;
use crate::game::ppt::{INCREMENT, MULTIPLIER, OnPc, PIECES, WARM_UP};
use crate::game::{Deal, PuyoPuyoTetris};
use crate::piece::Piece;
use crate::seed::Shortcuts;

/// One state in 65,536 follows from a seed, so a longer walk back would often find one by luck.
const BAGS_TO_WALK_BACK: usize = 500;

/// The game's generator mirrored: its state is negated, less one. A mirrored pick, on a mirrored
/// bag, makes the game's shuffle one that runs from the last place down.
static MIRRORED: Lcg = Lcg {
    multiplier: MULTIPLIER as u64,
    increment: MULTIPLIER.wrapping_sub(INCREMENT + 1) as u64,
    modulus: 1 << 32,
    inverse: inverse(MULTIPLIER) as u64,
    edge: |face, sides| ((face << 16) / sides) << 16,
};

impl Shortcuts for OnPc {
    fn recover_mid_game(&'static self, wanted: Wanted) -> Option<MidGame> {
        let scan = SeedScan::chain((0..7).map(|missed| at_place(missed, &wanted)).collect());
        Some(MidGame { scan, log2_states: 32.0 + 7f64.log2() })
    }
}

fn at_place(missed: usize, wanted: &[Option<Piece>]) -> SeedScan<Resumed> {
    let wanted = padded(missed, wanted);
    let mut clues = Clues::new(&MIRRORED, 0);
    for bag in wanted.chunks(7) {
        if clues.are_enough() {
            break;
        }
        let wanted = (0..7).rev().map(|place| bag.get(place).copied().flatten()).collect();
        let bag = PIECES.into_iter().rev().collect();
        clues.add_bag(vec![Shuffling { picks: Vec::new(), bag, wanted }], 0, 7);
    }
    clues.scan().then(move |mirrored, found| {
        let state = !mirrored as u32;
        let mut game = PuyoPuyoTetris::before_a_bag(state);
        if game.goes_on_with(&wanted) {
            let origin = seed_before(mirrored).map(|(seed, bags)| (seed, 7 * bags + missed));
            // A seed's own first piece is no match in mid-game.
            if origin.is_none_or(|(_, missed)| missed > 0) {
                found(Resumed {
                    state: format!("{state:08X}+{missed}"),
                    origin,
                    rest: stream_of(game),
                });
            }
        }
    })
}

/// The seed whose game reaches this state soonest, and after how many bags.
fn seed_before(mirrored: u64) -> Option<(u64, usize)> {
    let states = std::iter::successors(Some(mirrored), |&state| Some(MIRRORED.rewind(state, 7)));
    let seed = |state: u64| {
        (!state as u32).wrapping_sub(WARM_UP.1).wrapping_mul(const { inverse(WARM_UP.0) })
    };
    states
        .map(|state| u64::from(seed(state)))
        .zip(0..BAGS_TO_WALK_BACK)
        .find(|&(seed, _)| seed < 1 << 16)
}
