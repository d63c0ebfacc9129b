//! Sega's games: the first piece fixes the few high bits that count.

use super::plain;
use super::seed_scan::{MidGame, SeedScan, Wanted, inverse};
use crate::erased::AnyGame;
use crate::game::SegaGame;
use crate::game::sega::{LAP, MULTIPLIER};
use crate::piece::Piece;
use crate::progress::Progress;
use crate::seed::{SeedSpace, Shortcuts};

const UNDO: u32 = inverse(MULTIPLIER);
/// Twelve pieces single out a state.
const STRETCH: usize = 12;

impl Shortcuts for SegaGame {
    fn recover_seeds(&'static self, wanted: Wanted) -> Option<SeedScan<u64>> {
        Some(if *self == Self::Bloxeed { bloxeed(wanted) } else { from_start(*self, wanted) })
    }

    fn is_quick(&self) -> bool {
        *self != Self::Bloxeed
    }

    fn recover_mid_game(&'static self, wanted: Wanted) -> Option<MidGame> {
        if *self == Self::Bloxeed { None } else { mid_game(self, wanted) }
    }
}

fn state_bits(game: SegaGame) -> u32 {
    if game == SegaGame::Bloxeed { 23 } else { 22 }
}

/// The states, in the bits that count, that step to the first of these pieces, up to a lap of them.
fn states(game: SegaGame, wanted: &[Option<Piece>]) -> SeedScan<u32> {
    let wanted = Wanted::from(&wanted[..wanted.len().min(LAP.into())]);
    SeedScan::new(1 << (state_bits(game) - 16), true, move |result, found| {
        let fits = |state: u32, wanted: &Option<Piece>| {
            wanted.is_none_or(|w| w == game.piece(state >> 16))
        };
        let first = (result as u32) << 16;
        for state in (first..first + (1 << 16)).take_while(|_| fits(first, &wanted[0])) {
            let steps = std::iter::successors(Some(state), |s| Some(s.wrapping_mul(MULTIPLIER)));
            if steps.zip(wanted.iter()).skip(1).all(|(state, wanted)| fits(state, wanted)) {
                found(state.wrapping_mul(UNDO) % (1 << state_bits(game)));
            }
        }
    })
}

fn from_start(game: SegaGame, wanted: Wanted) -> SeedScan<u64> {
    // The games replace some seeds whose low half is 0, so all of those are dealt the plain way.
    let is_usual = |seed: u64| seed as u16 != 0;
    let usual = states(game, &wanted).then(move |state, found| {
        Some(u64::from(state)).into_iter().filter(|&seed| is_usual(seed)).for_each(found);
    });
    let space = SeedSpace::whole(game.seeds());
    let unusual = SeedScan::new(1, true, move |_, found| {
        (0..=64).map(|high| high << 16).filter(|&seed| space.leads_a_set(seed)).for_each(found);
    });
    SeedScan::chain(vec![usual, unusual]).then(move |seed, found| {
        if game.deals(seed, &wanted) {
            found(seed);
        }
    })
}

/// The piece generator begins as the seed's high half over the result of one step of the seed.
fn bloxeed(wanted: Wanted) -> SeedScan<u64> {
    let mut low_halves = vec![Vec::new(); 1 << 16];
    (0..1 << 16)
        .for_each(|low: u32| low_halves[(low.wrapping_mul(MULTIPLIER) >> 16) as usize].push(low));
    states(SegaGame::Bloxeed, &wanted).then(move |state, found| {
        for high in (0..1 << 9).map(|free_bits: u32| free_bits << 7 | state >> 16) {
            let from_low_half = state.wrapping_sub(high.wrapping_mul(MULTIPLIER)) as u16;
            let seeds = low_halves[usize::from(from_low_half)]
                .iter()
                .map(|low| u64::from(high << 16 | low));
            seeds.filter(|&seed| SegaGame::Bloxeed.deals(seed, &wanted)).for_each(&mut *found);
        }
    })
}

/// Any state is a seed, so this is for a recording in which the loop of 1,000 begins again.
/// That cuts at most one of two stretches, and the other gives the state.
fn mid_game(game: &'static SegaGame, wanted: Wanted) -> Option<MidGame> {
    let lap = usize::from(LAP);
    let is_known = |stretches: &[Option<Piece>]| stretches.iter().all(Option::is_some);
    let start = wanted.windows(2 * STRETCH).position(is_known)?;
    let mut starts: Vec<(u32, usize)> = Vec::new();
    for start in [start, start + STRETCH] {
        let scan = states(*game, &wanted[start..][..STRETCH]);
        let (states, _) = scan.first(64, 0..scan.units, &Progress::new());
        for (state, place) in
            states.into_iter().flat_map(|state| (0..lap).map(move |at| (state, at)))
        {
            let seed =
                state.wrapping_mul(UNDO.wrapping_pow(place as u32)) % (1 << state_bits(*game));
            starts.push((seed, (place + lap - start % lap) % lap));
        }
    }
    starts.retain(|&(_, missed)| missed > 0 && missed + wanted.len() > lap);
    starts.sort_unstable();
    starts.dedup();
    let scan = SeedScan::in_blocks(starts.len() as u64, 64, true, move |numbers, found| {
        for &(seed, missed) in &starts[numbers.start as usize..numbers.end as usize] {
            plain::resume(game, seed.into(), missed, &wanted, found);
        }
    });
    Some(MidGame { scan, log2_states: 22.0 + f64::from(LAP).log2() })
}
