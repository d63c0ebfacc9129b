//! How much work a rule takes to deal, so that samples and scans can be sized by work and not by pieces.

use crate::dice::{AnyDice, Attempt, Dice, FairDice, Sealed, weighing_effort};
use crate::rule::Rule;

/// The pieces that the cost is averaged over. A pool's history has filled up long before their end.
const MEASURED: u64 = 64;
/// No rule of a real game takes more rolls a piece than this, even on the largest set of pieces.
const ORDINARY: u64 = 24;
/// What a piece is reckoned at, where work is counted in pieces.
const ROLLS_A_PIECE: u64 = 8;
/// A tenth of a second's dealing, or less.
const A_MOMENT: u64 = 1 << 20;

/// A rule's work, in units of one ordinary piece. It comes from counting dice rolls, so it is the
/// same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cost {
    /// To begin a game and deal its first piece. 0 for an ordinary rule.
    pub(crate) start: u64,
    /// For each later piece. 1 for an ordinary rule.
    pub(crate) piece: u64,
}

impl Cost {
    pub(super) fn of(rule: &impl Rule) -> Self {
        let mut dice = CountingDice { dice: &mut FairDice::new(0), rolls: 0 };
        let mut state = rule.start(&mut dice);
        rule.deal(&mut state, &mut dice);
        let start = std::mem::take(&mut dice.rolls);
        (0..MEASURED).for_each(|_| _ = rule.deal(&mut state, &mut dice));
        let piece = dice.rolls / MEASURED;
        Self {
            start: if start > 4 * ORDINARY { start / ROLLS_A_PIECE } else { 0 },
            piece: if piece > ORDINARY { piece / ROLLS_A_PIECE } else { 1 } * rule.slowness(),
        }
    }

    /// For a game of this many pieces.
    pub(crate) fn of_game(self, pieces: usize) -> u64 {
        self.start + self.piece * pieces as u64
    }

    /// How many games of this length can be dealt in a moment. There is at least one.
    pub(crate) fn affordable_games(self, pieces: usize) -> usize {
        (A_MOMENT / self.of_game(pieces).max(1)).max(1) as usize
    }
}

struct CountingDice<'a> {
    dice: &'a mut dyn Dice,
    rolls: u64,
}

impl Dice for CountingDice<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.rolls += 1;
        self.dice.roll(sides)
    }

    fn weighted(&mut self, weights: &[u64]) -> usize {
        self.rolls += 1 + weighing_effort(weights.len());
        self.dice.weighted(weights)
    }

    fn roll_avoiding(&mut self, sides: usize, refused: u32, tries: Option<u32>) -> usize {
        self.rolls += 1;
        self.dice.roll_avoiding(sides, refused, tries)
    }
}

impl Sealed for CountingDice<'_> {
    fn draw(&mut self, counts: &[u32]) -> usize {
        self.rolls += 1 + weighing_effort(counts.len());
        self.dice.draw(counts)
    }

    fn roll_until(&mut self, attempt: &mut Attempt) -> bool {
        let Self { dice, rolls } = self;
        dice.roll_until(&mut |dice| {
            let mut own = CountingDice { dice, rolls: 0 };
            let stands = attempt(&mut AnyDice(&mut own));
            *rolls += own.rolls.max(ROLLS_A_PIECE);
            stands
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Randomizer, catalog};

    #[test]
    fn every_listed_rule_is_ordinary() {
        for entry in catalog::entries() {
            let cost = Randomizer::from_entry(entry).unwrap().rule().cost();
            assert_eq!(cost, Cost { start: 0, piece: 1 }, "{}", entry.id);
        }
    }

    #[test]
    fn many_rolls_make_a_piece_or_a_start_costly() {
        let cost = |spec| Randomizer::new(spec).unwrap().rule().cost();
        assert!(cost("pool:size=255,tries=255").piece > 20);
        assert!(cost("pool:size=255,tries=60,max-run=1000").piece > 5);
        assert_eq!(cost("bag:extra=1000,first=I"), Cost { start: 125, piece: 1 });
    }
}
