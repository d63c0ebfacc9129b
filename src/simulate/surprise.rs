//! How predictable a rule is to someone who knows it and has seen the whole game so far.

use rustc_hash::FxHashMap;

use super::estimate::Findings;
use crate::chain::{LiveChain, StateId};
use crate::erased::AnyRule;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::piece::MAX_PIECES;

const GAMES: u64 = 32;
/// A multiple of every usual bag size, so that the pieces counted cover each phase alike.
const COUNTED: usize = 504;
const OPENING: usize = 126;
/// Past this many states and steps the hidden state is too large to follow.
const MAX_STATES: usize = 200_000;
const MAX_STEPS: usize = 20_000_000;

/// The entropy in bits of these chances, and the largest of them.
pub(crate) fn predictability(chances: impl Iterator<Item = f64>) -> (f64, f64) {
    let chances = chances.filter(|&chance| chance > 0.0);
    chances.fold((0.0, 0.0), |(bits, best), chance| {
        (bits - chance * chance.log2(), f64::max(best, chance))
    })
}

/// The entropy per piece and the chance of the best guess, from following sampled games with
/// every state that they might be in. `None` if those are too many.
pub(crate) fn sampled_predictability(
    rule: &dyn AnyRule,
    seed: u64,
) -> Result<Option<(Figure, Figure)>> {
    let (mut chain, mut steps_left) = (LiveChain::new(rule), MAX_STEPS);
    let games = (0..GAMES).map(|game| {
        follow(rule, &mut chain, seed.wrapping_mul(GAMES).wrapping_add(game), &mut steps_left)
    });
    let findings = match games.collect::<Result<Vec<_>>>() {
        Ok(games) => Findings::new(games, None),
        Err(error) if error.is_over_budget() => return Ok(None),
        Err(error) => return Err(error),
    };
    let entropy = findings.sampled_mean(|game| game.0, |_| COUNTED as u64);
    let guess = findings.sampled_mean(|game| game.1, |_| COUNTED as u64);
    Ok(entropy.zip(guess.map(|guess| Figure::chance(guess.number).sampled(GAMES * COUNTED as u64))))
}

/// One game's sums of the entropy and of the best guess's chance.
fn follow(
    rule: &dyn AnyRule,
    chain: &mut LiveChain,
    seed: u64,
    steps_left: &mut usize,
) -> Result<(f64, f64)> {
    let too_large = || Error::over_budget("the rule hides too much");
    let mut belief: FxHashMap<StateId, f64> = chain.starts()?.into_iter().collect();
    let (mut bits, mut guesses) = (0.0, 0.0);
    let opening = OPENING + (seed % OPENING as u64) as usize;
    for (place, piece) in rule.stream(seed).take_pieces(opening + COUNTED).into_iter().enumerate() {
        let (mut odds, mut next) = ([0.0; MAX_PIECES], FxHashMap::default());
        for (state, share) in belief {
            let steps = chain.steps(state)?;
            for step in steps {
                odds[step.piece.index()] += share * step.chance;
                if step.piece == piece {
                    *next.entry(step.to).or_insert(0.0) += share * step.chance;
                }
            }
            *steps_left = steps_left.checked_sub(steps.len()).ok_or_else(too_large)?;
            if chain.state_count() > MAX_STATES {
                return Err(too_large());
            }
        }
        if place >= opening {
            let (entropy, best) = predictability(odds.into_iter());
            (bits, guesses) = (bits + entropy, guesses + best);
        }
        next.values_mut().for_each(|share| *share /= odds[piece.index()]);
        belief = next;
    }
    Ok((bits, guesses))
}
