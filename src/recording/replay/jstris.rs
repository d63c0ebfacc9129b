//! Jstris replays: `{"c": {settings}, "d": "key presses"}`.

use super::{Replay, number, refusal};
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
/// From this version on, the game takes another seed instead of changing a bad opening.
const RESEEDING_VERSION: f64 = 3.3;

/// Adds the replay's game. `false` if this is no Jstris replay.
pub(super) fn read(root: Node<'_>, replay: &mut Replay) -> Result<bool> {
    let Some(settings) = root.at(&["c"]) else { return Ok(false) };
    let Some(seed) = settings.at(&["seed"]) else { return Ok(false) };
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

    // The mode is the high half of `m`. In some replays it has only a low half.
    let mode = number::<u32>(settings, &["m"]).map(|m| m >> 16).filter(|&mode| mode > 0);
    let is_old = number::<f64>(settings, &["v"]).is_some_and(|v| v < RESEEDING_VERSION);
    let is_snake = |index: usize| matches!(game.pieces[index], Some(Piece::S | Piece::Z));
    let partner = match mode {
        _ if !is_snake(0) => None,
        Some(SPRINT) => Some(if is_snake(1) { 2 } else { 1 }),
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
