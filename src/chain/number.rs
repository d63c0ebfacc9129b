//! A non-negative quantity: a fraction, or a float with bounds that hold.

use std::ops::{Add, Div, Mul, Sub};

use dashu_ratio::RBig;

/// The relative error of one floating-point operation, at most.
pub(super) const ROUNDING: f64 = f64::EPSILON / 2.0;
/// Floats lose their precision near 0, so bounds allow for this much besides.
pub(super) const UNDERFLOW: f64 = 1e-280;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Number {
    Exact(RBig),
    Bounded { value: f64, low: f64, high: f64 },
}

impl Number {
    pub(crate) const ZERO: Self = Self::Exact(RBig::ZERO);
    pub(crate) const ONE: Self = Self::Exact(RBig::ONE);

    pub(crate) fn ratio(numerator: impl Into<RBig>, denominator: impl Into<RBig>) -> Self {
        Self::Exact(numerator.into() / denominator.into())
    }

    pub(crate) fn within(value: f64, relative_error: f64) -> Self {
        let margin = value * relative_error + UNDERFLOW;
        Self::between(value, value - margin, value + margin)
    }

    /// Rounds the bounds outwards.
    pub(crate) fn between(value: f64, low: f64, high: f64) -> Self {
        Self::Bounded { value: value.max(0.0), low: low.next_down().max(0.0), high: high.next_up() }
    }

    pub(crate) fn value(&self) -> f64 {
        match self {
            Self::Exact(fraction) => fraction.to_f64().value(),
            Self::Bounded { value, .. } => *value,
        }
    }

    /// Its value, and a low and a high bound.
    pub(crate) fn bounds(&self) -> (f64, f64, f64) {
        match *self {
            Self::Exact(_) => {
                let value = self.value();
                (value, value.next_down().max(0.0), value.next_up())
            }
            Self::Bounded { value, low, high } => (value, low, high),
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

/// Defines an operator from its exact form and the ends of the operands that bound the result.
macro_rules! operator {
    ($name:ident, $method:ident, $symbol:tt, $second_operand_lowers:expr) => {
        impl $name for &Number {
            type Output = Number;

            fn $method(self, other: Self) -> Number {
                if let (Number::Exact(a), Number::Exact(b)) = (self, other) {
                    return Number::Exact(a $symbol b);
                }
                let ((a, a_low, a_high), (b, mut for_low, mut for_high)) = (self.bounds(), other.bounds());
                if $second_operand_lowers {
                    std::mem::swap(&mut for_low, &mut for_high);
                }
                Number::between(a $symbol b, a_low $symbol for_low, a_high $symbol for_high)
            }
        }
    };
}

operator!(Add, add, +, false);
operator!(Mul, mul, *, false);
operator!(Sub, sub, -, true);
operator!(Div, div, /, true);

impl std::iter::Sum for Number {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, |sum, number| &sum + &number)
    }
}
