//! Games against each other: the worst of many, and the gap between two.

use rustc_hash::{FxHashMap, FxHashSet};

use super::measure::{Counts, LuckMeasure, Subject};
use super::reference::{Layout, Layouts, Reference};
use super::result::{LuckGap, WorstLuck};
use crate::chain::Number;
use crate::error::Result;
use crate::figure::Figure;
use crate::piece::Piece;
use crate::recording::{RecordedGame, Recording};

/// Games that open with this many same pieces are taken to share a seed.
const SHARED_OPENING: usize = 28;
/// Chances this close are one chance, found by two routes.
const TIE: f64 = 1.0 + 1e-9;

/// A recorded game, as far as its chances go.
pub(super) struct Counted<'a> {
    pub(super) layout: Layout,
    pub(super) counts: Counts,
    /// What tells it from games with other pieces, if enough of it was seen.
    opening: Option<&'a [Option<Piece>]>,
}

impl<'a> Counted<'a> {
    pub(super) fn new(game: &'a [Option<Piece>], subject: Subject, layouts: &mut Layouts) -> Self {
        let mut seen = (1..).zip(game).filter(|(_, piece)| piece.is_some());
        let opening = seen.nth(SHARED_OPENING - 1).map(|(end, _)| &game[..end]);
        Self { layout: layouts.add(game), counts: subject.count(game.iter().copied()), opening }
    }

    /// The chance of a value that is worse than its own by `steps` or more.
    fn tail(
        &self,
        measure: LuckMeasure,
        steps: usize,
        reference: &mut dyn Reference,
    ) -> Result<Figure> {
        let (value, layout) = (self.counts.of(measure), self.layout);
        Ok(match measure {
            LuckMeasure::Count => {
                reference.split(measure, layout, (value + 1).saturating_sub(steps))?.below
            }
            _ => reference.split(measure, layout, value + steps)?.at_least,
        })
    }

    /// The chance that a game like it has a tail of `chance` or less. Values are whole numbers, so
    /// this is the largest such tail, and not `chance` itself.
    fn tail_within(
        &self,
        measure: LuckMeasure,
        chance: f64,
        reference: &mut dyn Reference,
    ) -> Result<Figure> {
        let mut is_within =
            |steps| self.tail(measure, steps, reference).map(|tail| tail.value() <= chance * TIE);
        let (mut low, mut high) = (0, 0);
        while !is_within(high)? {
            (low, high) = (high + 1, 2 * high + 4);
        }
        while low < high {
            let middle = low.midpoint(high);
            if is_within(middle)? { high = middle } else { low = middle + 1 }
        }
        self.tail(measure, high, reference)
    }
}

/// `None` unless there are two games with different pieces.
pub(super) fn worst(
    games: &[Counted],
    measure: LuckMeasure,
    reference: &mut dyn Reference,
) -> Result<Option<WorstLuck>> {
    let tails = games.iter().map(|game| game.tail(measure, 0, reference));
    let mut ranked: Vec<_> = tails.collect::<Result<Vec<_>>>()?.into_iter().enumerate().collect();
    let key = |tail: &Figure| (tail.value(), !tail.number.is_zero());
    ranked.sort_by(|(_, a), (_, b)| key(a).partial_cmp(&key(b)).expect("chances are numbers"));
    let mut openings = FxHashSet::default();
    ranked
        .retain(|&(index, _)| games[index].opening.is_none_or(|opening| openings.insert(opening)));
    let [(index, alone), _, ..] = &ranked[..] else { return Ok(None) };

    let mut by_layout: FxHashMap<Layout, Figure> = FxHashMap::default();
    let mut each = vec![alone.clone()];
    // No game stands as badly as an impossible one.
    for game in
        ranked[1..].iter().map(|(index, _)| &games[*index]).filter(|_| !alone.number.is_zero())
    {
        let tail = match by_layout.get(&game.layout) {
            Some(known) => known.clone(),
            None => game.tail_within(measure, alone.value(), reference)?,
        };
        by_layout.insert(game.layout, tail.clone());
        each.push(tail);
    }
    let (alone, among) = (alone.clone(), ranked.len());
    Ok(Some(WorstLuck { measure, game: index + 1, alone, among, as_bad: any_of(&each) }))
}

/// The chance of at least one of some independent events.
fn any_of(chances: &[Figure]) -> Figure {
    if chances.iter().any(|chance| chance.number == Number::ONE) {
        return Figure::chance(Number::ONE);
    }
    if chances.iter().all(|chance| chance.number.is_zero()) {
        return Figure::chance(Number::ZERO);
    }
    let any = |end: fn((f64, f64, f64)) -> f64| {
        let misses = chances.iter().map(|chance| (-end(chance.number.bounds()).min(1.0)).ln_1p());
        misses.sum::<f64>().exp_m1().abs()
    };
    let error = (chances.len() + 8) as f64 * f64::EPSILON;
    let (low, high) = (any(|ends| ends.1) * (1.0 - error), any(|ends| ends.2) * (1.0 + error));
    let figure = Figure::chance(Number::between(any(|ends| ends.0), low, high));
    chances.iter().find_map(Figure::samples).into_iter().fold(figure, Figure::sampled)
}

/// Two games, cut to the places that were seen in both.
pub(super) struct Pair {
    /// The index of the first. The second follows it.
    first: usize,
    layout: Layout,
    seen: usize,
    is_same: bool,
    counts: [Counts; 2],
}

impl Pair {
    /// A recording's two games, or the two players of each of its files.
    pub(super) fn all(recording: &Recording, subject: Subject, layouts: &mut Layouts) -> Vec<Self> {
        let (mut pairs, mut first) = (Vec::new(), 0);
        for group in matches(recording) {
            if let [one, other] = group {
                let cut = |own: &[Option<Piece>], other: &[Option<Piece>]| -> Vec<_> {
                    own.iter().zip(other).map(|(&own, other)| other.and(own)).collect()
                };
                let games = [cut(one.pieces(), other.pieces()), cut(other.pieces(), one.pieces())];
                let seen = games[0].iter().flatten().count();
                let (layout, is_same) = (layouts.add(&games[0]), games[0] == games[1]);
                let counts = games.map(|game| subject.count(game));
                pairs.extend((seen > 0).then_some(Self { first, layout, seen, is_same, counts }));
            }
            first += group.len();
        }
        pairs
    }

    pub(super) fn gap(
        &self,
        measure: LuckMeasure,
        reference: &mut dyn Reference,
    ) -> Result<LuckGap> {
        let (games, [one, other]) =
            ([self.first + 1, self.first + 2], self.counts.map(|counts| counts.of(measure)));
        let is_second_better = (other > one) == (measure == LuckMeasure::Count);
        Ok(LuckGap {
            measure,
            games,
            pieces: self.seen,
            same_pieces: self.is_same,
            counts: [one, other],
            better: (one != other).then_some(games[usize::from(is_second_better)]),
            as_wide: reference
                .distribution(measure, self.layout)?
                .chance_of_gap(one.abs_diff(other)),
        })
    }
}

/// The games that belong together: all of them, unless several files each hold the players of a match.
pub(super) fn matches(recording: &Recording) -> Vec<&[RecordedGame]> {
    let games = recording.games();
    let files: Vec<_> = games.chunk_by(|a, b| a.place(0).file == b.place(0).file).collect();
    if recording.is_players() && files.len() < games.len() { files } else { vec![games] }
}
