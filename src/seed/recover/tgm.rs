//! The TGM games: sift the states that drew one piece by the next three, then deal those left.

use std::sync::Arc;

use super::hunt::{Hunt, MidGame, Resumed, Wanted, inverse};
use super::tgm_sieve::{STAGES, Sieve, Stage};
use crate::erased::{AnyGame, stream_of};
use crate::game::tgm::{Generator, OPENERS, PIECES, Recent};
use crate::game::{Deal, Tgm, TgmVersion, tgm3};
use crate::piece::{Piece, mask};

const STATE_MASK: u32 = (1 << 25) - 1;

pub(super) fn from_start(version: &'static TgmVersion, wanted: Wanted) -> Hunt<u64> {
    seeds(version, wanted, |first, rest| {
        let mut recent = version.history();
        recent.push(first);
        states(first, &history_stages(recent, rest), version.rounds(), false)
    })
}

pub(super) fn tgm3_from_start(wanted: Wanted) -> Hunt<u64> {
    seeds(&tgm3::TerrorInstinct, wanted, |first, rest| {
        states(first, &pool_stages(first, rest), tgm3::ROUNDS, true)
    })
}

/// Four known pieces in a row are the history. The pieces up to there are not checked, since
/// nobody knows the history that they were drawn against.
pub(super) fn mid_game(version: TgmVersion, wanted: &[Option<Piece>]) -> Option<MidGame> {
    let known_run = |length| wanted.windows(length).position(|run| run.iter().all(Option::is_some));
    let (seen, rest) = wanted.split_at((4..=4 + STAGES).rev().find_map(known_run)? + 4);
    let recent = Recent(std::array::from_fn(|age| seen[seen.len() - 1 - age].unwrap_or_default()));
    let (rounds, rest) = (version.rounds(), Wanted::from(rest));
    let states = states(recent.0[0], &history_stages(recent, &rest), rounds, false);
    let place = seen.len();
    let hunt = states.then(move |state, found| {
        let mut game = Tgm { generator: Generator(state), recent, rounds, opening: false };
        if game.goes_on_with(&rest) {
            let state = format!("{state:08X} after piece {place}");
            found(Resumed { state, origin: None, rest: stream_of(game) });
        }
    });
    let unchecked = seen.iter().flatten().count() - 1;
    Some(MidGame { hunt, log2_states: 25.0 + unchecked as f64 * 7f64.log2() })
}

/// `sifted` gives the states that may follow the draw of a first piece.
fn seeds(
    game: &'static impl AnyGame,
    wanted: Wanted,
    sifted: impl Fn(Piece, &[Option<Piece>]) -> Hunt<u32>,
) -> Hunt<u64> {
    let may_open =
        |&first: &Piece| first.bit() & OPENERS != 0 && wanted[0].is_none_or(|w| w == first);
    let hunts = PIECES.into_iter().filter(may_open).map(|first| sifted(first, &wanted[1..]));
    Hunt::chain(hunts.collect()).then(move |state, found| {
        let mut seed = before(state);
        if !game.deals(seed.into(), &wanted) {
            return;
        }
        found(seed.into());
        // A game passes over S, Z and O at its start, so the states that draw them deal the same.
        while Generator(before(seed)).piece().bit() & OPENERS == 0 {
            seed = before(seed);
            found(seed.into());
        }
    })
}

fn before(state: u32) -> u32 {
    let undo = const { inverse(Generator::MULTIPLIER) };
    state.wrapping_sub(Generator::INCREMENT).wrapping_mul(undo) & STATE_MASK
}

fn states(drawn: Piece, stages: &[Stage], rounds: usize, has_pool: bool) -> Hunt<u32> {
    let id = PIECES.iter().take_while(|&&piece| piece != drawn).count() as u32;
    let sieve = Arc::new(Sieve::new(stages, rounds, has_pool));
    Hunt::in_blocks(1 << 10, 32, stages.len() >= 2, move |low_bits, mut found| {
        low_bits.for_each(|low_bits| sieve.sift(id, low_bits as u32, &mut found));
    })
}

fn known(wanted: &[Option<Piece>]) -> impl Iterator<Item = Piece> {
    wanted.iter().map_while(|&piece| piece).take(STAGES)
}

fn history_stages(mut recent: Recent, wanted: &[Option<Piece>]) -> Vec<Stage> {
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
