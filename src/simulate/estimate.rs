//! From a survey's records to figures: exact for a census, and with a 99% interval for a sample.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::chain::Number;
use crate::figure::Figure;

/// With fewer hits or misses than this, the batches' spread alone is too poor a guide.
const RARE: f64 = 1_000.0;

/// How many standard errors a 99% interval reaches each way, in a large sample.
pub(crate) const NORMAL_REACH: f64 = 2.576;

/// The share of independent trials that were hits.
pub(crate) fn independent_chance(share: f64, trials: u64) -> Figure {
    let [low, high] = [-1.0, 1.0].map(|side| score_bound(share, trials as f64, NORMAL_REACH, side));
    Figure::chance(Number::between(share, low.min(share), high.max(share))).sampled(trials)
}

/// One end of Wilson's interval, with the correction for continuity.
fn score_bound(share: f64, trials: f64, reach: f64, side: f64) -> f64 {
    let share = (share + side * 0.5 / trials).clamp(0.0, 1.0);
    let pull = reach * reach / trials;
    (share + pull / 2.0 + side * (pull * (share * (1.0 - share) + pull / 4.0)).sqrt())
        / (1.0 + pull)
}

/// One record for each batch of a survey.
pub(crate) struct Findings<T> {
    pub(crate) records: Vec<T>,
    /// What a count in each record is worth, in a census.
    weights: Option<Vec<Number>>,
    /// How many standard errors a 99% interval reaches each way.
    reach: f64,
}

impl<T> Findings<T> {
    pub(super) fn new(records: Vec<T>, weights: Option<Vec<Number>>) -> Self {
        let student = StudentsT::new(0.0, 1.0, records.len().max(2) as f64 - 1.0)
            .expect("a degree of freedom");
        Self { records, weights, reach: student.inverse_cdf(0.995) }
    }

    pub(super) fn map<U>(self, change: impl FnMut(T) -> U) -> Findings<U> {
        Findings {
            records: self.records.into_iter().map(change).collect(),
            weights: self.weights,
            reach: self.reach,
        }
    }

    fn is_census(&self) -> bool {
        self.weights.is_some()
    }

    pub(crate) fn sum(&self, count: impl Fn(&T) -> u64) -> u64 {
        self.records.iter().map(count).sum()
    }

    /// The share of trials that were hits. `None` if there was no trial.
    pub(crate) fn chance(
        &self,
        hits: impl Fn(&T) -> u64,
        trials: impl Fn(&T) -> u64,
    ) -> Option<Figure> {
        let samples = Some(self.sum(&trials)).filter(|&samples| samples > 0)?;
        if let Some(exact) = self.census_ratio(|record| hits(record).into(), &trials) {
            return Some(Figure::chance(exact));
        }
        let (share, error) = self.ratio(|record| hits(record) as f64, &trials);
        let (mut low, mut high) = (share - self.reach * error, share + self.reach * error);
        let (count, independent_variance) =
            (samples as f64, share * (1.0 - share) / samples as f64);
        // Dependence between trials is worth fewer independent ones.
        let worth = if error * error > independent_variance {
            share * (1.0 - share) / (error * error)
        } else {
            count
        };
        if share.min(1.0 - share) * worth < RARE {
            low = low.min(score_bound(share, worth, self.reach, -1.0));
            high = high.max(score_bound(share, worth, self.reach, 1.0));
        }
        Some(Figure::chance(Number::between(share, low, high)).sampled(samples))
    }

    /// The mean of whole numbers, from their sum and count. `None` if there are too few.
    pub(crate) fn mean(
        &self,
        sum: impl Fn(&T) -> u128,
        count: impl Fn(&T) -> u64,
    ) -> Option<Figure> {
        match self.census_ratio(&sum, &count) {
            Some(exact) => Some(Figure::quantity(exact)),
            None => self.sampled_mean(|record| sum(record) as f64, count),
        }
    }

    /// Their variance, from the sum of their squares as well.
    pub(crate) fn variance(
        &self,
        squares: impl Fn(&T) -> u128,
        sum: impl Fn(&T) -> u128,
        count: impl Fn(&T) -> u64,
    ) -> Option<Figure> {
        let mean = self.mean(&sum, &count)?.number;
        if let Some(mean_square) = self.census_ratio(&squares, &count) {
            return Some(Figure::quantity(&mean_square - &(&mean * &mean)));
        }
        let mean = mean.value();
        let deviations = |record: &T| {
            squares(record) as f64 - mean * (2.0 * sum(record) as f64 - mean * count(record) as f64)
        };
        self.sampled_mean(deviations, &count)
    }

    pub(crate) fn sampled_mean(
        &self,
        sum: impl Fn(&T) -> f64,
        count: impl Fn(&T) -> u64,
    ) -> Option<Figure> {
        // A spread needs a fair number of batches that saw something.
        if self.is_census() || self.records.iter().filter(|record| count(record) > 0).count() < 8 {
            return None;
        }
        let (mean, error) = self.ratio(sum, &count);
        // These quantities are positive and skewed upwards, so the interval is set on their logarithm.
        let factor = if mean > 0.0 { (self.reach * error / mean).exp() } else { 1.0 };
        Some(
            Figure::quantity(Number::between(mean, mean / factor, mean * factor))
                .sampled(self.sum(count)),
        )
    }

    fn census_ratio(
        &self,
        above: impl Fn(&T) -> u128,
        below: impl Fn(&T) -> u64,
    ) -> Option<Number> {
        let weights = self.weights.as_ref()?;
        let total = |count: &dyn Fn(&T) -> u128| -> Number {
            let weighted = |(record, weight)| &Number::ratio(count(record), 1u8) * weight;
            self.records.iter().zip(weights).map(weighted).sum()
        };
        let below = total(&|record| below(record).into());
        (!below.is_zero()).then(|| &total(&above) / &below)
    }

    /// The ratio of two sums, and its standard error from how the batches differ.
    fn ratio(&self, above: impl Fn(&T) -> f64, below: impl Fn(&T) -> u64) -> (f64, f64) {
        let (total, batches) = (self.sum(&below) as f64, self.records.len() as f64);
        let ratio = self.records.iter().map(&above).sum::<f64>() / total;
        let squares: f64 = self
            .records
            .iter()
            .map(|record| (above(record) - ratio * below(record) as f64).powi(2))
            .sum();
        (ratio, (squares * batches / (batches - 1.0)).sqrt() / total)
    }
}
