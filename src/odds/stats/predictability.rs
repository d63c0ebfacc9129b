//! Entropy and the best guess, where each piece tells which state follows. Someone who watches
//! long enough then knows the state, so both are averages over the long run.

use crate::chain::{Graph, Model, Number};
use crate::erased::{Move, Row};
use crate::error::Result;
use crate::figure::Figure;
use crate::simulate::predictability;

/// A bag with more moves than this is only followed in floats, since fractions would take longer
/// than all its other statistics together.
const LARGE_LAP: u64 = 20_000;

/// The entropy and the best guess's chance. `None` if the rule hides its state, or has too many.
pub(super) fn of_the_chain(model: &mut Model) -> Result<Option<(Figure, Figure)>> {
    if model.space().can_pool()
        && let Some((figures, paths)) = over_one_lap(model)
        && paths > LARGE_LAP
    {
        return Ok(Some(figures));
    }
    match over_the_long_run(model) {
        Err(error) if error.is_over_budget() => Ok(None),
        known => known,
    }
}

/// Also gives the dice paths of the lap.
fn over_one_lap(model: &mut Model) -> Option<((Figure, Figure), u64)> {
    let (mut bits, mut guesses, max_paths) = (0.0, 0.0, model.meter.budget.paths);
    let lap = model.space().follow_lap(max_paths, &mut |share, odds| {
        let (entropy, best) = predictability(odds.iter().copied());
        (bits, guesses) = (bits + share * entropy, guesses + share * best);
    })?;
    let (pieces, error) = (lap.pieces as f64, 8.0 * lap.paths as f64 * f64::EPSILON);
    Some((
        (entropy(bits / pieces, error), Figure::chance(Number::within(guesses / pieces, error))),
        lap.paths,
    ))
}

fn over_the_long_run(model: &mut Model) -> Result<Option<(Figure, Figure)>> {
    let long_run = model.nameless_long_run()?;
    let (shares, error) = long_run.mass.floats();
    let (mut bits, mut guesses) = (0.0, Vec::new());
    for (&state, share) in long_run.states.iter().zip(&shares) {
        model.meter_paths()?;
        let Some(row) = model.space().telling_moves(state)? else { return Ok(None) };
        bits += share * predictability(row.moves.iter().map(|step| row.chance(step))).0;
        let best = row.moves.into_iter().max_by(|a, b| a.weight.cmp(&b.weight));
        guesses.push(Row {
            total: row.total,
            moves: best.map(|best| Move { to: 0, ..best }).into_iter().collect(),
        });
    }
    let guess = long_run.mass.step(&Graph { rows: guesses }, 1, &model.meter)?.total();
    Ok(Some((entropy(bits, error + shares.len() as f64 * f64::EPSILON), Figure::chance(guess))))
}

fn entropy(bits: f64, relative_error: f64) -> Figure {
    // The logarithm of a chance near 1 has a small absolute error, but not a small relative one.
    let margin = bits * (relative_error + 1e-14) + 1e-14;
    Figure::quantity(Number::between(bits, bits - margin, bits + margin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Randomizer;
    use crate::chain::Budget;

    #[test]
    fn one_lap_agrees_with_the_long_run() {
        for spec in ["bag", "bag:copies=3", "bag:copies=2,deal=5", "bag:copies=4,pieces=ABC"] {
            let mut model = Model::new(
                Randomizer::new(spec).unwrap().rule(),
                Budget::USUAL,
                &Default::default(),
            );
            let ((lap, _), solved) = (
                over_one_lap(&mut model).unwrap(),
                over_the_long_run(&mut model).unwrap().unwrap(),
            );
            for (numeric, exact) in [(lap.0, solved.0), (lap.1, solved.1)] {
                let (low, high) = numeric.bounds().unwrap();
                assert!((low..=high).contains(&exact.value()) && high - low < 1e-9, "{spec}");
            }
        }
    }
}
