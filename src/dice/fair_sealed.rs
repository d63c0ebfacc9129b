//! How fair dice make the rolls that only the crate's own rules use. **These too can never change.**

use core::cell::Cell;

use super::{AnyDice, Attempt, EveryRoll, FairDice, Sealed, for_each_outcome, index_at};

/// After this many attempts, those that may stand are so rare that it pays to list them.
const ATTEMPTS_BEFORE_LISTING: u32 = 64;
const MOST_LISTED: u64 = 4_096;
/// The further attempts where there are too many to list.
const LAST_ATTEMPTS: u32 = 1 << 20;

impl Sealed for FairDice {
    #[inline]
    fn draw(&mut self, counts: &[u32]) -> usize {
        let counts = counts.iter().map(|&count| u64::from(count));
        index_at(counts.clone(), self.below(counts.sum()))
    }

    fn roll_until(&mut self, attempt: &mut Attempt) -> bool {
        if crate::DEALS_ONLY {
            unreachable!("this build refuses limits");
        }
        (0..ATTEMPTS_BEFORE_LISTING).any(|_| attempt(&mut AnyDice(self)))
            || self
                .pick_from_all(attempt)
                .unwrap_or_else(|| (0..LAST_ATTEMPTS).any(|_| attempt(&mut AnyDice(self))))
    }
}

impl FairDice {
    /// Lists the attempts that may stand, and makes one of them last. `None` if there are too many.
    ///
    /// Their chances take only sums, products and quotients, which every platform rounds alike.
    fn pick_from_all(&mut self, attempt: &mut Attempt) -> Option<bool> {
        // The chance of those that stand, added up until it passes `goal`.
        let mut sum_up_to = |goal: f64| {
            let (sum, mut listed) = (Cell::new(0.0), 0);
            // A path without rolls ends the listing.
            let play = |dice: &mut EveryRoll<f64>| {
                listed += 1;
                sum.get() <= goal && listed <= MOST_LISTED && attempt(&mut AnyDice(dice))
            };
            let add = |stands, chance| sum.set(sum.get() + if stands { chance } else { 0.0 });
            for_each_outcome(u64::MAX, play, add).ok()?;
            (listed <= MOST_LISTED).then(|| sum.get())
        };
        let total = sum_up_to(f64::INFINITY)?;
        sum_up_to(total * (self.below(1 << 48) as f64 / (1u64 << 48) as f64))?;
        Some(total > 0.0)
    }
}
