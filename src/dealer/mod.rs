//! Dealing a rule's pieces from a seed.

use crate::dice::FairDice;
use crate::piece::Piece;
use crate::rule::Rule;

/// An endless iterator over a rule's pieces. A rule and a seed deal the same pieces for ever.
#[derive(Clone)]
pub struct Dealer<R: Rule> {
    rule: R,
    state: R::State,
    dice: FairDice,
}

impl<R: Rule> Dealer<R> {
    /// Begins a game. Every seed is valid, 0 included.
    pub fn new(rule: R, seed: u64) -> Self {
        let mut dice = FairDice::new(seed);
        Self { state: rule.start(&mut dice), rule, dice }
    }

    /// Deals the next piece.
    #[inline]
    pub fn deal(&mut self) -> Piece {
        self.rule.deal(&mut self.state, &mut self.dice)
    }

    /// Fills `pieces` with what as many calls of [`deal`](Self::deal) would give.
    pub fn fill(&mut self, pieces: &mut [Piece]) {
        pieces.fill_with(|| self.deal());
    }
}

impl<R: Rule> Iterator for Dealer<R> {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        Some(self.deal())
    }
}
