//! Products of powers, exact at any size. A library of big numbers would be a third of the
//! browser's dealing-only module.

/// A positive whole number in base 2^64, lowest digit first.
#[derive(Clone)]
pub(super) struct Product(Vec<u64>);

impl Product {
    pub(super) fn one() -> Self {
        Self(vec![1])
    }

    /// Multiplies it by a power of a positive factor.
    pub(super) fn times(mut self, factor: u64, exponent: u64) -> Self {
        for _ in 0..exponent {
            let mut carry = 0;
            for digit in &mut self.0 {
                let wide = u128::from(*digit) * u128::from(factor) + u128::from(carry);
                (*digit, carry) = (wide as u64, (wide >> 64) as u64);
            }
            if carry > 0 {
                self.0.push(carry);
            }
        }
        self
    }

    /// The root of `self / divisor`, rounded down, or `u64::MAX` if it is larger.
    pub(super) fn root_of_quotient(&self, divisor: &Self, degree: u64) -> u64 {
        let small = |number: &Self| match number.0[..] {
            [low] => Some(u128::from(low)),
            [low, high] => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        };
        if let (Some(above), Some(below), 1 | 2) = (small(self), small(divisor), degree) {
            let root = if degree == 1 { above / below } else { (above / below).isqrt() };
            return root.try_into().unwrap_or(u64::MAX);
        }
        (0..64).rev().fold(0, |root, bit| {
            let tried = root | 1 << bit;
            if divisor.clone().times(tried, degree).exceeds(self) { root } else { tried }
        })
    }

    fn exceeds(&self, other: &Self) -> bool {
        let by_digits = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_digits).is_gt()
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;

    #[test]
    fn roots_are_those_of_a_library_of_big_numbers() {
        for (above, below) in
            [(1u64, 1u64), (2, 1), (3, 2), (255, 1), (1_000_001, 1_000_000), (2, 7)]
        {
            for exponent in [0, 1, 2, 7, 59, 64, 137, 254] {
                for degree in [1, 2, 5, 100] {
                    let power = |base| Product::one().times(base, exponent);
                    let ours =
                        power(above).times(1 << 24, degree).root_of_quotient(&power(below), degree);
                    let power = |base| UBig::from(base).pow(exponent as usize);
                    let quotient = (power(above) << (24 * degree as usize)) / power(below);
                    let theirs = if quotient.is_zero() {
                        quotient
                    } else {
                        quotient.nth_root(degree as usize)
                    };
                    assert_eq!(ours, u64::try_from(theirs).unwrap_or(u64::MAX));
                }
            }
        }
    }
}
