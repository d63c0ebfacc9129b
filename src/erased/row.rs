//! The exact odds of what can happen next.

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;
use dashu_ratio::Relaxed;

use crate::dice::PathChance;
use crate::piece::Piece;

/// One thing that can happen: a piece is dealt, and the rule moves to another state.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(crate) piece: Piece,
    pub(crate) to: u32,
    pub(crate) weight: UBig,
}

/// Moves whose chances are whole numbers over one total. They may add up to less than it.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) total: UBig,
    pub(crate) moves: Vec<Move>,
}

impl Row {
    pub(crate) const EMPTY: Self = Self { total: UBig::ONE, moves: Vec::new() };

    /// The row of these paths: over their least common total, with like moves merged.
    pub(super) fn from_paths(mut paths: Vec<(Piece, u32, Fraction)>) -> Self {
        let total = common_multiple(paths.iter().map(|(_, _, chance)| &chance.total));
        paths.sort_unstable_by_key(|&(piece, to, _)| (piece, to));
        let mut moves: Vec<Move> = Vec::with_capacity(paths.len().min(8));
        for (piece, to, Fraction { mut weight, total: own_total }) in paths {
            if own_total != total {
                weight *= &total / own_total;
            }
            match moves.last_mut() {
                Some(last) if (last.piece, last.to) == (piece, to) => last.weight += weight,
                _ => moves.push(Move { piece, to, weight }),
            }
        }
        Self { total, moves }
    }

    /// A move's chance, within three roundings.
    pub(crate) fn chance(&self, step: &Move) -> f64 {
        match (u64::try_from(&step.weight), u64::try_from(&self.total)) {
            (Ok(weight), Ok(total)) => weight as f64 / total as f64,
            _ => quotient(&step.weight, &self.total),
        }
    }

    /// Whether the moves add up to certainty.
    pub(crate) fn is_complete(&self) -> bool {
        self.moves.iter().map(|step| &step.weight).sum::<UBig>() == self.total
    }
}

/// A number's length in 64-bit words, on any machine.
pub(crate) fn words(number: &UBig) -> u64 {
    number.bit_len().div_ceil(64) as u64
}

/// `numerator / denominator` within three roundings, however long the two are.
pub(crate) fn quotient(numerator: &UBig, denominator: &UBig) -> f64 {
    if numerator.bit_len().max(denominator.bit_len()) < 1000 {
        return numerator.to_f64().value() / denominator.to_f64().value();
    }
    Relaxed::from_parts(numerator.clone().into(), denominator.clone()).to_f64().value()
}

pub(crate) fn common_multiple<'a>(numbers: impl IntoIterator<Item = &'a UBig>) -> UBig {
    numbers.into_iter().fold(UBig::ONE, with_factors_of)
}

/// The least common multiple of the two.
pub(crate) fn with_factors_of(multiple: UBig, number: &UBig) -> UBig {
    if *number == multiple || (&multiple % number).is_zero() {
        return multiple;
    }
    number / (&multiple).gcd(number) * multiple
}

/// A path's exact chance. It is left unreduced, since most of a row's paths share their total.
pub(super) struct Fraction {
    weight: UBig,
    total: UBig,
}

impl PathChance for Fraction {
    fn certain() -> Self {
        Self { weight: UBig::ONE, total: UBig::ONE }
    }

    fn add(&mut self, other: Self) {
        let total = common_multiple([&self.total, &other.total]);
        self.weight = &self.weight * (&total / &self.total) + other.weight * (&total / other.total);
        self.total = total;
    }

    fn divide(&mut self, divisor: &Self) {
        if self.total == divisor.total {
            self.total = divisor.weight.clone();
        } else {
            self.weight *= &divisor.total;
            self.total *= &divisor.weight;
        }
    }

    fn times(&mut self, weight: u64, total: u64) {
        self.weight *= weight;
        self.total *= total;
    }

    fn times_tries(&mut self, sides: u32, refused: u32, tries: u32, face_is_refused: bool) {
        let power = |base: u32, exponent: u32| UBig::from(base).pow(exponent as usize);
        let total = power(sides, tries);
        self.weight *= if face_is_refused {
            power(refused, tries - 1)
        } else {
            (&total - power(refused, tries)) / (sides - refused)
        };
        self.total *= total;
    }
}
