//! Replays. They hold a seed and the name of a rule, so their pieces are dealt again.
//!
//! They hold players' names too. No field that could be one is ever read.

mod jstris;
mod lz;
mod nullpomino;
mod tetrio;

use super::json::{self, Node};
use super::limits::{MAX_GAMES, MAX_RECORDED_PIECES, check_count};
use super::{RecordedGame, Recording};
use crate::DealOptions;
use crate::error::{Error, Result};
use crate::piece::PieceSet;
use crate::randomizer::Randomizer;
use crate::text::{counted, printable, quoted};

/// How many pieces to deal for a game that was shorter, or whose length the replay does not give.
const FEWEST_PIECES: usize = 140;

/// The replay that this text is, if it is one.
pub(super) fn read(text: &str) -> Result<Option<Recording>> {
    let text = text.trim();
    if lz::is_packed_object(text) {
        let stranger = || Error::new("this is packed like a Jstris replay, but holds no seed");
        return read_json(&lz::unpack(text)?)?.ok_or_else(stranger).map(Some);
    }
    if text.starts_with("http") && !text.contains(char::is_whitespace) {
        return Err(Error::new("this is a link; download the replay, and give its file"));
    }
    if nullpomino::is(text) {
        let mut replay = ReplayGames::default();
        nullpomino::read(text, &mut replay)?;
        return replay.finish().map(Some);
    }
    let has_a_replays_key =
        || ["\"c\"", "\"data\"", "\"replay\""].iter().any(|key| text.contains(key));
    if text.starts_with('{') && has_a_replays_key() { read_json(text) } else { Ok(None) }
}

fn read_json(text: &str) -> Result<Option<Recording>> {
    let mut replay = ReplayGames::default();
    for root in json::values(text)? {
        let is_replay = match root {
            Ok(root) => jstris::read(root, &mut replay)? || tetrio::read(root, &mut replay)?,
            Err(_) => false,
        };
        match (is_replay, replay.games.is_empty()) {
            (true, _) => {}
            (false, true) => return Ok(None),
            (false, false) => return Err(Error::new("other data follows the replay; remove it")),
        }
    }
    replay.finish().map(Some)
}

#[derive(Default)]
struct ReplayGames {
    games: Vec<RecordedGame>,
    piece_count: usize,
    notes: Vec<String>,
}

impl ReplayGames {
    /// Adds a game of at least `length` pieces.
    fn deal(&mut self, id: &'static str, seed: &str, length: usize) -> Result<&mut RecordedGame> {
        let length = length.max(FEWEST_PIECES);
        self.piece_count = self.piece_count.saturating_add(length);
        check_count(self.piece_count, MAX_RECORDED_PIECES, "pieces")?;
        check_count(self.games.len() + 1, MAX_GAMES, "games")?;
        let pieces = Randomizer::new(id)?.deal(&DealOptions::new().seed(seed))?.take(length);
        let game = RecordedGame::new(pieces.map(Some).collect());
        let index = self.games.len();
        self.games.push(RecordedGame { seed: Some(seed.into()), randomizer: Some(id), ..game });
        Ok(&mut self.games[index])
    }

    fn finish(mut self) -> Result<Recording> {
        let Some(first) = self.games.first() else {
            return Err(Error::new("the replay holds no game; download it again"));
        };
        let (id, seed) = (first.randomizer().unwrap_or_default(), first.seed().unwrap_or_default());
        let more = match self.games.len() as u64 - 1 {
            0 => String::new(),
            more => format!(" and {} (--json lists their seeds)", counted(more, "more game")),
        };
        self.notes.insert(0, format!(
            "a replay holds a seed and no pieces, so they were dealt again, perhaps past the game's \
             end: {id} seed {}{more}",
            printable(seed)
        ));
        let recording = Recording::new(PieceSet::TETROMINOES, self.games)?;
        Ok(Recording { notes: self.notes, start: true, exact: true, ..recording })
    }
}

/// The number at a path, if there is one.
fn number<T: std::str::FromStr>(node: Node<'_>, path: &[&str]) -> Option<T> {
    node.at(path)?.text().parse().ok()
}

fn refusal(why: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "{why}, so its pieces cannot be dealt again; watch the replay and note them as letters"
    ))
}

/// Pieces that a map's author chose would be taken for a fault of the randomizer.
fn map_queue(queue: &str) -> Error {
    let queue = quoted(&queue.to_uppercase());
    Error::new(format!(
        "its map gives the queue {queue}, which no randomizer dealt; give a replay without one"
    ))
}
