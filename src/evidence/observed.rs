//! The numbers that a player could count in a recording, with their places.

use super::tape::Position;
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
        let snakes = [set.find("S"), set.find("Z")];
        let drought = longest(games().map(|game| droughts(game, set.find("I"))));
        let snake_run = longest(games().map(|game| runs(game, snakes)));
        Self {
            complete_bags,
            bag_offsets,
            longest_i_drought: drought.map(|(length, _)| length),
            longest_i_drought_at: drought.map(|(_, at)| at),
            longest_snake_run: snake_run.map_or(0, |(length, _)| length),
            longest_snake_run_at: snake_run.map(|(_, at)| at),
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

/// The length and first index of each drought that has both its ends.
fn droughts(game: &[Option<Piece>], of: Option<Piece>) -> impl Iterator<Item = (usize, usize)> {
    let mut began = None;
    game.iter().enumerate().filter_map(move |(index, &piece)| match piece {
        None => began.take().and(None),
        _ if piece == of => began.replace(index + 1).map(|began| (index - began, began)),
        _ => None,
    })
}

/// The length so far and first index of a run, at each of its pieces.
fn runs(game: &[Option<Piece>], of: [Option<Piece>; 2]) -> impl Iterator<Item = (usize, usize)> {
    let mut length = 0;
    game.iter().enumerate().filter_map(move |(index, piece)| {
        length = if piece.is_some() && of.contains(piece) { length + 1 } else { 0 };
        (length > 0).then(|| (length, index + 1 - length))
    })
}

/// The first of the longest stretches in any game.
fn longest(
    games: impl Iterator<Item = impl Iterator<Item = (usize, usize)>>,
) -> Option<(usize, Position)> {
    let stretches = games.enumerate().flat_map(|(game, stretches)| {
        stretches.map(move |(length, first)| (length, Position::of_indexes(game, first)))
    });
    stretches.min_by_key(|&(length, _)| std::cmp::Reverse(length))
}
