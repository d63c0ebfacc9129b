//! The chance that a match is luck.

use rustc_hash::FxHashMap;

use crate::chain::LiveChain;
use crate::erased::StateId;
use crate::error::Result;
use crate::game::tgm3::TerrorInstinct;
use crate::piece::Piece;
use crate::randomizer::Randomizer;

/// More pieces could only lower a chance that is already nothing.
const MOST_PIECES: usize = 200;
const MOST_STATES: usize = 20_000;
/// Past every opening, and a whole number of bags of 6, 7, 9, 14 and 63.
const MID_GAME: std::ops::Range<usize> = 35..35 + 126;

type Spread = Vec<(StateId, f64)>;

/// An upper bound on the chance that the rule with fair dice deals pieces which seeds fit as well.
///
/// A share of the seeds is the game's likelihood. By Markov's inequality, it is `k` times the
/// likelihood of the true source at most 1 time in `k`. For one match in `n` seeds this is `n` times
/// the pieces' chance.
pub(super) fn false_match(log2_share: f64, log2_under_rule: f64) -> f64 {
    (log2_under_rule - log2_share).exp2().min(1.0)
}

/// The chance that fair dice deal the recording, or as much of its beginning as can be followed.
pub(super) fn log2_chance(
    randomizer: &Randomizer,
    wanted: &[Option<Piece>],
    from_start: bool,
) -> Result<f64> {
    // The pool has too many states. The history rule with as many tries is its nearest relative.
    let stand_in = randomizer.game_as::<TerrorInstinct>().map(|_| Randomizer::new("tgm2-demo"));
    let mut chain = LiveChain::new(stand_in.transpose()?.as_ref().unwrap_or(randomizer).rule());
    let start = chain.starts()?;
    let Some(mut alive) = (if from_start { Some(start) } else { mid_game(&mut chain, start) })
    else {
        return Ok(0.0);
    };
    let mut log2 = 0.0;
    for &wanted in wanted.iter().take(randomizer.lap().unwrap_or(MOST_PIECES).min(MOST_PIECES)) {
        let Some((chance, next)) = see(&mut chain, &alive, wanted) else { break };
        log2 += chance.log2();
        alive = next;
    }
    Ok(log2)
}

/// The states at one of the places in `MID_GAME`, picked uniformly.
fn mid_game(chain: &mut LiveChain, mut alive: Spread) -> Option<Spread> {
    let mut mixture = Spread::new();
    for place in 0..MID_GAME.end {
        if MID_GAME.contains(&place) {
            mixture
                .extend(alive.iter().map(|&(state, share)| (state, share / MID_GAME.len() as f64)));
        }
        alive = see(chain, &alive, None)?.1;
    }
    Some(mixture)
}

/// A piece's chance, and the states after it. `None` if it cannot come, or they are too many.
fn see(chain: &mut LiveChain, alive: &Spread, wanted: Option<Piece>) -> Option<(f64, Spread)> {
    let mut next: FxHashMap<StateId, f64> = FxHashMap::default();
    for &(state, share) in alive {
        let steps = chain.steps(state).ok()?.iter();
        for step in steps.filter(|step| wanted.is_none_or(|piece| piece == step.piece)) {
            *next.entry(step.to).or_default() += share * step.chance;
        }
    }
    let chance: f64 = next.values().sum();
    (chance > 0.0 && next.len() <= MOST_STATES)
        .then(|| (chance, next.into_iter().map(|(state, share)| (state, share / chance)).collect()))
}
