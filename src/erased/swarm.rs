//! Many games of one rule played side by side, for rules whose dice cannot all be tried.

use super::walk::{Stage, sample_states};
use crate::dice::{Dice, FairDice};
use crate::piece::Piece;
use crate::rule::Rule;

/// The states sampled for each stage that a game may be entered at.
const ENTRIES: usize = 2_048;
/// A piece is given up on after this many tries for each survivor wanted.
const PATIENCE: usize = 40;

/// Makes the next piece that is noted, given a way to deal and the noter's one piece of memory.
pub(crate) type Noter = fn(&mut dyn FnMut() -> Piece, &mut Option<Piece>, f64) -> Piece;

/// A particle filter. Its dice are seeded, so its estimates repeat.
pub(crate) trait Swarm {
    fn begin_game(&mut self);

    /// Keeps about `survivors` games that go on with a piece in `mask`, and estimates the chance of
    /// that. The estimate is never 0: if no game does, all go on regardless.
    fn follow(&mut self, mask: u32, survivors: usize) -> f64;
}

type Particle<R> = (<R as Rule>::State, Option<Piece>);

pub(super) struct RuleSwarm<R: Rule> {
    rule: R,
    noter: Option<Noter>,
    dice: FairDice,
    entries: Vec<Particle<R>>,
    /// Empty before a game's first piece.
    particles: Vec<Particle<R>>,
}

impl<R: Rule> RuleSwarm<R> {
    pub(super) fn new(rule: R, stages: &[Stage], noter: Option<Noter>) -> Self {
        let mut dice = FairDice::new(0);
        let states = stages.iter().flat_map(|&at| sample_states(&rule, at, ENTRIES, &mut dice));
        let entries = states.map(|state| (state, None)).collect();
        Self { rule, noter, dice, entries, particles: Vec::new() }
    }
}

impl<R: Rule> Swarm for RuleSwarm<R> {
    fn begin_game(&mut self) {
        self.particles.clear();
    }

    fn follow(&mut self, mask: u32, survivors: usize) -> f64 {
        let Self { rule, noter, dice, entries, particles } = self;
        let parents = if particles.is_empty() { &*entries } else { &*particles };
        let mut play = || {
            let (mut state, mut memory) = parents[dice.roll(parents.len())].clone();
            let piece = match noter {
                None => rule.deal(&mut state, dice),
                Some(note) => {
                    let chance = (dice.roll(1 << 20) as f64) / f64::from(1 << 20);
                    note(&mut || rule.deal(&mut state, dice), &mut memory, chance)
                }
            };
            (piece, (state, memory))
        };
        let (mut children, mut tries) = (Vec::with_capacity(survivors + 1), 0);
        while children.len() <= survivors && tries < PATIENCE * survivors {
            let (piece, child) = play();
            tries += 1;
            if piece.bit() & mask != 0 {
                children.push(child);
            }
        }
        // Leaving out the try that ended the loop makes the estimate unbiased.
        let ended = usize::from(children.len() > survivors);
        let chance = ((children.len() - ended) as f64).max(0.5) / (tries - ended) as f64;
        if children.is_empty() {
            children.extend((0..survivors).map(|_| play().1));
        }
        *particles = children;
        chance
    }
}
