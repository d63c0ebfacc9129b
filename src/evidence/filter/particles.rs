//! A sampled likelihood, for a rule whose dice fall in too many ways to follow.

use super::pass::{Pace, Pass, Reading};
use crate::erased::{AnyRule, Stage};
use crate::evidence::bits::Product;
use crate::evidence::tape::Tape;

/// A first, rough run shows whether the rule is worth a careful one.
const ROUGH: usize = 48;
const CAREFUL: usize = 500;
/// Enough to finish the estimate for a rule that has already lost.
const HOPELESS: usize = 4;
const PIECES_OF_A_LOSER: usize = 20_000;
/// The bits a piece that a rough run may lose to its own noise.
const ROUGH_LOSS: f64 = 0.15;
/// Long recordings get fewer survivors, down to half, to keep to about this many in all.
const SURVIVORS_IN_ALL: usize = 5_000_000;

pub(super) fn run(
    rule: &dyn AnyRule,
    from_start: bool,
    tape: &Tape,
    reading: Reading,
    pace: &Pace,
) -> Pass {
    let stages = [Stage::Start, Stage::Early, Stage::LongRun];
    let mut swarm = rule.swarm(&stages[..if from_start { 1 } else { 3 }], reading.notation.noter());
    let mut estimate = |mut survivors: usize, loss: f64| {
        let (mut pass, mut likelihood) = (Pass::new(false), Product::ONE);
        for range in tape.played() {
            swarm.begin_game();
            for index in range.clone() {
                let chance = swarm.follow(tape.seen[index].mask, survivors);
                likelihood.times(if tape.seen[index].is_replayed { 1.0 } else { chance });
                if pass.falls_behind(index, || likelihood.log2(), loss * index as f64, pace) {
                    if reading.may_give_up {
                        return (pass.given_up(), HOPELESS);
                    }
                    if index >= PIECES_OF_A_LOSER {
                        return (pass.extrapolated(likelihood.log2(), tape, index), HOPELESS);
                    }
                    survivors = HOPELESS;
                }
            }
        }
        (pass.finished(&[likelihood.log2()], None), survivors)
    };
    let (rough, survivors) = estimate(ROUGH, ROUGH_LOSS);
    if survivors == HOPELESS {
        return rough;
    }
    let survivors = (SURVIVORS_IN_ALL / tape.seen.len()).clamp(CAREFUL / 2, CAREFUL);
    let (mut pass, _) = estimate(survivors, 0.0);
    // Unbiased estimates are more often too low than too high. The tests check this allowance.
    pass.doubt =
        2.0 * tape.played().count() as f64 + 10.0 * tape.seen.len() as f64 / survivors as f64;
    pass
}
