//! TETR.IO replays: `.ttr` for one game and `.ttrm` for a match, each in an old and a new layout.

use super::games::{ReplayGames, map_queue, number, refusal};
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::recording::json::Node;
use crate::text::quoted;

const BAG_TYPES: [(&str, &str); 9] = [
    ("7-bag", "tetrio"),
    ("7bag", "tetrio"),
    ("14-bag", "tetrio-14"),
    ("7+1-bag", "tetrio-7+1"),
    ("7+2-bag", "tetrio-7+2"),
    ("7+x-bag", "tetrio-7+x"),
    ("classic", "tetrio-classic"),
    ("pairs", "tetrio-pairs"),
    ("total mayhem", "tetrio-mayhem"),
];

/// The falling piece, the held one, and the longest queue that the game keeps.
const UNPLACED: usize = 2 + 21;

/// Adds the replay's games, round by round and player by player. `false` if it is not TETR.IO's.
pub(super) fn read(root: Node<'_>, replay: &mut ReplayGames) -> Result<bool> {
    let is_zenith = root.at(&["gamemode"]).is_some_and(|mode| mode.text().starts_with("zenith"));
    let mut add = |game: Node<'_>| {
        let number = replay.games.len() + 1;
        read_game(game, is_zenith, replay).map_err(|error| error.at(format!("game {number}")))
    };
    let (new, old) = (root.at(&["replay"]), root.at(&["data"]));
    let has_start = |game: &Node<'_>| {
        let first = game.at(&["events"]).and_then(Node::first);
        first.is_some_and(|event| event.at(&["frame"]).and(event.at(&["data"])).is_some())
    };
    let is_old_match = |data: &Node<'_>| data.first().and_then(|r| r.at(&["replays"])).is_some();
    if let Some(rounds) = new.and_then(|new| new.at(&["rounds"])) {
        rounds.for_each(|round| {
            round.for_each(|player| add(player.at(&["replay"]).unwrap_or(player)))
        })?;
    } else if let Some(rounds) = old.filter(is_old_match) {
        rounds.for_each(|round| round.at(&["replays"]).unwrap_or(round).for_each(&mut add))?;
    } else if let Some(game) =
        new.filter(|new| new.at(&["options"]).is_some()).or(old.filter(has_start))
    {
        add(game)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn read_game(game: Node<'_>, is_zenith: bool, replay: &mut ReplayGames) -> Result<()> {
    // The old layout stores the game's whole state when it begins and when it ends.
    let (mut beginning, mut ending, mut drops) = (None, None, 0);
    game.at(&["events"]).unwrap_or(game).for_each(|event| {
        match event.at(&["type"]).map(Node::text).as_deref() {
            Some("full") if beginning.is_none() => beginning = event.at(&["data"]),
            Some("end") => ending = event.at(&["data", "export"]),
            Some("keydown") => drops += usize::from(event.raw().contains("\"hardDrop\"")),
            _ => {}
        }
        Ok(())
    })?;
    let options = game.at(&["options"]).or_else(|| beginning?.at(&["options"]));
    let (Some(options), Some(seed)) = (options, options.and_then(|options| options.at(&["seed"])))
    else {
        return Err(Error::new("the replay gives no seed; download it again"));
    };
    if is_zenith {
        return Err(refusal("in Quick Play the pieces depend on how the game was played"));
    }
    // A map is `board?queue?hold`.
    let map = options.at(&["map"]).map(Node::text).unwrap_or_default();
    if let Some(queue) = map.split('?').nth(1).filter(|queue| !queue.is_empty()) {
        return Err(map_queue(queue));
    }
    let placed = |state: Node<'_>| number::<usize>(state, &["stats", "piecesplaced"]);
    let length = ending.or(game.at(&["results"])).and_then(placed).unwrap_or(drops);
    let seed = seed.text();
    let seed = seed.strip_suffix(".0").unwrap_or(&seed);
    let dealt = replay.deal(randomizer(options)?, seed, length.saturating_add(UNPLACED))?;

    let is_new_layout = game.at(&["options"]).is_some();
    for state in [beginning, ending].into_iter().flatten().filter(|_| !is_new_layout) {
        if !has_queue(state, placed(state).unwrap_or(0), &dealt.pieces) {
            return Err(refusal("the queue that the replay stores is not what its seed deals"));
        }
    }
    Ok(())
}

fn randomizer(options: Node<'_>) -> Result<&'static str> {
    let option = |name| options.at(&[name]).map(Node::text);
    let bag_type = option("bagtype").unwrap_or("7-bag".into());
    let Some(&(_, id)) = BAG_TYPES.iter().find(|(name, _)| *name == bag_type) else {
        return Err(refusal(match &*bag_type {
            "zenith" => "in Quick Play the pieces depend on how the game was played".to_owned(),
            other => format!("the bag type {} is not in the catalog", quoted(other)),
        }));
    };
    if option("survivalmode").is_some_and(|mode| mode != "none") {
        return Err(refusal("survival mode can take its garbage from the pieces' generator"));
    }
    match (option("no_szo").is_some_and(|value| value == "true"), id) {
        (false, _) => Ok(id),
        (true, "tetrio") => Ok("tetrio-noszo"),
        (true, _) => Err(refusal("it is not known how no_szo changes a bag other than the 7-bag")),
    }
}

/// Whether a stored state's queue, if it has one, is among the pieces dealt, where it should be.
fn has_queue(state: Node<'_>, placed: usize, dealt: &[Option<Piece>]) -> bool {
    let Some(queue) = state.at(&["game", "bag"]) else { return true };
    let Ok(queue) = PieceSet::TETROMINOES.read(&queue.raw().replace(['[', ']', '"'], "")) else {
        return false;
    };
    // A piece may or may not be falling, and another held.
    (placed..=placed.saturating_add(2)).any(|first| {
        let ahead = dealt.get(first..).unwrap_or_default();
        !ahead.is_empty() && queue.iter().zip(ahead).all(|(&piece, &dealt)| Some(piece) == dealt)
    })
}
