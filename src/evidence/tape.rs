//! A recording as one rule is asked about it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::replay::Replay;
use crate::piece::{Piece, PieceSet};
use crate::recording::Recording;

/// What is known of one piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    /// The pieces that it may be: one, all if it went unseen, none if the set lacks it.
    pub(super) mask: u32,
    /// A replayed piece must still fit the rule, but is no new evidence.
    pub(super) is_replayed: bool,
}

impl Seen {
    /// The piece, if it is known which it was.
    pub(super) fn piece(self) -> Option<Piece> {
        self.mask.is_power_of_two().then(|| Piece::new(self.mask.trailing_zeros() as usize))
    }
}

/// Games end to end, in the pieces of one set.
#[derive(Clone)]
pub(crate) struct Tape {
    pub(super) set: PieceSet,
    pub(super) seen: Vec<Seen>,
    pub(super) games: Vec<Range<usize>>,
}

impl Tape {
    /// The recording in the pieces of `set`, which are matched by name.
    pub(crate) fn new(recording: &Recording, set: PieceSet, replays: &[Replay]) -> Self {
        let written = recording.piece_set();
        let bit = |piece: Piece| set.find(written.name(piece)).map_or(0, Piece::bit);
        let bits: Vec<u32> = written.iter().map(bit).collect();
        let mask = |piece: &Option<Piece>| piece.map_or(set.mask(), |piece| bits[piece.index()]);
        let games = recording.games().iter().map(|game| game.pieces().iter().map(mask));
        let mut tape = Self::of_masks(set, games);
        for replay in replays {
            let first = tape.games[replay.at.game - 1].start + replay.at.piece - 1;
            tape.seen[first..][..replay.length].iter_mut().for_each(|s| s.is_replayed = true);
        }
        tape
    }

    /// Empties each replayed game that is just like an earlier replayed one, and so has nothing to add.
    pub(super) fn without_copies(self) -> Self {
        let (mut met, mut seen, mut games) = (FxHashSet::default(), Vec::new(), Vec::new());
        for game in (0..self.games.len()).map(|game| self.game(game)) {
            let first = seen.len();
            if !game.iter().all(|seen| seen.is_replayed) || met.insert(game) {
                seen.extend(game);
            }
            games.push(first..seen.len());
        }
        Self { set: self.set, seen, games }
    }

    /// One game, in which `None` is a piece that went unseen.
    pub(crate) fn of_game(set: PieceSet, pieces: impl IntoIterator<Item = Option<Piece>>) -> Self {
        Self::of_masks(set, [pieces.into_iter().map(|p| p.map_or(set.mask(), Piece::bit))])
    }

    pub(super) fn of_masks(
        set: PieceSet,
        games: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        let mut tape = Self { set, seen: Vec::new(), games: Vec::new() };
        for game in games {
            let first = tape.seen.len();
            tape.seen.extend(game.into_iter().map(|mask| Seen { mask, is_replayed: false }));
            tape.games.push(first..tape.seen.len());
        }
        tape
    }

    /// Whether any known piece comes twice in a row.
    pub(super) fn has_repeat(&self) -> bool {
        let mut pairs = (0..self.games.len()).flat_map(|game| self.game(game).windows(2));
        pairs.any(|pair| pair[0].piece().is_some() && pair[0].mask == pair[1].mask)
    }

    /// The games that are not empty.
    pub(super) fn played(&self) -> impl Iterator<Item = &Range<usize>> {
        self.games.iter().filter(|game| !game.is_empty())
    }

    pub(super) fn game(&self, index: usize) -> &[Seen] {
        &self.seen[self.games[index].clone()]
    }
}

/// The pieces among these that are evidence.
pub(super) fn fresh_count(seen: &[Seen]) -> usize {
    seen.iter().filter(|seen| !seen.is_replayed && seen.piece().is_some()).count()
}

/// A piece of a recording. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub struct Position {
    /// Which game.
    pub game: usize,
    /// Which piece of that game.
    pub piece: usize,
}

impl Position {
    pub(super) fn of_indexes(game: usize, piece: usize) -> Self {
        Self { game: game + 1, piece: piece + 1 }
    }
}
