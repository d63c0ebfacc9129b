//! The numbers that a player could count in a recording, with their places.

use std::ops::Range;

use super::position::Position;
use crate::figure::ByPiece;
use crate::piece::{Piece, PieceSet};
use crate::recording::Recording;

/// What was counted. Nothing is counted across two games, or across a piece that went unseen.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Observed {
    /// Whether every game can be cut into sevens with no piece twice in a group, partial ends
    /// included. `None` if no game has seven pieces, or if they are not tetrominoes.
    pub complete_bags: Option<bool>,
    /// For each game, the cuts that fit: how many pieces come before its first whole bag.
    pub bag_offsets: Vec<Vec<usize>>,
    /// The most other pieces between two I. `None` if no two were seen.
    pub longest_i_drought: Option<usize>,
    /// The first piece of that drought.
    pub longest_i_drought_at: Option<Position>,
    /// The longest stretch without an I, a game's opening and end included. `None` if the set has no I.
    pub longest_i_wait: Option<usize>,
    /// The first piece of that stretch.
    pub longest_i_wait_at: Option<Position>,
    /// The most S and Z in a row.
    pub longest_snake_run: usize,
    /// The first piece of that run.
    pub longest_snake_run_at: Option<Position>,
    /// The pieces that are the same as the one before.
    pub repeats: usize,
    /// The pieces that could have been repeats: all that follow a known one.
    pub pairs: usize,
    /// How often each piece came.
    pub counts: ByPiece<usize>,
    /// Each piece's share of those that were seen.
    pub shares: ByPiece<f64>,
}

impl Observed {
    pub(crate) fn new(recording: &Recording) -> Self {
        let set = recording.piece_set();
        let games = || recording.games().iter().map(|game| game.pieces());
        let is_tetris = set == PieceSet::TETROMINOES;
        let bag_offsets: Vec<Vec<usize>> = games()
            .map(|game| (0..7).filter(|&at| is_tetris && fits_bags(game, at)).collect())
            .collect();
        let complete_bags = (is_tetris && games().any(|game| game.len() >= 7))
            .then(|| bag_offsets.iter().all(|offsets| !offsets.is_empty()));
        let pairs = || games().flat_map(|game| game.windows(2)).filter(|p| !p.contains(&None));
        let mut tally = vec![0; set.count()];
        games().flatten().flatten().for_each(|piece| tally[piece.index()] += 1);
        let known = tally.iter().sum::<usize>().max(1) as f64;
        let (i, snakes) = (set.find("I"), [set.find("S"), set.find("Z")]);
        let [mut drought, mut wait, mut snake_run] = [None, i.map(|_| (0, None)), None];
        for (number, game) in games().enumerate() {
            let keep = |longest: &mut Option<(usize, Option<Position>)>, run: Range<usize>| {
                if longest.is_none_or(|(length, _)| run.len() > length) {
                    *longest = Some((run.len(), Some(Position::of_indexes(number, run.start))));
                }
            };
            for run in runs(game, |piece| piece.is_some() && piece != i).filter(|_| i.is_some()) {
                if run.start > 0 && game[run.start - 1] == i && game.get(run.end) == Some(&i) {
                    keep(&mut drought, run.clone());
                }
                keep(&mut wait, run);
            }
            let runs = runs(game, |piece| piece.is_some() && snakes.contains(&piece));
            runs.filter(|run| !run.is_empty()).for_each(|run| keep(&mut snake_run, run));
        }
        Self {
            complete_bags,
            bag_offsets,
            longest_i_drought: drought.map(|(length, _)| length),
            longest_i_drought_at: drought.and_then(|(_, at)| at),
            longest_i_wait: wait.map(|(length, _)| length),
            longest_i_wait_at: wait.and_then(|(_, at)| at),
            longest_snake_run: snake_run.map_or(0, |(length, _)| length),
            longest_snake_run_at: snake_run.and_then(|(_, at)| at),
            repeats: pairs().filter(|pair| pair[0] == pair[1]).count(),
            pairs: pairs().count(),
            counts: ByPiece::new(set, |piece| tally[piece.index()]),
            shares: ByPiece::new(set, |piece| tally[piece.index()] as f64 / known),
        }
    }
}

fn fits_bags(game: &[Option<Piece>], offset: usize) -> bool {
    let (head, rest) = game.split_at(offset.min(game.len()));
    std::iter::once(head).chain(rest.chunks(7)).all(|bag| {
        let mask = bag.iter().flatten().fold(0, |mask, piece| mask | piece.bit());
        mask.count_ones() as usize == bag.iter().flatten().count()
    })
}

/// The stretches between the pieces that do not belong, empty ones included.
fn runs(
    game: &[Option<Piece>],
    belongs: impl Fn(Option<Piece>) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    game.split(move |&piece| !belongs(piece)).scan(0, |next, run| {
        let first = std::mem::replace(next, *next + run.len() + 1);
        Some(first..first + run.len())
    })
}
