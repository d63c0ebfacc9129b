//! Arithmetic on chances that are too small for a float.

/// A running product of chances, which takes a logarithm only now and then.
#[derive(Clone, Copy)]
pub(crate) struct LogProduct {
    log2: f64,
    factor: f64,
}

impl LogProduct {
    pub(crate) const ONE: Self = Self { log2: 0.0, factor: 1.0 };

    #[inline]
    pub(crate) fn times(&mut self, chance: f64) {
        self.factor *= chance;
        if !(1e-100..1e100).contains(&self.factor) {
            *self = Self { log2: self.log2(), factor: 1.0 };
        }
    }

    #[inline]
    pub(crate) fn times_product(&mut self, other: Self) {
        self.log2 += other.log2;
        self.times(other.factor);
    }

    pub(crate) fn log2(self) -> f64 {
        self.log2 + self.factor.log2()
    }
}

/// The logarithm of no chance at all.
pub(crate) const NEVER: f64 = f64::NEG_INFINITY;

pub(crate) fn largest(log2s: impl IntoIterator<Item = f64>) -> f64 {
    log2s.into_iter().fold(NEVER, f64::max)
}

/// The logarithm of the sum of the chances that have these logarithms.
pub(crate) fn log2_sum(log2s: impl IntoIterator<Item = f64>) -> f64 {
    log2s.into_iter().fold(NEVER, |sum, term| {
        let (high, low) = (sum.max(term), sum.min(term));
        if low == NEVER { high } else { high + (1.0 + (low - high).exp2()).log2() }
    })
}

/// Likewise for their mean.
pub(crate) fn log2_mean(log2s: &[f64]) -> f64 {
    log2_sum(log2s.iter().copied()) - (log2s.len().max(1) as f64).log2()
}
