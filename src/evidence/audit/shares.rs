//! How often each piece comes, and whether another model foresees the pieces better.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::case::{BestRule, Case, Subject, first_few, luck, percent};
use super::{Finding, FindingKind, Sensitivity};
use crate::catalog;
use crate::error::Result;
use crate::evidence::bits::log2_mean;
use crate::evidence::filter::Pass;
use crate::evidence::rivals::{Trait, context_likelihood};
use crate::evidence::tape::{Tape, fresh_count};
use crate::piece::Piece;
use crate::text::{counted, grouped};

/// A piece that this many bags lack was not just mistyped.
pub(super) const ABSENT_BAGS: usize = 5;
/// More pieces than this add nothing to a case that is already certain.
const WEIGHED: usize = 1000;
/// A chi-square test is trusted from this many expected in each cell, with a margin on its level.
pub(super) const FEWEST_DUE: f64 = 4.0;
pub(super) const CHI_SQUARE_MARGIN: f64 = 4.0;
/// No real game deals one piece this much more often than another.
const GROSS_RATIO: f64 = 1.7;

fn counts(case: &Case<'_>) -> Vec<usize> {
    let mut counts = vec![0; case.set.count()];
    let fresh = case.tape.seen.iter().filter(|seen| !seen.is_replayed);
    fresh.filter_map(|seen| seen.piece()).for_each(|piece| counts[piece.index()] += 1);
    counts
}

/// How many free draws it takes before the lack of a piece is beyond luck.
pub(super) fn pieces_to_miss_one(case: &Case<'_>) -> usize {
    let kinds = case.set.count() as f64;
    ((case.level / kinds).ln() / (1.0 - 1.0 / kinds).ln()).ceil() as usize
}

pub(super) fn missing_piece(
    case: &Case<'_>,
    subject: Option<&mut Subject>,
) -> Result<Option<Finding>> {
    let is_absent = |&piece: &Piece| case.games().all(|game| !game.contains(&Some(piece)));
    let mut absent: Vec<Piece> = case.set.iter().filter(is_absent).collect();
    match subject {
        _ if case.fresh_count < ABSENT_BAGS * case.set.count() => absent.clear(),
        None if case.fresh_count < pieces_to_miss_one(case) => absent.clear(),
        None => {}
        Some(subject) => {
            for piece in std::mem::take(&mut absent) {
                let bits = subject.bits(&all_but(case, piece))?;
                let is_due = case.is_beyond_luck(bits - (case.set.count() as f64).log2());
                absent.extend(is_due.then_some(piece));
            }
        }
    }
    let names = first_few(absent.iter().map(|&piece| case.set.name(piece).to_owned()));
    let evidence = format!("{names} never came in {}.", counted(case.fresh_count as u64, "piece"));
    Ok((!absent.is_empty()).then(|| Finding::fault(FindingKind::MissingPiece, evidence)))
}

/// Games as long as the recording's, of which it is known only that they lack one piece.
fn all_but(case: &Case<'_>, piece: Piece) -> Tape {
    let (any, mut left) = (case.set.mask(), WEIGHED);
    let games = (0..case.tape.games.len()).map(|game| case.tape.game(game));
    let games = games.filter(|game| fresh_count(game) > 0).map_while(|game| {
        let game = &game[..game.len().min(left)];
        left -= game.len();
        let masks = game.iter().map(move |seen| match seen.piece() {
            Some(_) if !seen.is_replayed => any & !piece.bit(),
            _ => any,
        });
        (!game.is_empty()).then_some(masks)
    });
    Tape::of_masks(case.set, games)
}

/// The base-2 log-likelihood under the models that learn from the recording as they go.
pub(super) fn learned(case: &Case<'_>, pass: &Pass) -> f64 {
    let mut models = vec![context_likelihood(&case.tape)];
    models.extend(pass.tilts.as_ref().map(|tilts| tilts.likelihood()));
    log2_mean(&models)
}

/// Whether the best of the whole catalog beats this likelihood beyond luck.
pub(super) fn outweighs(case: &Case<'_>, best: &BestRule, likelihood: f64) -> bool {
    case.is_beyond_luck(best.likelihood - likelihood - (catalog::entries().count() as f64).log2())
}

/// For a recording that the expected rule can deal. By Markov's inequality, a sound rule is beaten
/// by b bits at most once in 2 to the b recordings.
pub(super) fn against_rivals(
    case: &Case<'_>,
    subject: &Subject,
    pass: &Pass,
) -> Result<Option<Finding>> {
    let (id, own) = (subject.randomizer().id(), pass.likeliest + pass.doubt);
    let learned = learned(case, pass);
    // Clean single bags leave the catalog nothing else to offer.
    let best =
        if subject.bags.is_some_and(|bags| bags.copies == 1) { None } else { case.best_rule()? };
    if let Some(best) = best.filter(|best| best.likelihood > learned && outweighs(case, best, own))
    {
        let evidence = format!(
            "The pieces fit {} far better than {id}, which would give such a lead {}.",
            best.randomizer.id(),
            luck(best.likelihood - own - (catalog::entries().count() as f64).log2()),
        );
        return Ok(Some(Finding::fault(FindingKind::WrongRule, evidence)));
    }
    let skewed =
        skewed(case).filter(|_| subject.randomizer().spec().rule_text() == Some("uniform"));
    if skewed.is_some() || !case.is_beyond_luck(learned - own) {
        return Ok(skewed);
    }
    let surprise = pass.tilts.as_ref().and_then(|tilts| tilts.surprise());
    let (kind, what) = match surprise.map(|surprise| surprise.of) {
        Some(Trait::Share(piece)) => {
            (FindingKind::SkewedShares, format!("of {}", case.set.name(piece)))
        }
        Some(Trait::Repeats) => (FindingKind::WrongRule, "repeats".into()),
        Some(Trait::QuickReturns) => (FindingKind::WrongRule, "returns within four pieces".into()),
        _ => (FindingKind::WrongRule, "droughts of 13 or more".into()),
    };
    let surprise = surprise
        .and_then(|s| s.against_own_games(subject.randomizer(), &case.tape, case.recording));
    let count = surprise.map_or_else(String::new, |surprise| {
        let (seen, due) = (grouped(surprise.seen.round()), grouped(surprise.due.round()));
        format!(" There are {seen} {what}, where about {due} were due.")
    });
    let evidence =
        format!("The pieces have a pattern that {id} gives {}.{count}", luck(learned - own));
    Ok(Some(Finding::fault(kind, evidence)))
}

/// The chance that chi-square comes to this much or more.
pub(super) fn chi_square_tail(statistic: f64, freedom: usize) -> f64 {
    ChiSquared::new(freedom as f64).map_or(1.0, |distribution| distribution.sf(statistic))
}

/// Shares that free and equal draws would not give.
fn skewed(case: &Case<'_>) -> Option<Finding> {
    let (counts, total) = (counts(case), case.fresh_count as f64);
    let due = total / counts.len() as f64;
    let statistic = counts.iter().map(|&count| (count as f64 - due).powi(2) / due).sum();
    if due < FEWEST_DUE {
        return None;
    }
    let chance = chi_square_tail(statistic, counts.len() - 1) * CHI_SQUARE_MARGIN;
    let mut pieces = Vec::from_iter(case.set.iter());
    pieces.sort_by_key(|piece| counts[piece.index()]);
    let share = |&piece: &Piece| {
        format!("{} {}", case.set.name(piece), percent(counts[piece.index()] as f64 / total))
    };
    let evidence = format!(
        "Each piece should be {}, but the shares are {}. Luck gives that {}.",
        percent(due / total),
        Vec::from_iter(pieces.iter().map(share)).join(", "),
        luck(-chance.log2())
    );
    (chance <= case.level).then(|| Finding::fault(FindingKind::SkewedShares, evidence))
}

/// With no rule to go by, only shares that no designer would choose are a fault.
pub(super) fn grossly_skewed(case: &Case<'_>) -> Option<Finding> {
    let counts = counts(case);
    let (least, most) = (*counts.iter().min()?, *counts.iter().max()?);
    skewed(case).filter(|_| most as f64 >= GROSS_RATIO * least as f64)
}

/// The rise in a chance of `fair` that shows nine times in ten, where it takes `deviations`
/// standard deviations in so many trials.
pub(super) fn visible_shift(fair: f64, trials: usize, deviations: f64) -> f64 {
    let spread = |chance: f64| (chance * (1.0 - chance) / trials as f64).sqrt();
    let margin = Normal::standard().inverse_cdf(0.9);
    let widen =
        |shift: f64, _| (deviations * spread(fair) + margin * spread(fair + shift)).min(1.0 - fair);
    (0..5).fold(0.0, widen)
}

pub(super) fn sensitivity(case: &Case<'_>) -> Sensitivity {
    let (kinds, pieces) = (case.set.count() as f64, case.fresh_count as f64);
    // The learning models pay for each share that they learn, and for being one of several.
    let cost = (kinds - 1.0) / 2.0 * (1.0 + pieces / (4.0 * kinds)).ln() + 12f64.ln();
    let deviations = (2.0 * (cost - case.level.ln())).sqrt();
    let shift = visible_shift(1.0 / kinds, case.fresh_count, deviations);
    Sensitivity { of: "a piece's share".to_owned(), fair: 1.0 / kinds, shift }
}
