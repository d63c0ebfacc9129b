//! Chance spread over a graph's nodes, and how it moves one step.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::float_graph::FloatGraph;
use super::graph::Graph;
use super::number::{Number, ROUNDING};
use crate::erased::{Row, common_multiple, quotient};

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

    /// Where it is after one move along `graph`, whose moves lead to nodes below `width`.
    pub(crate) fn step(&self, graph: &Graph, width: usize) -> Self {
        match self {
            Self::Exact { numerators, denominator } => {
                let holds = |(numerator, row): &(&UBig, &Row)| {
                    !numerator.is_zero() && !row.moves.is_empty()
                };
                let live = numerators.iter().zip(&graph.rows).filter(holds);
                let total = common_multiple(live.clone().map(|(_, row)| &row.total));
                let mut next = vec![UBig::ZERO; width];
                for (numerator, row) in live {
                    let unit = numerator * (&total / &row.total);
                    for step in &row.moves {
                        next[step.to as usize] += &unit * &step.weight;
                    }
                }
                in_lowest_terms(denominator * total, next)
            }
            Self::Numeric { values, error } => {
                let graph = FloatGraph::new(graph, width);
                Self::Numeric {
                    values: graph.step(values),
                    error: compound(*error, graph.step_error()),
                }
            }
        }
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
