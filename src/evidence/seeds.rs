//! Seeds as evidence. They defend a rule, and never accuse one.

use std::cmp::Reverse;

use super::contest::Contest;
use super::field::{Case, Contender};
use super::filter::Notation;
use super::tape::{Tape, fresh_count};
use crate::error::Result;
use crate::progress::Progress;
use crate::seed::{QuickMatch, Space, is_quick, quick_match};

/// The most games of a recording whose seeds are looked for, longest first.
const MOST_GAMES: usize = 16;
/// A randomizer that deals none of this many is not tried on the rest.
const FIRST_GAMES: usize = 3;
/// A match must be this many bits further beyond luck than alpha, since many ids are tried.
const FOR_MANY_IDS: f64 = 4.0;
/// Real generators are close to their rules, so a rule that is out by this many bits has no seed.
const BEYOND_HELP: f64 = 30.0;
/// Seeds that merge can make a match this many bits likelier than one seed does.
const FOR_MERGED_SEEDS: f64 = 4.0;
/// More pieces could only lower a chance of luck that is already nothing.
const TELLING_PIECES: usize = 200;

/// A game whose seed deals one game of the recording.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct SeedMatch {
    /// The catalog id of the game.
    pub id: String,
    /// The lowest seeds that deal it from its first piece, twins included.
    pub seeds: Vec<String>,
    /// The generator's states that deal it from the middle of a game.
    pub states: Vec<String>,
    /// The chance of such a match if fair dice had dealt the pieces, at most.
    pub false_match: f64,
    /// Which game of the recording, counting from 1.
    pub game: usize,
}

/// Finds the matches that luck does not explain, and credits their rules with them.
pub(super) fn defend(
    field: &mut [Contender],
    contest: &mut Contest,
    case: &Case,
    progress: &Progress,
) -> Result<Vec<SeedMatch>> {
    let fresh = |game: usize| fresh_count(case.tape.game(game));
    let bits_a_piece = (case.tape.set.count() as f64).log2();
    let mut games: Vec<usize> =
        (0..case.tape.games.len()).filter(|&game| fresh(game) > 0).collect();
    games.sort_by_cached_key(|&game| Reverse(fresh(game)));
    games.truncate(if case.recording.has_hold() { 0 } else { MOST_GAMES });
    let most_luck = (-case.threshold.max(10.0) - FOR_MANY_IDS).exp2() / games.len().max(1) as f64;
    let (leader, needed) = (contest.leader(), contest.accuser() - case.threshold);
    let mut matches = Vec::new();
    for (index, standing) in contest.standings.iter_mut().enumerate() {
        let is_lost = standing.defence() <= needed - BEYOND_HELP;
        if is_lost || field[index].randomizer.pieces() != case.tape.set {
            continue;
        }
        for randomizer in field[index].games.clone().into_iter().filter(is_quick) {
            let (mut found, mut likelihood) = (Vec::new(), case.by_plain_chance());
            let seed_bits = (Space::whole(randomizer.seeds()).sets() as f64).log2();
            let fewest_bits = seed_bits - most_luck.log2() - FOR_MERGED_SEEDS;
            for (tried, &game) in games.iter().enumerate() {
                let is_too_short = bits_a_piece * (fresh(game) as f64) < fewest_bits;
                if is_too_short || tried == FIRST_GAMES && found.is_empty() {
                    break;
                }
                progress.check()?;
                let pieces = case.recording.games()[game].pieces();
                let from_start = case.recording.is_from_start();
                let Some(hit) = quick_match(&randomizer, pieces, from_start) else { continue };
                let false_match = luck(field, [index, leader], case, game, &hit)?;
                if false_match <= most_luck {
                    likelihood += (hit.log2_share + bits_a_piece * fresh(game) as f64).max(0.0);
                    let (id, game) = (randomizer.id().to_owned(), game + 1);
                    let QuickMatch { seeds, states, .. } = hit;
                    found.push(SeedMatch { id, seeds, states, false_match, game });
                }
            }
            if !found.is_empty() {
                standing.real = standing.real.max(likelihood);
            }
            matches.append(&mut found);
        }
    }
    matches.sort_by_key(|found| found.game);
    Ok(matches)
}

/// The chance of such a match under whichever of these rules makes it likeliest. The game's own rule
/// is not enough: pieces from a stricter rule match by luck far more often.
fn luck(
    field: &mut [Contender],
    rules: [usize; 2],
    case: &Case,
    game: usize,
    hit: &QuickMatch,
) -> Result<f64> {
    let fresh = case.tape.game(game).iter().take(TELLING_PIECES).copied().collect::<Vec<_>>();
    let games = std::iter::once(0..fresh.len()).collect();
    let tape = Tape { set: case.tape.set, seen: fresh, games };
    let mut luck: f64 = 0.0;
    for index in rules {
        if field[index].randomizer.pieces() == tape.set {
            let filter = field[index].filter(case.recording.is_from_start())?;
            luck = luck.max(hit.false_match(filter.as_written(&tape, Notation::Dealt)?.likeliest));
        }
    }
    Ok(luck)
}
