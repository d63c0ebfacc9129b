//! Rows that write one piece several times: as events, or as frames.
//!
//! A generator may truly repeat or stick, and that must reach an audit. So only these signatures
//! count, and only where each row of the file, or each item of a list, holds one piece.

use std::fmt::Display;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::RecordedGame;
use super::heading::words;
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::text::quoted;
use crate::wording::LINES_WRAP;

const SPAWNS: &[&str] = &[
    "spawn",
    "spawned",
    "spawning",
    "deal",
    "dealt",
    "draw",
    "drawn",
    "new",
    "next",
    "queued",
    "created",
    "generated",
];
/// No rule in the catalog has a median run this long.
const FRAMES_A_PIECE: usize = 8;
/// Seconds between frames. Rows that are closer come from a loop, and those further apart from play.
const FRAME_SECONDS: std::ops::Range<f64> = 0.008..0.3;
const FEWEST_RUNS: usize = 5;
const FEWEST_DOUBLED_RUNS: usize = 12;
/// Among this many runs, a rule that repeats at random deals some piece only once.
const FEWEST_LONG_RUNS: usize = 60;
const LONGEST_QUEUE: usize = 7;

/// How a file's own count of its pieces moves from row to row.
#[derive(Default)]
pub(super) struct Steps {
    pub(super) by_one: usize,
    pub(super) others: usize,
    /// The index and line of each piece that has the number of the one before.
    pub(super) stalls: Vec<(u32, u32)>,
}

impl Steps {
    /// Refuses a count that rises by one at a time, but has several rows of one piece under a number.
    pub(super) fn check(&self, pieces: &[Option<Piece>]) -> Result<()> {
        let is_echo = |&(at, _): &(u32, u32)| {
            pieces.get(at as usize) == pieces.get((at as usize).wrapping_sub(1))
        };
        let is_count = self.by_one >= FEWEST_RUNS.max(10 * self.others);
        if is_count && self.stalls.len() >= FEWEST_RUNS && self.stalls.iter().all(is_echo) {
            let line = format!("line {}", self.stalls[0].1);
            return Err(refusal(line, "the piece and its number are those of the row before"));
        }
        Ok(())
    }
}

/// The first words met beside the pieces, such as `spawn` and `lock`.
#[derive(Default)]
pub(super) struct Events(IndexSet<String, FxBuildHasher>);

impl Events {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bit that stands for a word, or 0.
    pub(super) fn bit(&mut self, word: &str) -> u32 {
        if word.len() < 2 || !word.starts_with(char::is_alphabetic) {
            return 0;
        }
        let is_full = self.0.len() == u32::BITS as usize;
        let index = self
            .0
            .get_index_of(word)
            .or_else(|| (!is_full).then(|| self.0.insert_full(word.into()).0));
        index.map_or(0, |index| 1 << index)
    }

    /// Keeps only the rows in which a piece is dealt, if some word marks them, and says so.
    /// `marks` has the words of each piece of each game.
    pub(super) fn keep_spawns(
        &self,
        games: &mut [RecordedGame],
        marks: &[Vec<u32>],
    ) -> Option<String> {
        let is_spawn = |word: &str| {
            !word.contains(' ') && words(word).iter().any(|w| SPAWNS.contains(&w.as_str()))
        };
        let marks_spawns = |&(index, word): &(usize, &String)| {
            let has = |mark: u32| mark >> index & 1 == 1;
            let (mut spawns, mut followed, mut others, mut echoes) = (0, 0, 0, 0);
            for (game, marks) in games.iter().zip(marks) {
                for (pieces, marks) in game.pieces.windows(2).zip(marks.windows(2)) {
                    spawns += usize::from(has(marks[0]));
                    followed += usize::from(has(marks[0]) && !has(marks[1]));
                    others += usize::from(!has(marks[1]));
                    echoes += usize::from(!has(marks[1]) && pieces[0] == pieces[1]);
                }
            }
            // Either the word says so and comes throughout, or the other rows only echo its own.
            let is_told = is_spawn(word) && followed >= 2 && followed * 50 > spawns;
            is_told && (spawns * 4 >= others || echoes * 2 > others)
                || spawns >= FEWEST_RUNS && followed * 10 >= spawns * 9 && echoes == others
        };
        let found = self.0.iter().enumerate().filter(marks_spawns);
        let (index, word) = found.min_by_key(|(_, word)| !is_spawn(word))?;
        for (game, marks) in games.iter_mut().zip(marks) {
            game.retain(|at| marks[at] >> index & 1 == 1);
        }
        Some(format!(
            "read only the rows with {}, as the others tell of the same pieces",
            quoted(word)
        ))
    }
}

/// Refuses rows that are frames, that all come twice or more, or that list a queue again and again.
pub(super) fn check(games: &[RecordedGame]) -> Result<()> {
    if let Some((game, width)) = games.iter().find_map(|game| Some((game, queue_width(game)?))) {
        return Err(refusal(
            game.place(width),
            &format!("a queue of {width} is written again after each piece"),
        ));
    }
    let pairs = || games.iter().flat_map(|game| game.pieces.windows(2).map(move |two| (game, two)));
    if pairs().filter(|(_, two)| two[0] == two[1]).count() * 5 < pairs().count() * 2 {
        return Ok(());
    }
    // A game's first and last runs may be cut short.
    let inner = |game: &RecordedGame| {
        let runs = game.pieces.chunk_by(|one, next| one == next).filter(|run| run[0].is_some());
        let mut lengths: Vec<usize> = runs.skip(1).map(<[_]>::len).collect();
        lengths.pop();
        lengths
    };
    let mut runs: Vec<usize> = games.iter().flat_map(inner).collect();
    let steps = games.iter().flat_map(|game| game.times.windows(2));
    let mut steps: Vec<f64> = steps.take(1000).map(|two| two[1] - two[0]).collect();
    runs.sort_unstable();
    steps.sort_by(f64::total_cmp);
    let (run, step) = (runs.get(runs.len() / 2).copied().unwrap_or(0), steps.get(steps.len() / 2));
    let are_frames = runs.len() >= FEWEST_RUNS
        && match step {
            Some(step) if FRAME_SECONDS.contains(step) => run > 2,
            Some(&step) if step >= 2.0 * FRAME_SECONDS.end => false,
            _ => run >= FRAMES_A_PIECE,
        };
    let is_multiple = |times: &usize| {
        let fitting = runs.iter().filter(|run| run.is_multiple_of(*times)).count();
        runs.len() >= FEWEST_DOUBLED_RUNS && fitting * 10 >= runs.len() * 9
    };
    let what = match [4, 3, 2].into_iter().find(is_multiple) {
        _ if are_frames => {
            let apart = step.map_or(String::new(), |s| format!(", {:.0} ms apart", s * 1000.0));
            format!(
                "the rows look like frames (a piece fills about {run}{apart}), which hide every repeat"
            )
        }
        Some(times) => {
            let times = if times == 2 { "twice".into() } else { format!("{times} times") };
            format!(
                "every piece is written {times}, as when both its spawn and its lock are logged"
            )
        }
        None if runs.len() >= FEWEST_LONG_RUNS && runs[0] > 1 => {
            "every piece fills several rows, as when each of its moves is logged".into()
        }
        None => return Ok(()),
    };
    let repeat = |game| {
        Some((game, RecordedGame::pieces(game).windows(2).position(|two| two[0] == two[1])?))
    };
    let repeat = games.iter().find_map(repeat);
    repeat.map_or(Ok(()), |(game, at)| Err(refusal(game.place(at + 1), &what)))
}

/// The length of the queue, if the pieces are its views, each moved on by one.
fn queue_width(game: &RecordedGame) -> Option<usize> {
    (3..=LONGEST_QUEUE).find(|&width| {
        let views = game.pieces.chunks_exact(width);
        // A short loop slides too, but each of its views ends as it begins.
        views.len() >= FEWEST_DOUBLED_RUNS
            && views
                .clone()
                .zip(views.clone().skip(1))
                .all(|(last, now)| now.starts_with(&last[1..]))
            && views.clone().filter(|view| view[0] != view[width - 1]).count() * 2 > views.len()
    })
}

pub(super) fn refusal(place: impl Display, what: &str) -> Error {
    Error::new(format!(
        "{place}: {what}; write each piece once, as it is dealt, or use {LINES_WRAP} if the game \
         truly dealt these repeats"
    ))
}
