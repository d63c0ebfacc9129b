//! A recording that fits the rule once its pieces are renamed, as when numbers were read in the wrong order.

use super::inspection::{Inspection, Subject};
use super::{AuditOptions, AuditVerdict, Finding, FindingKind};
use crate::error::Result;
use crate::evidence::sequence::Sequence;
use crate::piece::Piece;
use crate::recording::Recording;
use crate::text::listed;
use crate::wording::ORDER;

/// Larger sets have too many orders to try.
const MOST_PIECES: usize = 8;
const SAMPLED_GAMES: u64 = 1_000;
const GAME_LENGTH: usize = 100;
/// The orders that suit the pairs of pieces best are tried on this many pieces, by the rule itself.
const SHORTLIST: usize = 24;
const TRIED_PIECES: usize = 2_000;

/// Puts another numbering in the place of faults that it would explain.
pub(super) fn reconsider(
    case: &mut Inspection,
    subject: &mut Subject,
    options: &AuditOptions,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    use FindingKind::{FirstPieceRule, Mistakes, SkewedShares, SkippedPiece, WrongRule};
    let could_be = |finding: &Finding| {
        finding.is_fault
            && [FirstPieceRule, SkippedPiece, WrongRule, SkewedShares, Mistakes]
                .contains(&finding.kind)
    };
    if findings.is_empty()
        || !findings.iter().all(could_be)
        || case.set.count() > MOST_PIECES
        || options.is_renumbered
    {
        return Ok(());
    }
    let Some(names) = best_renaming(case, subject)? else { return Ok(()) };
    let renamed =
        case.games().map(|game| game.iter().map(|piece| piece.map(|piece| names[piece.index()])));
    let (old, set) = (case.recording, case.set);
    let renamed = Recording::from_games(set, renamed)?
        .with_start(old.is_from_start())
        .with_hold(old.has_hold());
    let renamed = renamed.with_exact(old.is_exact()).with_players(old.is_players());
    if renamed.audit(&AuditOptions { is_renumbered: true, ..options.clone() })?.verdict
        != AuditVerdict::Ok
    {
        return Ok(());
    }
    let id = subject.id();
    match old.order() {
        Some(order) => {
            let renamed = |name: char| {
                let piece = set.find(&name.to_string());
                piece.map_or("_", |piece| set.name(names[piece.index()]))
            };
            let order = String::from_iter(order.chars().map(renamed));
            let evidence = format!(
                "As it is numbered here, this is not {id}. It fits {id} under {}.",
                ORDER.with_text(&order)
            );
            *findings = vec![Finding::warning(FindingKind::Numbering, evidence)];
        }
        None => {
            let changed = set.iter().filter(|piece| names[piece.index()] != *piece);
            let changes = listed(
                changed.map(|p| format!("{} as {}", set.name(p), set.name(names[p.index()]))),
                "and",
            );
            findings.push(Finding::warning(
                FindingKind::Numbering,
                format!("It fits {id} with {changes}."),
            ));
        }
    }
    Ok(())
}

/// How often each piece follows each other, and in the last row how often it opens a game.
fn pairs(sequence: &Sequence, from_start: bool) -> Vec<Vec<f64>> {
    let kinds = sequence.set.count();
    let mut counts = vec![vec![0.0; kinds]; kinds + 1];
    for game in sequence.each_game() {
        let lasts = std::iter::once(from_start.then_some(kinds))
            .chain(game.iter().map(|seen| seen.piece().map(Piece::index)));
        for (last, next) in lasts.zip(game).filter_map(|(last, next)| last.zip(next.fresh())) {
            counts[last][next.index()] += 1.0;
        }
    }
    counts
}

fn orders(pieces: &[Piece]) -> Vec<Vec<Piece>> {
    let Some((&first, rest)) = pieces.split_first() else { return vec![Vec::new()] };
    let insertions = |order: Vec<Piece>| {
        (0..=order.len()).map(move |at| [&order[..at], &[first], &order[at..]].concat())
    };
    orders(rest).into_iter().flat_map(insertions).collect()
}

/// Each piece's new name, if some renaming is likelier than none.
fn best_renaming(case: &Inspection, subject: &mut Subject) -> Result<Option<Vec<Piece>>> {
    let (set, from_start) = (case.set, case.recording.is_from_start());
    let rule = subject.randomizer.rule();
    let games = (0..SAMPLED_GAMES.min(rule.cost().affordable_games(GAME_LENGTH) as u64))
        .map(|seed| rule.stream(seed).take_pieces(GAME_LENGTH));
    let (seen, mut usual) =
        (pairs(&case.sequence, from_start), pairs(&Sequence::of_games(set, games), true));
    for row in &mut usual {
        let total = row.iter().sum::<f64>() + 1.0;
        row.iter_mut().for_each(|count| *count = ((*count + 0.1) / total).log2());
    }
    let fit = |names: &Vec<Piece>| {
        let name = |index: usize| names.get(index).map_or(index, |piece| piece.index());
        let cells = seen
            .iter()
            .enumerate()
            .flat_map(|(last, row)| row.iter().enumerate().map(move |cell| (last, cell)));
        cells.map(|(last, (next, count))| -count * usual[name(last)][name(next)]).sum::<f64>()
            as u64
    };
    let same = Vec::from_iter(set.iter());
    let mut shortlist = orders(&same);
    shortlist.sort_by_cached_key(fit);
    let is_slow = subject.contender().chain()?.overrun() > 0;
    let tried = if is_slow { TRIED_PIECES / 20 } else { TRIED_PIECES };
    let mut best = (f64::NEG_INFINITY, None);
    for (rank, names) in std::iter::once(same).chain(shortlist).take(1 + SHORTLIST).enumerate() {
        let (mut bits, mut left) = (0.0, tried);
        for game in case.games() {
            let game = &game[..game.len().min(left)];
            let masks = game
                .iter()
                .map(|piece| piece.map_or(set.mask(), |piece| names[piece.index()].bit()));
            bits += if game.is_empty() {
                0.0
            } else {
                subject.contender().chain()?.log2_chance(masks, from_start)?
            };
            left -= game.len();
        }
        if bits > best.0 + 1.0 {
            best = (bits, (rank > 0).then_some(names));
        }
    }
    Ok(best.1)
}
