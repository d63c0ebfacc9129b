//! Jstris replays: `{"c": {settings}, "d": "key presses"}`.

use super::games::{ReplayGames, map_queue, number, refusal};
use crate::error::Result;
use crate::piece::Piece;
use crate::recording::json::Node;
use crate::text::quoted;

/// The randomizers by their number in `rnd`.
const RANDOMIZERS: [&str; 9] = [
    "jstris",
    "jstris-14",
    "jstris-classic",
    "jstris-one-block",
    "jstris-two-block",
    "jstris-one-7bag",
    "jstris-one-14bag",
    "jstris-c2sim",
    "jstris-repeat",
];

const SPRINT: u32 = 1;
const PRACTICE: u32 = 2;
const MAP: u32 = 6;
/// The block sets from this one on have other shapes than the seven, and bags of other sizes.
const FIRST_OTHER_SHAPES: u32 = 4;
/// From this version on, the game takes another seed instead of changing a bad opening.
const RESEEDING_VERSION: f64 = 3.3;

/// Adds the replay's game. `false` if this is no Jstris replay.
pub(super) fn read(root: Node<'_>, replay: &mut ReplayGames) -> Result<bool> {
    let Some(settings) = root.at(&["c"]) else { return Ok(false) };
    let Some(seed) = settings.at(&["seed"]) else { return Ok(false) };
    let version = number::<f64>(settings, &["v"]);
    // The mode is the high half of `m`. Old Sprints have only a low half.
    let mode = number::<u32>(settings, &["m"]).map(|m| (m >> 16).max(SPRINT));
    let block_set = number::<u32>(settings, &["bbs"]).unwrap_or(0);
    if version.is_some_and(|version| version < 2.0) {
        return Err(refusal("version 1 of Jstris's replays has another generator"));
    }
    if block_set >= FIRST_OTHER_SHAPES {
        let shapes = if block_set == FIRST_OTHER_SHAPES { "pentominoes" } else { "other shapes" };
        return Err(refusal(format!("its block set {block_set} is {shapes}")));
    }
    let queue = root.at(&["map", "queue"]).map(Node::text).filter(|queue| !queue.is_empty());
    if let (Some(queue), Some(MAP)) = (queue, mode) {
        return Err(map_queue(&queue));
    }
    let id = match settings.at(&["rnd"]).map(Node::text).filter(|rnd| rnd != "0") {
        Some(rnd) => {
            rnd.parse().ok().and_then(|rnd: usize| RANDOMIZERS.get(rnd).copied()).ok_or_else(
                || refusal(format!("Jstris's randomizer {} is not in the catalog", quoted(&rnd))),
            )?
        }
        None if number(settings, &["r"]) == Some(3) => {
            replay.notes.push(String::from(
                "Jstris's ruleset 3 is reported to use jstris-classic, which no real replay has \
                 confirmed; compare the first pieces with the game",
            ));
            RANDOMIZERS[2]
        }
        None => RANDOMIZERS[0],
    };
    let game = replay.deal(id, &seed.text(), 0)?;

    let is_old = version.is_some_and(|version| version < RESEEDING_VERSION);
    let is_snake = |index: usize| matches!(game.pieces[index], Some(Piece::S | Piece::Z));
    let partner = match mode {
        _ if !is_snake(0) => None,
        Some(SPRINT) => (block_set == 0).then_some(if is_snake(1) { 2 } else { 1 }),
        Some(PRACTICE) => None,
        Some(_) => (is_old && is_snake(1)).then_some(2),
        None if is_old => {
            return Err(refusal(
                "this old replay does not give its mode, which decides its opening",
            ));
        }
        None => None,
    };
    if let Some(partner) = partner {
        game.pieces.swap(0, partner);
        replay.notes.push(format!(
            "pieces 1 and {} changed places, as they do in Jstris's viewer when this mode opens \
             with S or Z",
            partner + 1
        ));
    }
    Ok(true)
}
