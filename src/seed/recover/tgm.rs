//! The TGM games: sift the states that drew one piece by the next three, then deal those left.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::seed_scan::{MidGame, Resumed, SeedScan, Wanted, inverse};
use super::tgm_sieve::{STAGES, Stage, TgmSieve};
use crate::erased::{AnyGame, stream_of};
use crate::game::tgm::{LastFour, OPENERS, PIECES, TgmGenerator};
use crate::game::{Deal, Tgm, TgmVersion, tgm3};
use crate::piece::{Piece, mask};
use crate::seed::Shortcuts;

const STATE_MASK: u32 = (1 << 25) - 1;
/// How far into a recording a repeat is looked for, and the pieces from it on that leave few states.
const FURTHEST_REPEAT: usize = 400;
const TELLING_PIECES: usize = 10;

impl Shortcuts for TgmVersion {
    fn recover_seeds(&'static self, wanted: Wanted) -> Option<SeedScan<u64>> {
        Some(seeds(self, wanted, |first, rest| {
            let mut recent = self.history();
            recent.push(first);
            states_before(*self, recent, rest)
        }))
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn recover_mid_game(&'static self, wanted: Wanted) -> Option<MidGame> {
        mid_game(*self, &wanted)
    }
}

impl Shortcuts for tgm3::TerrorInstinct {
    fn recover_seeds(&'static self, wanted: Wanted) -> Option<SeedScan<u64>> {
        Some(seeds(self, wanted, |first, rest| {
            states(first, &pool_stages(first, rest), tgm3::ROUNDS, true)
        }))
    }

    fn is_quick(&self) -> bool {
        true
    }
}

/// Four known pieces in a row are the history. The pieces up to there are not checked, since
/// nobody knows the history that they were drawn against.
fn mid_game(version: TgmVersion, wanted: &[Option<Piece>]) -> Option<MidGame> {
    let known_run = |length| wanted.windows(length).position(|run| run.iter().all(Option::is_some));
    let (seen, rest) = wanted.split_at((4..=4 + STAGES).rev().find_map(known_run)? + 4);
    let recent =
        LastFour(std::array::from_fn(|age| seen[seen.len() - 1 - age].unwrap_or_default()));
    let (rounds, rest) = (version.rounds(), Wanted::from(rest));
    let states = states_before(version, recent, &rest);
    let place = seen.len();
    let scan = states.then(move |state, found| {
        let mut game = Tgm { generator: TgmGenerator(state), recent, rounds, opening: false };
        if game.goes_on_with(&rest) {
            let state = format!("{state:08X} after piece {place}");
            found(Resumed { state, origin: None, rest: stream_of(game) });
        }
    });
    let unchecked = seen.iter().flatten().count() - 1;
    Some(MidGame { scan, log2_states: 25.0 + unchecked as f64 * 7f64.log2() })
}

/// The states that may have drawn the newest piece of `recent`, if `rest` came next.
///
/// A piece that the history held took every round of draws, and so leaves 1 state in 100 at a tenth of
/// the cost. The states before it are then found by going back from the few that deal what follows.
fn states_before(version: TgmVersion, recent: LastFour, rest: &[Option<Piece>]) -> SeedScan<u32> {
    let (rounds, drawn) = (version.rounds(), recent.0[0]);
    let repeat = rest.windows(4 + TELLING_PIECES).take(FURTHEST_REPEAT).enumerate().find_map(
        |(place, run)| {
            let history = LastFour([run[3]?, run[2]?, run[1]?, run[0]?]);
            (history.holds(run[4]?) && !run.contains(&None))
                .then(|| (place + 4, history, Wanted::from(&run[4..])))
        },
    );
    let Some((place, recent, after)) = repeat else {
        return states(drawn, &history_stages(recent, rest), rounds, false);
    };
    let sifted = states(recent.0[0], &history_stages(recent, &after[..1]), rounds, false);
    SeedScan::new(1, true, move |_, found| {
        let mut earlier = BTreeSet::new();
        for state in sifted.all() {
            if (Tgm { generator: TgmGenerator(state), recent, rounds, opening: false })
                .goes_on_with(&after)
            {
                earlier.extend(
                    std::iter::successors(Some(state), |&s| Some(before(s)))
                        .take(2 * rounds * place + 1),
                );
            }
        }
        earlier
            .into_iter()
            .filter(|&state| TgmGenerator(before(state)).piece() == drawn)
            .for_each(found);
    })
}

/// `sifted` gives the states that may follow the draw of a first piece.
fn seeds(
    game: &'static impl AnyGame,
    wanted: Wanted,
    sifted: impl Fn(Piece, &[Option<Piece>]) -> SeedScan<u32>,
) -> SeedScan<u64> {
    let may_open =
        |&first: &Piece| first.bit() & OPENERS != 0 && wanted[0].is_none_or(|w| w == first);
    let scans = PIECES.into_iter().filter(may_open).map(|first| sifted(first, &wanted[1..]));
    SeedScan::chain(scans.collect()).then(move |state, found| {
        let mut seed = before(state);
        if !game.deals(seed.into(), &wanted) {
            return;
        }
        found(seed.into());
        // A game passes over S, Z and O at its start, so the states that draw them deal the same.
        while TgmGenerator(before(seed)).piece().bit() & OPENERS == 0 {
            seed = before(seed);
            found(seed.into());
        }
    })
}

fn before(state: u32) -> u32 {
    let undo = const { inverse(TgmGenerator::MULTIPLIER) };
    state.wrapping_sub(TgmGenerator::INCREMENT).wrapping_mul(undo) & STATE_MASK
}

fn states(drawn: Piece, stages: &[Stage], rounds: usize, has_pool: bool) -> SeedScan<u32> {
    let id = PIECES.iter().take_while(|&&piece| piece != drawn).count() as u32;
    let sieve = Arc::new(TgmSieve::new(stages, rounds, has_pool));
    SeedScan::in_blocks(1 << 10, 32, stages.len() >= 2, move |low_bits, mut found| {
        low_bits.for_each(|low_bits| sieve.sift(id, low_bits as u32, &mut found));
    })
}

fn known(wanted: &[Option<Piece>]) -> impl Iterator<Item = Piece> {
    wanted.iter().map_while(|&piece| piece).take(STAGES)
}

fn history_stages(mut recent: LastFour, wanted: &[Option<Piece>]) -> Vec<Stage> {
    let stage = |piece| Stage { refused: mask(&recent.0), accepted: recent.push(piece).bit() };
    known(wanted).map(stage).collect()
}

/// Which slots of the pool were refilled depends on the draws, so any that may have been is taken
/// to hold any piece that was ever overdue.
fn pool_stages(first: Piece, wanted: &[Option<Piece>]) -> Vec<Stage> {
    let mut recent = TgmVersion::Tgm2.history();
    recent.push(first);
    let (mut dealt, mut refilled, mut overdue) = (0, 0, 0);
    let stage = |piece: Piece| {
        let history = mask(&recent.0);
        refilled |= history | dealt;
        overdue |= PIECES.iter().map(|piece| piece.bit()).find(|bit| bit & dealt == 0).unwrap_or(0);
        dealt |= recent.push(piece).bit();
        let holding = |pieces: u32| if pieces & overdue == 0 { pieces } else { pieces | refilled };
        Stage { accepted: holding(piece.bit()), refused: holding(history) }
    };
    known(wanted).map(stage).collect()
}
