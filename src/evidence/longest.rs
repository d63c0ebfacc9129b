//! A recording's longest droughts and runs, and the limits that they suggest.

use super::sequence::Sequence;
use crate::piece::{MAX_PIECES, Piece, PieceSet};
use crate::rule::limits::{LimitKind, MaxLength};

/// A limit shows in being reached again and again. Luck gives so many ties about once in 1,000.
const FEWEST_TIES: usize = 4;
const LONGEST_DROUGHT: usize = 200;

/// The longest of one kind of drought or run.
pub(super) struct Longest {
    pub(super) limit: MaxLength,
    /// The indexes of the pieces that ended one of that length.
    pub(super) ended_at: Vec<usize>,
}

impl Longest {
    fn new(kind: LimitKind, named: u32) -> Self {
        Self { limit: MaxLength { kind, named, most: 0 }, ended_at: Vec::new() }
    }

    #[inline]
    fn note(&mut self, length: usize, ended_at: Option<usize>) {
        let length = u16::try_from(length).unwrap_or(u16::MAX);
        if length > self.limit.most {
            (self.limit.most, self.ended_at) = (length, Vec::new());
        }
        if length == self.limit.most && length > 0 {
            self.ended_at.extend(ended_at);
        }
    }
}

/// Each piece's longest drought, then each piece's longest run, then that of the snakes if there are any.
pub(super) fn longest(sequence: &Sequence) -> Vec<Longest> {
    let (set, count) = (sequence.set, sequence.set.count());
    let snakes = if set == PieceSet::TETROMINOES { Piece::S.bit() | Piece::Z.bit() } else { 0 };
    let of_kind = |kind| set.iter().map(move |piece| Longest::new(kind, piece.bit()));
    let mut all = Vec::from_iter(of_kind(LimitKind::Drought).chain(of_kind(LimitKind::Run)));
    all.extend((snakes != 0).then(|| Longest::new(LimitKind::Run, snakes)));
    for game in &sequence.games {
        let mut first = game.start;
        for stretch in sequence.seen[game.clone()].split(|seen| seen.fresh().is_none()) {
            let (mut waits_from, mut run, mut snake_run) = ([first; MAX_PIECES], (0, 0), 0);
            let end = first + stretch.len();
            for (index, piece) in (first..).zip(stretch.iter().filter_map(|seen| seen.piece())) {
                let from = std::mem::replace(&mut waits_from[piece.index()], index + 1);
                all[piece.index()].note(index - from, Some(index));
                if run.0 != piece.index() {
                    all[count + run.0].note(run.1, Some(index));
                    run = (piece.index(), 0);
                }
                run.1 += 1;
                if snakes & piece.bit() != 0 {
                    snake_run += 1;
                } else if snake_run > 0 {
                    all[2 * count].note(std::mem::take(&mut snake_run), Some(index));
                }
            }
            (0..count).for_each(|piece| all[piece].note(end - waits_from[piece], None));
            all[count + run.0].note(run.1, None);
            all[2 * count..].iter_mut().for_each(|snakes| snakes.note(snake_run, None));
            first = end + 1;
        }
    }
    all
}

/// One number of a spec's limits, such as the 12 of `max-drought=12`.
pub(super) struct Suggestion {
    pub(super) limits: Vec<MaxLength>,
    /// Those of [`longest`] that reach it.
    pub(super) reached_by: Vec<usize>,
    /// The base-2 logarithm of the prior odds that a rule with limits has this one.
    pub(super) prior: f64,
}

/// What makes the products of the odds of every choice of limits add up to less than 1. The odds
/// below give (1.35 × 1.35 × 1.4 × 1.2 × e^0.12 × e^0.03) - 1, which is 2.56.
pub(super) const PRIOR_SCALE: f64 = 1.0 / 2.6;

/// The limits that are reached often enough to be real, those on more pieces first.
pub(super) fn suggestions(all: &[Longest], set: PieceSet) -> Vec<Suggestion> {
    let (count, mut suggestions) = (set.count(), Vec::new());
    let mut suggest = |members: std::ops::Range<usize>, odds: f64| {
        let most = all[members.clone()].iter().map(|one| one.limit.most).max().unwrap_or(0);
        let reached_by = Vec::from_iter(members.clone().filter(|&i| all[i].limit.most == most));
        let ties: usize = reached_by.iter().map(|&index| all[index].ended_at.len()).sum();
        let limits = Vec::from_iter(members.map(|index| MaxLength { most, ..all[index].limit }));
        let prior = (odds * chance_of_length(&limits[0], count)).log2();
        if ties >= FEWEST_TIES && prior.is_finite() {
            suggestions.push(Suggestion { limits, reached_by, prior });
        }
    };
    suggest(0..count, 0.35);
    suggest(count..2 * count, 0.4);
    (2 * count..all.len()).for_each(|snakes| suggest(snakes..snakes + 1, 0.2));
    for piece in set.iter() {
        // Designers limit the wait for the long bar far more often than any other.
        let is_bar = set.name(piece) == "I";
        let index = piece.index();
        suggest(index..index + 1, if is_bar { 0.35 } else { 0.12 / count as f64 });
        suggest(count + index..count + index + 1, 0.03 / count as f64);
    }
    suggestions
}

/// A prior over lengths. For a drought, each doubling of the set's size is about as likely as the next.
fn chance_of_length(limit: &MaxLength, count: usize) -> f64 {
    let (most, weight) = (usize::from(limit.most), |length: usize| 1.0 / length.max(count) as f64);
    match limit.kind {
        LimitKind::Run => 0.5f64.powi(limit.most.into()),
        LimitKind::Drought if most > LONGEST_DROUGHT => 0.0,
        LimitKind::Drought => weight(most) / (0..=LONGEST_DROUGHT).map(weight).sum::<f64>(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, FairDice};

    #[test]
    fn the_longest_stretches_are_those_that_splitting_finds() {
        let mut dice = FairDice::new(3);
        for length in [0, 1, 9, 60, 400] {
            let mut piece = || (dice.roll(40) > 0).then(|| Piece::new(dice.roll(7)));
            let games = [(); 3].map(|()| Vec::from_iter((0..length).map(|_| piece())));
            let sequence = Sequence::of_games(PieceSet::TETROMINOES, games.clone());
            for Longest { limit, ended_at } in longest(&sequence) {
                let ends =
                    |piece: &Option<Piece>| piece.is_none_or(|p| limit.inside() & p.bit() == 0);
                let stretches = || games.iter().flat_map(|game| game.split_inclusive(ends));
                let inside = |stretch: &[_]| stretch.iter().filter(|piece| !ends(piece)).count();
                let most = stretches().map(inside).max().unwrap_or(0);
                let is_tie = |s: &&[Option<Piece>]| {
                    inside(s) == most && s.get(most).is_some_and(Option::is_some)
                };
                let ties = if most == 0 { 0 } else { stretches().filter(is_tie).count() };
                assert_eq!((usize::from(limit.most), ended_at.len()), (most, ties));
            }
        }
    }
}
