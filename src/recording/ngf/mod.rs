//! NESTrisChamps captures: what a program read off each video frame of a NES game.
//!
//! The next box alone would lose repeats, so each spawn is found by the seven counters on the
//! screen, or else by the four cells that it adds to the board.

mod frame;
mod rises;

use super::limits::{MAX_GAMES, MAX_RECORDED_PIECES, check_count};
use super::{RecordedGame, Recording};
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::rule::nes::SPAWN_TABLE;
use crate::text::counted;
use frame::{Frame, header};
use rises::Rise;

/// About a second of video. A misread digit is over sooner.
const SETTLED_FRAMES: usize = 30;
/// The most pieces that can pass unseen inside one game. A larger jump is a misread.
const MAX_MISSED: usize = 200;
/// The NES waits at least ten frames between a lock and the next spawn.
const FASTEST_PIECE_MS: u32 = 166;
/// How many frames the board and the counters may be apart in showing a spawn.
const LAG_FRAMES: usize = 2;

/// Each frame's bytes and version, up to the first that is damaged or cut short.
fn split(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let first = bytes.first().copied().and_then(header).map(|(version, _)| version);
    std::iter::from_fn(move || {
        let (version, size) = header(*bytes.first()?).filter(|&(v, _)| Some(v) == first)?;
        Some((bytes.split_off(..size)?, version))
    })
}

/// Whether these are frames of one version. Text has the same top bits, but no empty bytes, and
/// UTF-16 has them only in every other place.
pub(super) fn is(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(1 << 16)];
    let rest = head.len() - split(head).map(|(frame, _)| frame.len()).sum::<usize>();
    rest < frame::LARGEST && split(head).any(|(frame, _)| frame.windows(2).any(|two| two == [0, 0]))
}

pub(super) fn read(bytes: &[u8]) -> Result<Recording> {
    let frames: Vec<Frame> = split(bytes).map(|(one, version)| Frame::new(one, version)).collect();
    let rest = &bytes[split(bytes).map(|(frame, _)| frame.len()).sum()..];
    if rest.first().is_some_and(|&byte| header(byte).is_none_or(|(_, size)| size <= rest.len())) {
        let number = frames.len() + 1;
        return Err(Error::new(format!("frame {number} is damaged; copy the capture again")));
    }
    let (mut games, mut uncertainties, mut count) = (Vec::new(), Uncertainties::default(), 0);
    for frames in frames.chunk_by(|one, next| one.game == next.game).flat_map(split_at_resets) {
        uncertainties.game = games.len() + 1;
        let board = rises::of_board(frames);
        let mut game = read_counters(frames, &board, &mut uncertainties);
        if game.pieces.is_empty() {
            game = read_board(frames, &board, &mut uncertainties);
        }
        count += game.pieces.len();
        games.extend(Some(game).filter(|game| !game.pieces.is_empty()));
        check_count(games.len(), MAX_GAMES, "games")?;
        check_count(count, MAX_RECORDED_PIECES, "pieces")?;
    }
    if games.is_empty() {
        return Err(Error::new(
            "neither the piece counters nor the board show a spawn, and the next box alone would \
             lose every repeat; capture a game with its board or its statistics on the screen",
        ));
    }
    let mut notes = uncertainties.notes();
    if !rest.is_empty() {
        notes.push("left out the last frame, which is incomplete".into());
    }
    Ok(Recording { notes, ..Recording::new(PieceSet::TETROMINOES, games)? })
}

/// Cuts where the count goes back to the start and stays low: a game that got no id of its own.
fn split_at_resets(frames: &[Frame]) -> Vec<&[Frame]> {
    let has_counters = frames.iter().any(|frame| frame.total().is_some());
    let count = |frame: &Frame| if has_counters { frame.total() } else { frame.spawned };
    let totals = frames.iter().enumerate().filter_map(|(at, frame)| Some((at, count(frame)?)));
    let totals: Vec<(usize, u16)> = totals.collect();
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

/// How many pieces the clock leaves time for during a rise.
fn time_for(rise: Rise, frames: &[Frame]) -> u32 {
    let elapsed = frames[rise.frame].milliseconds.saturating_sub(frames[rise.after].milliseconds);
    1 + elapsed / FASTEST_PIECE_MS
}

/// How much of a counter's rise is pieces. From 100 up the site follows only the last digit, so
/// one misread adds 10 for good, while the board and the clock stand still.
fn true_step(rise: Rise, frames: &[Frame], board: &[Rise]) -> u16 {
    if rise.step == 1 {
        return 1;
    }
    let first = board.partition_point(|seen| seen.frame + LAG_FRAMES <= rise.after);
    let during = board[first..].iter().take_while(|seen| seen.after < rise.frame + LAG_FRAMES);
    let most = match board {
        // The clock alone is weak evidence, since a video may have been cut.
        [] => time_for(rise, frames) + 2,
        _ => during.map(|seen| u32::from(seen.step)).sum(),
    };
    [rise.step, rise.step % 10].into_iter().find(|&step| u32::from(step) <= most).unwrap_or(0)
}

fn read_counters(
    frames: &[Frame],
    board: &[Rise],
    uncertainties: &mut Uncertainties,
) -> RecordedGame {
    let (mut spawns, mut misreads) = (Vec::<(usize, Piece, u16)>::new(), Vec::new());
    for (counter, &piece) in SPAWN_TABLE.iter().enumerate() {
        for rise in rises::of_counter(frames, counter) {
            let step = true_step(rise, frames, board);
            spawns.extend((step > 0).then_some((rise.frame, piece, step)));
            misreads.extend((step < rise.step).then_some(rise.frame));
        }
    }
    spawns.sort_unstable();
    misreads.sort_unstable();
    let groups: Vec<&[(usize, Piece, u16)]> = spawns.chunk_by(|a, b| a.0 == b.0).collect();
    let size =
        |group: &[(usize, Piece, u16)]| group.iter().map(|s| usize::from(s.2)).sum::<usize>();

    let mut game = RecordedGame::default();
    let mut since = frames.iter().position(|frame| frame.total().is_some()).unwrap_or(0);
    if frames[since].total() == Some(1) && spawns.first().is_none_or(|spawn| spawn.0 > since) {
        let first = frames[since].counters.iter().position(|&count| count == Some(1));
        game.pieces.push(first.map(|counter| SPAWN_TABLE[counter]));
        game.times.push(seconds(&frames[since]));
    }
    for &group in between_single_steps(&groups, |group| size(group) == 1) {
        let (frame, piece, _) = group[0];
        let shown = commonest_next(frames.get(since..frame).unwrap_or_default());
        let has = |wanted: &Piece| group.iter().any(|spawn| spawn.1 == *wanted);
        let misreads_until = |end: usize| misreads.partition_point(|&misread| misread <= end);
        if misreads_until(frame) > misreads_until(since) {
            uncertainties.add(MISREAD, &game);
        }
        match (size(group), shown.filter(has)) {
            (1, agreed) => {
                if agreed != shown && !game.pieces.is_empty() {
                    uncertainties.add(DISPUTED, &game);
                }
                game.pieces.push(Some(piece));
            }
            (2, Some(first)) => {
                let other = group.iter().map(|spawn| spawn.1).find(|&other| other != first);
                uncertainties.add(MISSED, &game);
                game.pieces.extend([Some(first), other.or(Some(first))]);
            }
            (count, first) => {
                uncertainties.add(MISSED, &game);
                game.pieces.push(first);
                game.pieces.extend(std::iter::repeat_n(None, count.min(MAX_MISSED) - 1));
            }
        }
        game.times.resize(game.pieces.len(), seconds(&frames[frame]));
        since = frame;
    }
    game
}

/// Each piece that spawns is the one that the next box showed until then.
fn read_board(frames: &[Frame], board: &[Rise], uncertainties: &mut Uncertainties) -> RecordedGame {
    let mut game = RecordedGame::default();
    let spawns = between_single_steps(board, |rise| rise.step == 1);
    // A menu between games can pass for a spawn or two.
    let [first, _, _, ..] = spawns else { return game };
    uncertainties.add(NO_COUNTERS, &game);
    let count = frames[first.after].spawned;
    let mut since = frames.iter().position(|frame| frame.spawned == count).unwrap_or(0);
    if count == Some(1) {
        // The next box never shows a game's first piece.
        game.pieces.push(None);
        game.times.push(seconds(&frames[since]));
    }
    for &rise in spawns {
        let shown = frames.get(since..=rise.after).unwrap_or_default();
        game.pieces.push(commonest_next(shown));
        // A misread number of lines makes a step that there was no time for.
        let step = u32::from(rise.step).min(time_for(rise, frames)) as usize;
        if rise.step > 1 {
            uncertainties.add(BOARD_JUMPS, &game);
        }
        game.pieces.extend(std::iter::repeat_n(None, step.min(MAX_MISSED) - 1));
        game.times.resize(game.pieces.len(), seconds(&frames[rise.frame]));
        since = rise.frame;
    }
    game
}

/// A jump at either end has no readings beyond it to expose it.
fn between_single_steps<T>(steps: &[T], is_single: impl Fn(&T) -> bool) -> &[T] {
    let end = steps.iter().rposition(&is_single).map_or(0, |last| last + 1);
    &steps[steps.iter().position(is_single).unwrap_or(0)..end]
}

fn seconds(frame: &Frame) -> f64 {
    f64::from(frame.milliseconds) / 1000.0
}

fn commonest_next(frames: &[Frame]) -> Option<Piece> {
    let count = |piece: &Piece| frames.iter().filter(|frame| frame.next == Some(*piece)).count();
    SPAWN_TABLE.into_iter().max_by_key(count).filter(|piece| count(piece) > 0)
}

const DISPUTED: &str = "the next box disagrees with the counters, which were trusted";
const MISSED: &str = "the counters jump; pieces that the next box does not settle are ?";
const MISREAD: &str = "a counter jumps by more pieces than passed, which was taken as a misread";
const NO_COUNTERS: &str = "there are no counters, so the pieces come from the board and the next \
                           box, and a few may be wrong";
const BOARD_JUMPS: &str = "the board jumps; pieces that may have passed unseen are ?";

/// The places where the reading is not sure.
#[derive(Default)]
struct Uncertainties {
    /// The number of the game being read.
    game: usize,
    /// Each reason, the game and the piece where it first arose, and how often it did.
    found: Vec<(&'static str, usize, usize, u64)>,
}

impl Uncertainties {
    fn add(&mut self, reason: &'static str, so_far: &RecordedGame) {
        match self.found.iter_mut().find(|(known, ..)| *known == reason) {
            Some((.., count)) => *count += 1,
            None => self.found.push((reason, self.game, so_far.pieces.len() + 1, 1)),
        }
    }

    fn notes(&self) -> Vec<String> {
        let note = |&(reason, game, piece, count): &(&str, usize, usize, u64)| {
            format!(
                "in {}, first at piece {piece} of game {game}, {reason}",
                counted(count, "place")
            )
        };
        self.found.iter().map(note).collect()
    }
}
