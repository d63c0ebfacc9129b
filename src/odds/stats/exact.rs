//! Statistics from the chain.

use std::collections::BTreeMap;

use super::result::{SNAKE_RUNS, TAIL_END};
use super::{Drought, Stats, predictability};
use crate::chain::{Chain, Horizon, Longest, Model, Number, Spread, Stretch};
use crate::erased::Classes;
use crate::error::Result;
use crate::figure::{ByPiece, Figure, Limit, LimitStatus};
use crate::piece::{Piece, PieceSet};
use crate::simulate::Tally;

/// The figures that need one piece told from the rest.
#[derive(Clone)]
struct OfPiece {
    share: Number,
    /// The chance of two in a row.
    double: Number,
    /// The mean, variance and tail.
    drought: Option<(Number, Number, Vec<Figure>)>,
    longest_drought: Longest,
    longest_run: Longest,
}

pub(super) fn stats(id: &str, model: &mut Model) -> Result<Stats> {
    let pieces = model.pieces();
    let is_symmetric = model.is_symmetric_from_the_start()?;
    let mut each: Vec<OfPiece> = Vec::new();
    for piece in pieces.iter() {
        each.push(match each.first() {
            Some(first) if is_symmetric => first.clone().renamed_to(piece),
            _ => of_piece(&mut model.chain(Classes::telling_apart(pieces, [piece.bit()])), piece)?,
        });
    }
    let (longest_snake_run, snakes_in_a_row) =
        (pieces == PieceSet::TETROMINOES).then(|| snakes(model)).transpose()?.unzip();
    let (entropy, guess) = predictability::of_the_chain(model)?.unzip();
    let drought = |of: &OfPiece| {
        let (mean, variance, at_least) = of.drought.clone()?;
        let max = limit(&of.longest_drought, pieces);
        Some(Drought::new(Figure::quantity(mean), Figure::quantity(variance), max, at_least))
    };
    Ok(Stats {
        id: id.to_owned(),
        real: false,
        shares: ByPiece::new(pieces, |piece| Figure::chance(each[piece.index()].share.clone())),
        repeat: Figure::chance(each.iter().map(|of| of.double.clone()).sum()),
        drought: ByPiece::new(pieces, |piece| drought(&each[piece.index()])),
        longest_run: ByPiece::new(pieces, |piece| limit(&each[piece.index()].longest_run, pieces)),
        longest_snake_run: longest_snake_run.map(|longest| limit(&longest, pieces)),
        snakes_in_a_row: snakes_in_a_row.unwrap_or_default(),
        entropy,
        guess,
        first_piece: None,
        next_piece: None,
        simulated: None,
        notes: Vec::new(),
    })
}

impl OfPiece {
    /// The first piece's figures, as those of another piece of a symmetric rule.
    fn renamed_to(mut self, piece: Piece) -> Self {
        let first = Piece::default();
        for longest in [&mut self.longest_drought, &mut self.longest_run] {
            let Longest::Proved { example: Some(example), .. } = longest else { continue };
            for shown in example.iter_mut().filter(|shown| [first, piece].contains(shown)) {
                *shown = if *shown == first { piece } else { first };
            }
        }
        self
    }
}

fn limit(longest: &Longest, pieces: PieceSet) -> Limit {
    match longest {
        Longest::Proved { length, example } => Limit {
            value: Some(*length as u64),
            status: LimitStatus::Proved,
            example: example.as_ref().map(|example| pieces.write(example)),
        },
        Longest::Unbounded => Limit { value: None, status: LimitStatus::Unbounded, example: None },
    }
}

fn of_piece(chain: &mut Chain, piece: Piece) -> Result<OfPiece> {
    let long_run = chain.long_run(Horizon::Far)?;
    let after = chain.after(&long_run, piece)?;
    let share = after.as_ref().map_or(Number::ZERO, |after| after.mass.total());
    let again = after.as_ref().map(|after| chain.after(after, piece)).transpose()?.flatten();
    Ok(OfPiece {
        share,
        double: again.map_or(Number::ZERO, |again| again.mass.total()),
        drought: after.map(|after| drought(chain, after, piece)).transpose()?,
        longest_drought: chain.longest(Stretch::Drought(piece))?,
        longest_run: chain.longest(Stretch::Run(piece))?,
    })
}

fn drought(
    chain: &mut Chain,
    after: Spread,
    piece: Piece,
) -> Result<(Number, Number, Vec<Figure>)> {
    let meter = &chain.meter();
    let waiting = chain.graph(&after.states)?.1.keeping(|step| step.piece != piece);
    let mut mass = after.mass.normalised();

    // With w the drought plus 1, the visits add up to the mean of w, and the visits that start from
    // those to the mean of w (w + 1) / 2.
    let visits = mass.visits(&waiting, meter)?;
    let (mean, triangular) = (visits.total(), visits.visits(&waiting, meter)?.total());
    let variance = &(&triangular + &triangular) - &(&mean * &(&mean + &Number::ONE));

    let longest = waiting.path_lengths()[..after.states.len()].iter().copied().max().unwrap_or(0);
    let (mut at_least, mut work) = (vec![Figure::chance(Number::ONE)], 0);
    while at_least.len() <= Tally::LONGEST_COUNTED
        && at_least[at_least.len() - 1].value() >= TAIL_END
    {
        work += mass.step_cost(waiting.edge_count(), 0);
        if work > meter.budget.exact / 4 {
            mass = mass.to_numeric();
        }
        mass = mass.step(&waiting, waiting.len(), meter)?;
        at_least.push(Figure::chance(if at_least.len() > longest {
            Number::ZERO
        } else {
            mass.total()
        }));
    }
    Ok((&mean - &Number::ONE, variance, at_least))
}

fn snakes(model: &mut Model) -> Result<(Longest, BTreeMap<usize, Figure>)> {
    let mut chain = model
        .chain(Classes::telling_apart(PieceSet::TETROMINOES, [Piece::S.bit() | Piece::Z.bit()]));
    let snake = chain.name_of(Piece::S);
    let mut spread = Some(chain.long_run(Horizon::Far)?);
    let mut in_a_row = BTreeMap::new();
    for length in 1..=*SNAKE_RUNS.end() {
        spread = spread.map(|spread| chain.after(&spread, snake)).transpose()?.flatten();
        if SNAKE_RUNS.contains(&length) {
            in_a_row.insert(
                length,
                Figure::chance(spread.as_ref().map_or(Number::ZERO, |spread| spread.mass.total())),
            );
        }
    }
    Ok((chain.longest(Stretch::Run(snake))?, in_a_row))
}
