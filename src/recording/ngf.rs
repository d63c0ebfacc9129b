//! NESTrisChamps captures: what a program read off each video frame of a NES game.
//!
//! The pieces come from the seven counters on the screen. The next box alone would lose repeats.

use super::limits::{MAX_GAMES, check_count};
use super::{RecordedGame, Recording};
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::rule::nes::SPAWN_TABLE;
use crate::text::counted;

/// About a second of video. A misread digit is over sooner.
const SETTLED_FRAMES: usize = 30;
/// The most pieces that can pass unseen inside one game. A larger jump is a misread.
const MAX_MISSED: usize = 200;

struct Frame {
    game: u16,
    milliseconds: u32,
    next: Option<Piece>,
    counters: [Option<u16>; 7],
}

fn frame_size(first_byte: u8) -> Option<usize> {
    let version = usize::from(first_byte >> 5);
    (1..=3).contains(&version).then_some(70 + version)
}

/// Whether these are frames of one version. Text has the same top bits, but no empty bytes, and
/// UTF-16 has them only in every other place.
pub(super) fn is(bytes: &[u8]) -> bool {
    let Some(size) = bytes.first().and_then(|&byte| frame_size(byte)) else { return false };
    let frames = || bytes.chunks_exact(size).take(1000);
    frames().all(|frame| frame_size(frame[0]) == Some(size))
        && frames().any(|frame| frame.windows(2).any(|pair| pair == [0, 0]))
}

impl Frame {
    fn new(bytes: &[u8]) -> Self {
        let version = usize::from(bytes[0] >> 5);
        let (next_at, bits) = (if version == 1 { 11 } else { 12 }, 7 + version);
        let packed = bytes[next_at + 2..][..9].iter().fold(0, |all, &b| all << 8 | u128::from(b));
        let unknown = (1 << bits) - 1;
        let counter = |index: usize| (packed >> (72 - bits * (index + 1))) as u16 & unknown;
        Self {
            game: u16::from_be_bytes([bytes[1], bytes[2]]),
            milliseconds: u32::from_be_bytes([bytes[3], bytes[4], bytes[5], bytes[6]]) >> 4,
            next: SPAWN_TABLE.get(usize::from(bytes[next_at] % 8)).copied(),
            counters: std::array::from_fn(|index| Some(counter(index)).filter(|&c| c != unknown)),
        }
    }

    fn total(&self) -> Option<u16> {
        self.counters.iter().copied().sum()
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Recording> {
    let size = frame_size(bytes[0]).unwrap_or(bytes.len());
    if let Some(index) = bytes.chunks(size).position(|frame| frame_size(frame[0]) != Some(size)) {
        return Err(Error::new(format!("frame {} is damaged; copy the capture again", index + 1)));
    }
    let frames: Vec<Frame> = bytes.chunks_exact(size).map(Frame::new).collect();
    let (mut games, mut doubts) = (Vec::new(), Doubts::default());
    for frames in frames.chunk_by(|one, next| one.game == next.game).flat_map(split_at_resets) {
        let game = read_game(frames, games.len() + 1, &mut doubts);
        games.extend(Some(game).filter(|game| !game.pieces.is_empty()));
        check_count(games.len(), MAX_GAMES, "games")?;
    }
    if games.is_empty() {
        return Err(Error::new(
            "the capture's piece counters never rise, and the next box alone would lose every \
             repeat; capture a game with its statistics on the screen",
        ));
    }
    let mut notes = doubts.notes();
    if !bytes.len().is_multiple_of(size) {
        notes.push("left out the last frame, which is incomplete".into());
    }
    Ok(Recording { notes, ..Recording::new(PieceSet::TETROMINOES, games)? })
}

/// Cuts where the counters go back to the start and stay low: a game that got no id of its own.
fn split_at_resets(frames: &[Frame]) -> Vec<&[Frame]> {
    let totals: Vec<(usize, u16)> = frames
        .iter()
        .enumerate()
        .filter_map(|(index, frame)| Some((index, frame.total()?)))
        .collect();
    let (mut parts, mut first) = (Vec::new(), 0);
    for (at, &(index, total)) in totals.iter().enumerate().skip(2) {
        let before = totals[at - 1].1.min(totals[at - 2].1);
        if total <= 1 && totals[at..].iter().take(SETTLED_FRAMES).all(|&(_, later)| later < before)
        {
            parts.push(&frames[first..index]);
            first = index;
        }
    }
    parts.push(&frames[first..]);
    parts
}

/// The frames at which a counter rises, and by how much. A true counter never falls, so the
/// readings to trust are the longest series of them that never does.
fn rises(frames: &[Frame], counter: usize) -> Vec<(usize, u16)> {
    let value = |index: usize| frames[index].counters[counter];
    // `ends[n]` is the frame that ends the lowest series of n + 1 readings.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = vec![None; frames.len()];
    for index in (0..frames.len()).filter(|&index| value(index).is_some()) {
        let length = ends.partition_point(|&end| value(end) <= value(index));
        before[index] = ends[..length].last().copied();
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let series = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let steps = series.filter_map(|index| Some((index, value(index)? - value(before[index]?)?)));
    steps.filter(|&(_, step)| step > 0).collect()
}

fn read_game(frames: &[Frame], number: usize, doubts: &mut Doubts) -> RecordedGame {
    let mut spawns: Vec<(usize, Piece, u16)> = Vec::new();
    for (counter, &piece) in SPAWN_TABLE.iter().enumerate() {
        spawns.extend(rises(frames, counter).into_iter().map(|(frame, step)| (frame, piece, step)));
    }
    spawns.sort_unstable();
    let mut groups: Vec<&[(usize, Piece, u16)]> = spawns.chunk_by(|a, b| a.0 == b.0).collect();
    let size =
        |group: &[(usize, Piece, u16)]| group.iter().map(|s| usize::from(s.2)).sum::<usize>();
    // A jump at either end has no readings beyond it to expose it.
    groups.truncate(groups.iter().rposition(|group| size(group) == 1).map_or(0, |last| last + 1));
    let groups = groups.into_iter().skip_while(|group| size(group) > 1);

    let mut game = RecordedGame::default();
    let seconds = |frame: usize| f64::from(frames[frame].milliseconds) / 1000.0;
    let mut since = frames.iter().position(|frame| frame.total().is_some()).unwrap_or(0);
    if frames[since].total() == Some(1) && spawns.first().is_none_or(|spawn| spawn.0 > since) {
        let first = frames[since].counters.iter().position(|&count| count == Some(1));
        game.pieces.push(first.map(|counter| SPAWN_TABLE[counter]));
        game.times.push(seconds(since));
    }
    for group in groups {
        let (frame, piece, _) = group[0];
        let shown = commonest_next(frames.get(since..frame).unwrap_or_default());
        let place = (number, game.pieces.len() + 1);
        let has = |wanted: &Piece| group.iter().any(|spawn| spawn.1 == *wanted);
        match (size(group), shown.filter(has)) {
            (1, agreed) => {
                if agreed != shown && !game.pieces.is_empty() {
                    doubts.disputed.push(place);
                }
                game.pieces.push(Some(piece));
            }
            (2, Some(first)) => {
                let other = group.iter().map(|spawn| spawn.1).find(|&other| other != first);
                doubts.missed.push(place);
                game.pieces.extend([Some(first), other.or(Some(first))]);
            }
            (count, first) => {
                doubts.missed.push(place);
                game.pieces.push(first);
                game.pieces.extend(std::iter::repeat_n(None, count.min(MAX_MISSED) - 1));
            }
        }
        game.times.resize(game.pieces.len(), seconds(frame));
        since = frame;
    }
    game
}

fn commonest_next(frames: &[Frame]) -> Option<Piece> {
    let count = |piece: &Piece| frames.iter().filter(|frame| frame.next == Some(*piece)).count();
    SPAWN_TABLE.into_iter().max_by_key(count).filter(|piece| count(piece) > 0)
}

/// The game and the piece of each place where the reading is not sure.
#[derive(Default)]
struct Doubts {
    disputed: Vec<(usize, usize)>,
    missed: Vec<(usize, usize)>,
}

impl Doubts {
    fn notes(&self) -> Vec<String> {
        let kinds = [
            (&self.disputed, "the next box disagrees with the counters, which were trusted"),
            (&self.missed, "the counters jump; pieces that the next box does not settle are ?"),
        ];
        let note = |(places, what): (&Vec<(usize, usize)>, &str)| {
            let (&(game, piece), count) = (places.first()?, counted(places.len() as u64, "place"));
            Some(format!("in {count}, first at piece {piece} of game {game}, {what}"))
        };
        kinds.into_iter().filter_map(note).collect()
    }
}
