//! Chance spread over a graph's nodes, and how it moves one step.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::Meter;
use super::float_graph::FloatGraph;
use super::graph::Graph;
use super::number::{Number, ROUNDING};
use crate::erased::{Row, common_multiple, quotient, with_factors_of, words};
use crate::error::Result;

const WORK_OF_A_MOVE: u64 = 6;
/// The most work that one step in fractions may take, and the most words that its result may fill.
const MOST_WORK_A_STEP: u64 = 400_000_000;
const MOST_WORDS: u64 = 16 << 20;

/// A non-negative amount at each node.
#[derive(Clone, Debug)]
pub(crate) enum Mass {
    /// One denominator for all, so that a step costs no greatest common divisor a node.
    Exact { numerators: Vec<UBig>, denominator: UBig },
    /// Amounts are only added and multiplied, so one relative error bounds them all.
    Numeric { values: Vec<f64>, error: f64 },
}

impl Mass {
    /// The chances of a row's moves, in their order.
    pub(crate) fn of_row(row: &Row) -> Self {
        let numerators = row.moves.iter().map(|step| step.weight.clone()).collect();
        Self::Exact { numerators, denominator: row.total.clone() }
    }

    fn of_fractions(fractions: &[RBig]) -> Self {
        let denominator = common_multiple(fractions.iter().map(RBig::denominator));
        let numerator = |fraction: &RBig| {
            fraction.numerator().unsigned_abs() * (&denominator / fraction.denominator())
        };
        Self::Exact { numerators: fractions.iter().map(numerator).collect(), denominator }
    }

    /// Several masses end to end, each times its share.
    pub(super) fn mixture(parts: &[(Number, Self)]) -> Self {
        let numbers = parts
            .iter()
            .flat_map(|(share, mass)| (0..mass.len()).map(move |node| share * &mass.at(node)));
        let numbers: Vec<Number> = numbers.collect();
        let exact = |number: &Number| {
            if let Number::Exact(fraction) = number { Some(fraction.clone()) } else { None }
        };
        if let Some(fractions) = numbers.iter().map(exact).collect::<Option<Vec<_>>>() {
            return Self::of_fractions(&fractions);
        }
        let error = parts.iter().map(|(share, mass)| {
            let (value, low, high) = share.bounds();
            compound((high - low) / value, mass.floats().1) + 4.0 * ROUNDING
        });
        Self::Numeric {
            values: numbers.iter().map(Number::value).collect(),
            error: error.fold(0.0, f64::max),
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Exact { numerators, .. } => numerators.len(),
            Self::Numeric { values, .. } => values.len(),
        }
    }

    pub(crate) fn is_exact(&self) -> bool {
        matches!(self, Self::Exact { .. })
    }

    /// The amounts as floats, and their relative error.
    pub(crate) fn floats(&self) -> (Vec<f64>, f64) {
        match self {
            Self::Exact { numerators, denominator } => (
                numerators.iter().map(|numerator| quotient(numerator, denominator)).collect(),
                4.0 * ROUNDING,
            ),
            Self::Numeric { values, error } => (values.clone(), *error),
        }
    }

    pub(crate) fn to_numeric(&self) -> Self {
        let (values, error) = self.floats();
        Self::Numeric { values, error }
    }

    pub(crate) fn at(&self, node: usize) -> Number {
        self.total_of([node])
    }

    pub(crate) fn total(&self) -> Number {
        self.total_of(0..self.len())
    }

    /// The amount on these nodes. Nodes past the end hold nothing.
    pub(crate) fn total_of(&self, nodes: impl IntoIterator<Item = usize>) -> Number {
        match self {
            Self::Exact { numerators, denominator } => {
                let sum: UBig = nodes.into_iter().filter_map(|node| numerators.get(node)).sum();
                Number::Exact(RBig::from_parts(sum.into(), denominator.clone()))
            }
            Self::Numeric { values, error } => {
                let sum = nodes.into_iter().filter_map(|node| values.get(node)).sum();
                Number::within(sum, compound(*error, values.len() as f64 * ROUNDING))
            }
        }
    }

    /// Scaled to a total of 1. The total is not 0.
    pub(crate) fn normalised(self) -> Self {
        match self {
            Self::Exact { numerators, .. } => in_lowest_terms(numerators.iter().sum(), numerators),
            Self::Numeric { values, error } => {
                let total: f64 = values.iter().sum();
                let total_error = compound(error, (values.len() + 1) as f64 * ROUNDING);
                let error = compound(error, total_error / (1.0 - total_error).max(0.0));
                Self::Numeric { values: values.iter().map(|value| value / total).collect(), error }
            }
        }
    }

    /// Where it is after one move along `graph`, whose moves lead to nodes below `width`. It is in
    /// floats from there on if the fractions would be too long.
    pub(crate) fn step(&self, graph: &Graph, width: usize, meter: &Meter) -> Result<Self> {
        meter.spend(WORK_OF_A_MOVE * (graph.edge_count() + graph.len() as u64))?;
        if let Self::Exact { numerators, denominator } = self {
            let holds =
                |(numerator, row): &(&UBig, &Row)| !numerator.is_zero() && !row.moves.is_empty();
            let live = numerators.iter().zip(&graph.rows).filter(holds);
            let rows = live.clone().map(|(_, row)| row);
            if let Some((total, work)) = affordable_total(rows, denominator, width, meter) {
                meter.spend(work)?;
                let mut next = vec![UBig::ZERO; width];
                for (numerator, row) in live {
                    let unit = numerator * (&total / &row.total);
                    for step in &row.moves {
                        next[step.to as usize] += &unit * &step.weight;
                    }
                }
                return Ok(in_lowest_terms(denominator * total, next));
            }
        }
        let ((values, error), graph) = (self.floats(), FloatGraph::new(graph, width));
        Ok(Self::Numeric {
            values: graph.step(&values),
            error: compound(error, graph.step_error()),
        })
    }

    /// The work of one exact step along `edges` moves, once the denominator has `more_bits` more.
    pub(crate) fn step_cost(&self, edges: u64, more_bits: u64) -> u64 {
        let bits = match self {
            Self::Exact { denominator, .. } => denominator.bit_len() as u64,
            Self::Numeric { .. } => 0,
        };
        edges.saturating_mul(40 + bits.saturating_add(more_bits) / 24)
    }
}

/// The common total of these rows and the work of an exact step along them, unless that is too much.
/// Rows that each have a total of their own can make it millions of digits long.
fn affordable_total<'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    denominator: &UBig,
    width: usize,
    meter: &Meter,
) -> Option<(UBig, u64)> {
    let (count, moves, weights) = rows.clone().fold((0, 0, 0), |(count, all, weights), row| {
        let moves = row.moves.len() as u64;
        (count + 1, all + moves, weights + (moves + 2) * words(&row.total))
    });
    let (mut total, mut work) = (UBig::ONE, 0);
    for row in rows {
        total = with_factors_of(total, &row.total);
        let (before, after) = (words(denominator), words(denominator) + words(&total));
        work = 20 * moves + count * before * words(&total) + weights * after + 4 * after * after;
        let size = after * moves.min(width as u64);
        if work > MOST_WORK_A_STEP || size > MOST_WORDS || !meter.allows_fractions() {
            return None;
        }
    }
    Some((total, work))
}

fn in_lowest_terms(mut denominator: UBig, mut numerators: Vec<UBig>) -> Mass {
    let mut divisor = denominator.clone();
    for numerator in numerators.iter().filter(|numerator| !numerator.is_zero()) {
        if divisor.is_one() {
            break;
        }
        let remainder = numerator % &divisor;
        if !remainder.is_zero() {
            divisor = divisor.gcd(remainder);
        }
    }
    if !divisor.is_one() {
        numerators.iter_mut().chain([&mut denominator]).for_each(|number| *number /= &divisor);
    }
    Mass::Exact { numerators, denominator }
}

/// The relative error of a product, from those of its factors.
pub(super) fn compound(first: f64, second: f64) -> f64 {
    (first + second + first * second) * (1.0 + 8.0 * ROUNDING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chain::Budget;
    use crate::erased::Move;

    #[test]
    fn a_step_whose_fractions_would_be_too_long_is_taken_in_floats() {
        // Each row has a total of its own, and a step needs their common multiple.
        let row = |index: u64| {
            let step = Move { piece: Default::default(), to: 0, weight: UBig::ONE << 58 };
            Row { total: ((1 << 59) + index).into(), moves: vec![step] }
        };
        for (count, is_exact) in [(20, true), (50_000, false)] {
            let numerators = vec![UBig::ONE; count as usize];
            let mass = Mass::Exact { numerators, denominator: count.into() };
            let graph = Graph { rows: (0..count).map(row).collect() };
            let after = mass.step(&graph, 1, &Meter::new(Budget::USUAL, &Default::default()));
            let after = after.unwrap();
            assert_eq!(after.is_exact(), is_exact);
            assert!((after.total().value() - 0.5).abs() < 1e-9);
        }
    }
}
