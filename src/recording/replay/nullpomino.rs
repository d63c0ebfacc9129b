//! NullpoMino replays: Java properties, with each player's under the player's number.

use super::games::{ReplayGames, refusal};
use crate::catalog;
use crate::error::{Error, Result};
use crate::text::{grouped, quoted};

/// The game deals this many pieces in advance, and then loops them.
const LOOP: usize = 1400;
/// The falling piece, the held one, and a generous preview.
const UNPLACED: usize = 2 + 7;
const MOST_PLAYERS: usize = 8;
/// Modes that can change the set of pieces, or give their own.
const OTHER_PIECES: [&str; 5] = ["AVALANCHE", "GEM MANIA", "PHYSICIAN", "PRACTICE", "SPF"];

pub(super) fn is(text: &str) -> bool {
    text.contains("0.replay.randSeed") && property(text, "0.replay.randSeed").is_some()
}

/// Adds each player's game.
pub(super) fn read(text: &str, replay: &mut ReplayGames) -> Result<()> {
    let mode = property(text, "name.mode").unwrap_or_default();
    if OTHER_PIECES.iter().any(|other| mode.starts_with(other)) {
        return Err(refusal(format!("the mode {} can have other pieces", quoted(mode))));
    }
    for player in 0..MOST_PLAYERS {
        let own = |key: &str| property(text, &format!("{player}.{key}"));
        let Some(seed) = own("replay.randSeed") else { break };
        let seed = i64::from_str_radix(seed, 16).map_err(|_| {
            Error::new(format!(
                "its seed {} is not signed hex; copy the replay again",
                quoted(seed)
            ))
        })?;
        let class = own("ruleopt.strRandomizer").and_then(|path| path.rsplit('.').next());
        let class = class.unwrap_or_default();
        let title = format!("NullpoMino, {}", class.trim_end_matches("Randomizer"));
        let entry = catalog::entries().find(|entry| entry.title == title).ok_or_else(|| {
            refusal(format!("NullpoMino's randomizer {} is not in the catalog", quoted(class)))
        })?;
        let placed = own("statistics.totalPieceLocked").and_then(|count| count.parse().ok());
        let length = placed.unwrap_or(0usize).saturating_add(UNPLACED);
        replay.deal(entry.id, &seed.to_string(), length.min(LOOP))?;
        if length > LOOP {
            let (game, count) = (player + 1, grouped(LOOP));
            replay.notes.push(format!("game {game} goes on by looping these {count} pieces"));
        }
    }
    Ok(())
}

fn property<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    let value = |line: &'t str| line.trim().strip_prefix(key)?.trim_start().strip_prefix('=');
    text.lines().find_map(value).map(str::trim)
}
