//! Dice whose kind is chosen at run time.

use super::{Attempt, Dice, Sealed};

/// A rule that rolls these is compiled once for all kinds of dice.
pub struct AnyDice<'a>(pub(crate) &'a mut dyn Dice);

impl Dice for AnyDice<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.0.roll(sides)
    }

    fn weighted(&mut self, weights: &[u64]) -> usize {
        self.0.weighted(weights)
    }

    fn roll_avoiding(&mut self, sides: usize, refused: u32, tries: Option<u32>) -> usize {
        self.0.roll_avoiding(sides, refused, tries)
    }
}

impl Sealed for AnyDice<'_> {
    fn draw(&mut self, counts: &[u32]) -> usize {
        self.0.draw(counts)
    }

    fn roll_until(&mut self, attempt: &mut Attempt) -> bool {
        self.0.roll_until(attempt)
    }
}
