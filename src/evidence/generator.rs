//! A real generator's habits as a defence of its rule.
//!
//! Dr. Mario's pills are far more regular than fair dice would make them, so the models that learn
//! beat its rule. A seed answers them only for a flawless game of some length. A table of what the
//! generator deals after each few pieces answers them for typos and scraps of games too.

use super::bits::Product;
use super::contest::Contest;
use super::field::{Case, Contender};
use super::filter::{MISTAKE_RATE, Notation};
use super::rivals::LONGEST_CONTEXT;
use super::tape::Tape;
use crate::erased::AnyGame;
use crate::error::Result;
use crate::piece::PieceSet;

const GAMES_LEARNED_FROM: u64 = 1_024;
const GAMES_TESTED_ON: u64 = 16;
const GAME_LENGTH: usize = 127;
/// The bits by which the table must beat the rule on the generator's own games.
const CLEARLY_BETTER: f64 = 20.0;

/// Credits each rule that is out with the habits of the generators that use it.
pub(super) fn defend(field: &mut [Contender], contest: &mut Contest, case: &Case) -> Result<()> {
    let accuser = contest.accuser();
    // Habits are an answer to the models that learn, and those are not leading.
    if case.recording.has_hold() || contest.standings[contest.leader()].likelihood() > accuser {
        return Ok(());
    }
    let (set, needed) = (case.tape.set, accuser - case.threshold);
    for (contender, standing) in field.iter_mut().zip(&mut contest.standings) {
        let games: Vec<_> = contender.games.iter().filter_map(|game| game.game()).collect();
        for game in games {
            let is_near = standing.defence().is_finite() && contender.randomizer.pieces() == set;
            if !is_near || standing.defence() > needed {
                break;
            }
            let habits = Habits::of(&sample(game, set, 0..GAMES_LEARNED_FROM));
            let likelihood = habits.likelihood(&case.tape);
            if likelihood <= needed {
                continue;
            }
            // For a fair generator the table is just a blurred rule, which would fit strangers.
            let test = sample(game, set, GAMES_LEARNED_FROM..GAMES_LEARNED_FROM + GAMES_TESTED_ON);
            let fair = contender.filter(true)?.as_written(&test, Notation::Dealt)?.likeliest;
            if habits.likelihood(&test) > fair + CLEARLY_BETTER {
                standing.real = standing.real.max(likelihood);
            }
        }
    }
    Ok(())
}

fn sample(game: &'static dyn AnyGame, set: PieceSet, words: std::ops::Range<u64>) -> Tape {
    let pieces = |word| game.sample(word).take_pieces(GAME_LENGTH);
    Tape::of_masks(set, words.map(|word| pieces(word).into_iter().map(|piece| piece.bit())))
}

/// For each length of context, how often each piece followed each context.
struct Habits(Vec<Vec<u32>>);

impl Habits {
    fn of(tape: &Tape) -> Self {
        let kinds = tape.set.count();
        let table = |order: u32| vec![0; kinds.pow(order + 1)];
        let mut tables: Vec<Vec<u32>> = (0..=LONGEST_CONTEXT).map(table).collect();
        for_each_piece(tape, |known, cell| {
            for table in &mut tables[..=known] {
                let cells = table.len();
                table[cell % cells] += 1;
            }
        });
        Self(tables)
    }

    fn likelihood(&self, tape: &Tape) -> f64 {
        let (kinds, mut likelihood) = (tape.set.count(), Product::ONE);
        for_each_piece(tape, |known, cell| {
            let row = &self.0[known][cell - cell % kinds..][..kinds];
            let total = f64::from(row.iter().sum::<u32>());
            let by_habit = (f64::from(row[cell % kinds]) + 0.1) / (total + 0.1 * kinds as f64);
            let slips = 3.0 * MISTAKE_RATE;
            likelihood.times((1.0 - slips) * by_habit + slips / kinds as f64);
        });
        likelihood.log2()
    }
}

/// Visits each piece that counts, with the length of its context and the number whose digits are
/// that context and the piece.
fn for_each_piece(tape: &Tape, mut visit: impl FnMut(usize, usize)) {
    let kinds = tape.set.count();
    let contexts = kinds.pow(LONGEST_CONTEXT);
    for game in 0..tape.games.len() {
        for stretch in tape.game(game).split(|seen| seen.piece().is_none()) {
            let mut cell = 0;
            for (place, seen) in stretch.iter().enumerate() {
                cell = cell % contexts * kinds + seen.mask.trailing_zeros() as usize;
                if !seen.is_replayed {
                    visit(place.min(LONGEST_CONTEXT as usize), cell);
                }
            }
        }
    }
}
