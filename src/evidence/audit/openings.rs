//! Faults in how a game begins.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::inspection::{Inspection, Subject, first_few, masks};
use super::{Finding, FindingKind};
use crate::error::Result;
use crate::evidence::Notation;
use crate::piece::Piece;

/// Games that open with the last piece of the game before, more often than luck has it.
pub(super) fn echoes_last_piece(case: &Inspection) -> Option<Finding> {
    let pairs = case.games().zip(case.games().skip(1)).enumerate();
    // A replayed game is no new chance.
    let pairs = pairs.filter(|(index, _)| !case.sequence.game(index + 1)[0].is_replayed);
    let ends = pairs.filter_map(|(_, (before, game))| Some(((*before.last()?)?, game[0]?)));
    let ends: Vec<(Piece, Piece)> = ends.collect();
    let echoes = ends.iter().filter(|(last, first)| last == first).count() as u64;
    // Rules that bar some openings favour the others, and games may tend to end on those.
    let by_luck =
        Binomial::new((2.0 / case.set.count() as f64).min(1.0), ends.len() as u64).ok()?;
    let is_rule =
        echoes * 4 >= ends.len() as u64 * 3 && by_luck.sf(echoes.checked_sub(1)?) <= case.level;
    let evidence =
        format!("{echoes} of {} restarts open with the last piece of the game before.", ends.len());
    (is_rule && !case.recording.is_players())
        .then(|| Finding::fault(FindingKind::StalePiece, evidence))
}

/// A fault at the start of games that accounts for all that the rule cannot deal.
pub(super) fn explain(case: &Inspection, subject: &mut Subject) -> Result<Option<Finding>> {
    if !case.recording.is_from_start() || case.notation != Notation::Dealt {
        return Ok(None);
    }
    // One game alone may have been mistyped.
    let fewest = if case.recording.is_exact() { 1 } else { 2 };
    match in_bags(case, subject, fewest) {
        Some(finding) => Ok(Some(finding)),
        None => barred_openings(case, subject, fewest),
    }
}

fn in_bags(case: &Inspection, subject: &Subject, fewest: usize) -> Option<Finding> {
    let bags = subject.bags?;
    let broken: Vec<&[Option<Piece>]> = case.games().filter(|game| !bags.cuts(game)).collect();
    let (count, all) = (broken.len(), case.games().len());
    // A game of one bag would fit any of these stories.
    if count < fewest || broken.iter().all(|game| game.len() < 2 * bags.size) {
        return None;
    }
    let after_first = |game: &[Option<Piece>]| bags.cuts(game.get(bags.size..).unwrap_or_default());
    let (kind, evidence) =
        if broken.iter().all(|game| bags.cuts(&game[1..])) && count * 2 >= all - 1 {
            let evidence =
                format!("{count} of {all} games are clean bags only from their second piece on.");
            (FindingKind::StalePiece, evidence)
        } else if broken.iter().all(|game| after_first(game)) {
            let example = case.write(&broken[0][..bags.size.min(broken[0].len())]);
            let evidence = format!(
                "In {count} of {all} games the first bag holds a piece too often, as in {example}. \
             Every later bag is clean."
            );
            (FindingKind::FirstBag, evidence)
        } else if all > 1 && broken.iter().all(|game| bags.cuts_somewhere(game)) {
            let joined: Vec<Option<Piece>> = case.games().flatten().copied().collect();
            let clean = match bags.cuts_somewhere(&joined) {
                true => "Joined end to end, the games are one clean run of bags.",
                false => "From there on their bags are clean.",
            };
            (FindingKind::BagNotReset, format!("{count} of {all} games begin in mid-bag. {clean}"))
        } else {
            return None;
        };
    Some(Finding::fault(kind, evidence))
}

fn barred_openings(
    case: &Inspection,
    subject: &mut Subject,
    fewest: usize,
) -> Result<Option<Finding>> {
    let mut barred = Vec::new();
    for piece in case.set.iter() {
        let chance = subject.contender().chain()?.log2_chance([piece.bit()], true)?;
        barred.extend(chance.is_infinite().then_some(piece));
    }
    let count = case.games().filter(|game| game[0].is_some_and(|p| barred.contains(&p))).count();
    let mut bits = case.games().map(|game| subject.bits(masks(game, case.set)));
    if count < fewest || bits.by_ref().sum::<Result<f64>>()?.is_infinite() {
        return Ok(None);
    }
    let evidence = format!(
        "{count} of {} games open with one of {}, which {} never does. It can deal all the rest.",
        case.games().len(),
        first_few(barred.iter().map(|&piece| case.set.name(piece).to_owned())),
        subject.id(),
    );
    Ok(Some(Finding::fault(FindingKind::FirstPieceRule, evidence)))
}
