//! The chance of each value of a count.

use std::ops::Range;

use crate::chain::Number;
use crate::figure::Figure;
use crate::simulate::{NORMAL_REACH, independent_chance};

#[derive(Clone, Debug)]
pub(super) enum Accuracy {
    Numeric {
        /// The least and the most that can occur.
        possible: (usize, usize),
        /// The relative error of any sum of the chances.
        error: f64,
        /// The chance that was dropped from the far ends.
        dropped: f64,
    },
    Sampled {
        games: u64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Distribution {
    /// The value that the first chance is of.
    pub(super) first: usize,
    pub(super) chances: Vec<f64>,
    pub(super) accuracy: Accuracy,
}

/// The chances on both sides of a value. Neither comes from the other, so both keep their precision.
pub(super) struct Split {
    pub(super) below: Figure,
    pub(super) at_least: Figure,
}

impl Distribution {
    pub(super) fn of_sample(values: &[u32]) -> Self {
        let first = values.iter().copied().min().unwrap_or(0);
        let mut counts =
            vec![0u32; (values.iter().copied().max().unwrap_or(0) - first) as usize + 1];
        values.iter().for_each(|value| counts[(value - first) as usize] += 1);
        Self {
            first: first as usize,
            chances: counts.iter().map(|&count| f64::from(count) / values.len() as f64).collect(),
            accuracy: Accuracy::Sampled { games: values.len() as u64 },
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        (self.first..).zip(self.chances.iter().copied())
    }

    pub(super) fn split(&self, value: usize) -> Split {
        Split { below: self.chance_of(0..value), at_least: self.chance_of(value..usize::MAX) }
    }

    fn chance_of(&self, values: Range<usize>) -> Figure {
        let inside = self.iter().filter(|(value, _)| values.contains(value));
        let sum = inside.fold(0.0, |sum, (_, chance)| sum + chance);
        match self.accuracy {
            Accuracy::Sampled { games } => {
                independent_chance((sum * games as f64).round() / games as f64, games)
            }
            Accuracy::Numeric { possible: (least, most), error, dropped } => {
                Figure::chance(match values {
                    Range { start, end } if end <= least || most < start => Number::ZERO,
                    Range { start, end } if start <= least && most < end => Number::ONE,
                    _ => bounded(sum, error, dropped),
                })
            }
        }
    }

    pub(super) fn mean(&self) -> Figure {
        let mean: f64 = self.iter().map(|(value, chance)| value as f64 * chance).sum();
        match self.accuracy {
            Accuracy::Numeric { possible: (least, most), .. } if least == most => {
                Figure::quantity(Number::ratio(most, 1u8))
            }
            Accuracy::Numeric { possible: (_, most), error, dropped } => {
                Figure::quantity(bounded(mean, error, dropped * most as f64))
            }
            Accuracy::Sampled { games } => {
                let squares =
                    self.iter().map(|(value, chance)| (value as f64 - mean).powi(2) * chance);
                let margin = NORMAL_REACH * (squares.sum::<f64>() / (games - 1) as f64).sqrt();
                Figure::quantity(Number::between(mean, mean - margin, mean + margin)).sampled(games)
            }
        }
    }

    /// The chance that two independent games differ by `gap` or more, either way.
    pub(super) fn chance_of_gap(&self, gap: usize) -> Figure {
        if gap == 0 {
            return Figure::chance(Number::ONE);
        }
        let (mut lower, mut chance) = (0.0, 0.0);
        for (low, high) in self.chances.iter().zip(self.chances.iter().skip(gap)) {
            lower += low;
            chance += 2.0 * lower * high;
        }
        match self.accuracy {
            // All pairs of a sample vary no more than half as many independent pairs do.
            Accuracy::Sampled { games } => independent_chance(chance, games / 2),
            Accuracy::Numeric { possible: (least, most), .. } if gap > most - least => {
                Figure::chance(Number::ZERO)
            }
            Accuracy::Numeric { error, dropped, .. } => {
                Figure::chance(bounded(chance, 3.0 * error, 2.0 * dropped))
            }
        }
    }
}

/// A sum that lacks up to `missing`.
fn bounded(sum: f64, error: f64, missing: f64) -> Number {
    let (value, low, high) = Number::within(sum, error).bounds();
    Number::between(value, low, high + missing * (1.0 + error))
}
