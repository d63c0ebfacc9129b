//! How predictable a rule is to someone who knows it and has seen the whole game so far.

use super::estimate::Findings;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::infer::{Channel, Filter, LazyChain};
use crate::progress::Progress;
use crate::randomizer::Randomizer;

const GAMES: u64 = 32;
/// A multiple of every usual bag size, so that the pieces counted cover each phase alike.
const COUNTED: usize = 504;
const OPENING: usize = 126;
/// Past this many states at once, or this much work in all, the hidden state is too large to follow.
const MAX_STATES: usize = 20_000;
const MAX_WORK: u64 = 12_000_000;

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
    rule: &Randomizer,
    seed: u64,
    progress: &Progress,
) -> Result<Option<(Figure, Figure)>> {
    let mut chain = LazyChain::new(rule, true)?;
    chain.begin_job(progress);
    let mut filter = Filter::new(&mut chain, Channel::exact(rule.pieces().count()), true, 16)?
        .exact_up_to(MAX_STATES);
    let games = (0..GAMES)
        .map(|game| follow(rule, &mut filter, seed.wrapping_mul(GAMES).wrapping_add(game)));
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
fn follow(rule: &Randomizer, filter: &mut Filter, seed: u64) -> Result<(f64, f64)> {
    let (mut bits, mut guesses) = (0.0, 0.0);
    let opening = OPENING + (seed % OPENING as u64) as usize;
    filter.begin_game([1.0, 0.0, 0.0])?;
    for (place, piece) in
        rule.rule().stream(seed).take_pieces(opening + COUNTED).into_iter().enumerate()
    {
        if place >= opening {
            let (entropy, best) = predictability(filter.odds()?.into_iter());
            (bits, guesses) = (bits + entropy, guesses + best);
        }
        filter.see(piece.bit())?;
        if !filter.is_exact() || filter.work() > MAX_WORK {
            return Err(Error::over_budget("the rule hides too much"));
        }
    }
    Ok((bits, guesses))
}
