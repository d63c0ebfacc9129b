//! Models that count what followed the last few pieces.

use crate::evidence::bits::{Product, log2_mean};
use crate::evidence::tape::Tape;

pub(in crate::evidence) const LONGEST_CONTEXT: u32 = 3;
/// Each piece's count before any is seen: one for stark habits, one for mild ones.
const PRIOR_COUNTS: [f64; 2] = [0.25, 8.0];

/// The recording's base-2 log-likelihood under the mixture of all these models.
pub(in crate::evidence) fn context_likelihood(tape: &Tape) -> f64 {
    let models: Vec<f64> = (0..=LONGEST_CONTEXT).flat_map(|order| of_order(tape, order)).collect();
    log2_mean(&models)
}

fn of_order(tape: &Tape, order: u32) -> [f64; 2] {
    let kinds = tape.set.count();
    let contexts = kinds.pow(order);
    let (mut counts, mut totals) = (vec![0u32; contexts * kinds], vec![0u32; contexts]);
    let mut likelihoods = [Product::ONE; 2];
    for game in 0..tape.games.len() {
        let (mut context, mut known) = (0, 0);
        for seen in tape.game(game) {
            let Some(piece) = seen.piece() else {
                known = 0;
                continue;
            };
            let cell = context * kinds + piece.index();
            if !seen.is_replayed {
                let has_context = known >= order;
                let (count, total) =
                    if has_context { (counts[cell], totals[context]) } else { (0, 0) };
                for (likelihood, prior) in likelihoods.iter_mut().zip(PRIOR_COUNTS) {
                    let all = f64::from(total) + prior * kinds as f64;
                    likelihood.times((f64::from(count) + prior) / all);
                }
                counts[cell] += u32::from(has_context);
                totals[context] += u32::from(has_context);
            }
            (context, known) = (cell % contexts, known + 1);
        }
    }
    likelihoods.map(Product::log2)
}
