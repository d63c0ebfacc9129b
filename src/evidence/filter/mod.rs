//! Following a recording through one rule's states.

mod beam;
mod forward;
mod notation;
mod particles;
mod pass;
mod proof;
mod repair;
#[cfg(test)]
mod tests;

pub use notation::Notation;
pub(crate) use pass::{MISTAKE_RATE, Pace, Pass, Reading};
pub use repair::{Mistake, MistakeKind};

use super::replay::Replay;
use super::tape::Tape;
use crate::chain::{Entries, LiveChain};
use crate::error::Result;
use crate::randomizer::Randomizer;
use crate::recording::Recording;

/// A rule that meets no more states than this in a trial game is quick at any length.
const FEW_STATES: usize = 300;

/// What it takes to follow a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    Light,
    Heavy,
    Sampled,
}

impl Cost {
    pub(super) const ALL: [Self; 3] = [Self::Light, Self::Heavy, Self::Sampled];
}

/// One rule, ready to be asked about recordings. It keeps what it has unfolded, within a bound.
pub(crate) struct Filter {
    randomizer: Randomizer,
    from_start: bool,
    has_few_states: bool,
    /// `None` for a rule whose dice fall in too many ways, which is sampled instead.
    unfolded: Option<(LiveChain, Entries)>,
}

/// A failure for lack of budget as `None`, so that a cheaper way can be taken.
fn within_budget<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_over_budget() => Ok(None),
        result => result.map(Some),
    }
}

impl Filter {
    /// For games that begin at their first piece, or else anywhere.
    pub(crate) fn new(randomizer: &Randomizer, from_start: bool) -> Result<Self> {
        let mut chain = LiveChain::new(randomizer.rule());
        // A rule that is too large mid-game is sampled throughout, so that what is said of it does
        // not depend on how far a recording gets.
        let mut probe = LiveChain::new(randomizer.rule());
        let unfolded = probe.try_a_game().and_then(|()| chain.entries(from_start));
        let entries = within_budget(unfolded).map_err(|error| error.at(randomizer.id()))?;
        let has_few_states = probe.state_count() <= FEW_STATES;
        let unfolded = entries.map(|entries| (chain, entries));
        Ok(Self { randomizer: randomizer.clone(), from_start, has_few_states, unfolded })
    }

    pub(super) fn cost(&self) -> Cost {
        match (self.is_exact(), self.has_few_states) {
            (true, true) => Cost::Light,
            (true, false) => Cost::Heavy,
            (false, _) => Cost::Sampled,
        }
    }

    /// Whether every state that a game may be entered at is known.
    pub(super) fn is_exact(&self) -> bool {
        self.unfolded.as_ref().is_some_and(|(_, entries)| entries.is_complete)
    }

    pub(super) fn has_chain(&self) -> bool {
        self.unfolded.is_some()
    }

    /// The recording in this rule's pieces.
    pub(crate) fn tape(&self, recording: &Recording, replays: &[Replay]) -> Tape {
        Tape::new(recording, self.randomizer.pieces(), replays)
    }

    /// The likelihood with no mistakes allowed, or the piece where the rule fails.
    pub(crate) fn as_written(&mut self, tape: &Tape, notation: Notation) -> Result<Pass> {
        self.pass(tape, Reading::as_written(notation), &Pace::default())
    }

    pub(crate) fn pass(&mut self, tape: &Tape, reading: Reading, pace: &Pace) -> Result<Pass> {
        if let Some((chain, entries)) = &mut self.unfolded {
            let pass = forward::run(chain, entries, self.from_start, tape, reading, pace);
            chain.forget_if_many();
            if let Some(mut pass) = within_budget(pass).map_err(|e| e.at(self.randomizer.id()))? {
                if !entries.is_complete {
                    pass.doubt = 2.0 * (tape.played().count() as f64).sqrt();
                }
                return Ok(pass);
            }
        }
        Ok(particles::run(self.randomizer.rule(), self.from_start, tape, reading, pace))
    }

    /// The fewest mistakes that make the rule fit, in order. `None` if that takes more than `most`,
    /// or if the rule can only be sampled.
    pub(crate) fn repair(
        &mut self,
        recording: &Recording,
        notation: Notation,
        most: usize,
    ) -> Result<Option<Vec<Mistake>>> {
        let tape = self.tape(recording, &[]);
        let Some((chain, entries)) = &mut self.unfolded else { return Ok(None) };
        let repair = repair::run(chain, entries, self.from_start, &tape, notation, most);
        chain.forget_if_many();
        let mut mistakes = within_budget(repair)?.flatten();
        for mistake in mistakes.iter_mut().flatten() {
            let game = &recording.games()[mistake.at.game - 1];
            mistake.place = game.place(mistake.at.piece - 1).to_string();
        }
        Ok(mistakes)
    }
}
