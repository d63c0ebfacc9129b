//! Explaining a recording that the rule cannot have dealt as it is written.

use super::case::{BestRule, Case, Subject, first_few};
use super::{Finding, FindingKind, openings, players, shares};
use crate::error::Result;
use crate::evidence::bits::NEVER;
use crate::evidence::filter::{Mistake, MistakeKind, Notation, Pass};
use crate::recording::Lines;
use crate::text::{counted, grouped};

/// So many mistakes may be those of whoever noted the pieces.
const FORGIVEN: usize = 3;
/// With more than one mistake in this many pieces, the rule does not describe the recording.
const PIECES_A_MISTAKE: usize = 12;
/// The bits by which a rule must beat free draws to count as a bag of another kind.
const CLEARLY_BETTER: f64 = 10.0;

pub(super) fn explain(
    case: &mut Case<'_>,
    subject: &mut Subject,
    pass: &Pass,
) -> Result<Vec<Finding>> {
    if let Some(finding) = openings::explain(case, subject)? {
        return Ok(vec![finding]);
    }
    let most = (case.recording.piece_count() / PIECES_A_MISTAKE).max(FORGIVEN);
    let mistakes = subject.filter.repair(case.recording, case.notation, most)?;
    let is_forgiven =
        !case.recording.is_exact() && mistakes.as_ref().is_some_and(|m| m.len() <= FORGIVEN);
    let lenient = subject.with_mistakes(&case.tape, case.notation)?.likeliest;
    let (notation, mut as_noted) = best_notation(case, subject)?;
    if case.recording.is_exact() {
        if notation == Notation::Hold && as_noted > lenient {
            let note = "if the program wrote the pieces as placed, with hold, add --hold";
            case.notes.push(note.to_owned());
        }
        as_noted = NEVER;
    }
    let own = lenient.max(as_noted);

    // A rule that can only be sampled has no proof that anything is impossible.
    let is_certain = !is_forgiven && pass.impossible_at().is_some();
    let other = if subject.is_expected { case.best_rule()? } else { None };
    let other = other.filter(|best| {
        if is_certain && as_noted == NEVER {
            best.likelihood > own
        } else {
            shares::outweighs(case, best, own)
        }
    });
    if other.is_none() && as_noted > lenient {
        return Ok(vec![noted_otherwise(case, subject, notation, pass)]);
    }
    if let Some(finding) = players::shared_stream(case, subject) {
        return Ok(vec![finding]);
    }
    let wrong_rule = |what: String| {
        let evidence = format!("{what} {}", failure(case, subject, pass, mistakes.as_deref()));
        Finding::fault(FindingKind::WrongRule, evidence)
    };
    let named =
        other.as_ref().map(|best| wrong_rule(format!("The pieces fit {}.", best.randomizer.id())));
    let no_bag = no_bag(case, subject, other.as_ref()).filter(|_| !is_forgiven);
    if let Some(mistakes) =
        mistakes.as_deref().filter(|mistakes| other.is_none() && !mistakes.is_empty())
    {
        let finding = of_mistakes(case, subject, mistakes, is_forgiven);
        if finding.kind == FindingKind::SkippedPiece || no_bag.is_none() {
            note_line_breaks(case, mistakes);
            return Ok(vec![finding]);
        }
    }
    let findings: Vec<Finding> = no_bag.into_iter().chain(named).collect();
    if !findings.is_empty() {
        return Ok(findings);
    }
    Ok(vec![Finding {
        is_fault: is_certain && subject.is_expected,
        ..wrong_rule("No rule in the catalog fits instead.".into())
    }])
}

/// The likeliest other way in which the pieces may have been noted, and its likelihood.
fn best_notation(case: &Case<'_>, subject: &mut Subject) -> Result<(Notation, f64)> {
    let mut best = (case.notation, NEVER);
    let others = [Some(Notation::Hold), (!case.tape.has_repeat()).then_some(Notation::LostRepeats)];
    for notation in others.into_iter().flatten().filter(|_| case.notation == Notation::Dealt) {
        let likelihood = subject.as_written(&case.tape, notation)?.likeliest;
        if likelihood > best.1 {
            best = (notation, likelihood);
        }
    }
    Ok(best)
}

/// For a recording that the rule can deal but hardly would: whether lost repeats explain all of it.
pub(super) fn lost_repeats(
    case: &Case<'_>,
    subject: &mut Subject,
    pass: &Pass,
) -> Result<Option<Finding>> {
    if case.recording.is_exact() || case.notation != Notation::Dealt || case.tape.has_repeat() {
        return Ok(None);
    }
    let as_noted = subject.as_written(&case.tape, Notation::LostRepeats)?.likeliest;
    let is_beaten = case.is_beyond_luck(shares::learned(case, pass) - as_noted)
        || case.best_rule()?.is_some_and(|best| best.likelihood > as_noted);
    let evidence = format!(
        "No piece comes twice in a row, and with repeats all fits {}. If the recording is right, \
         the game never repeats a piece: --exact says so.",
        subject.randomizer().id()
    );
    Ok((!is_beaten).then(|| Finding::doubt(FindingKind::LostRepeats, evidence)))
}

fn noted_otherwise(case: &Case<'_>, subject: &Subject, notation: Notation, pass: &Pass) -> Finding {
    let failure = failure(case, subject, pass, None);
    let (kind, reading) = match notation {
        Notation::Hold => {
            (FindingKind::Hold, "As placed by a player with one hold slot, all fits.")
        }
        _ => {
            (FindingKind::LostRepeats, "No piece comes twice in a row, and with repeats all fits.")
        }
    };
    Finding::doubt(kind, format!("{failure} {reading}"))
}

/// Where the rule first fails, and how often.
fn failure(
    case: &Case<'_>,
    subject: &Subject,
    pass: &Pass,
    mistakes: Option<&[Mistake]>,
) -> String {
    let verb = if pass.is_exact { "cannot deal" } else { "was not seen to deal" };
    let place = pass.dead_at.map_or_else(String::new, |at| case.place(at));
    let count = mistakes.map_or_else(String::new, |mistakes| {
        format!(", and fits only with {} changed", counted(mistakes.len() as u64, "piece"))
    });
    format!("As written, {} {verb} {place}{count}.", subject.randomizer().id())
}

fn no_bag(case: &Case<'_>, subject: &Subject, other: Option<&BestRule>) -> Option<Finding> {
    let bags = subject.bags?;
    let free_draws = -(case.fresh_count as f64) * (case.set.count() as f64).log2();
    let is_another_bag = other.is_some_and(|best| {
        best.randomizer.spec().rule_text().is_some_and(|text| text.starts_with("bag"))
            && best.likelihood > free_draws + CLEARLY_BETTER
    });
    let counts = case.games().map(|game| bags.broken(game, case.recording.is_from_start()));
    let (broken, all) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
    let evidence = format!(
        "{} of {} of {} hold a piece too often, even where they are cut best.",
        grouped(broken),
        counted(all as u64, "group"),
        bags.size
    );
    (!is_another_bag && broken * 2 > all).then(|| Finding::fault(FindingKind::NoBag, evidence))
}

fn of_mistakes(
    case: &Case<'_>,
    subject: &Subject,
    mistakes: &[Mistake],
    is_forgiven: bool,
) -> Finding {
    let missing = mistakes.iter().filter(|mistake| mistake.kind == MistakeKind::Missing).count();
    let is_skipping = !is_forgiven && missing * 4 >= mistakes.len() * 3;
    let places = first_few(mistakes.iter().map(|mistake| {
        let (place, dealt) = (case.place(mistake.at), mistake.dealt.as_deref().unwrap_or("?"));
        match mistake.kind {
            MistakeKind::Missing => format!("{dealt} is missing near {place}"),
            MistakeKind::Extra => format!("{place} is extra"),
            MistakeKind::Wrong => format!("{place} would be {dealt}"),
        }
    }));
    let count = counted(mistakes.len() as u64, "piece");
    let evidence = format!("It is {} but for {count}: {places}.", subject.randomizer().id());
    match (is_forgiven, is_skipping) {
        (true, _) => Finding::doubt(
            FindingKind::Mistakes,
            evidence + " Misread or real, the recording cannot say.",
        ),
        (_, true) => Finding::fault(FindingKind::SkippedPiece, evidence),
        _ => Finding {
            is_fault: subject.is_expected,
            ..Finding::fault(FindingKind::Mistakes, evidence)
        },
    }
}

/// Games that were taken for one wrapped game break a rule just after each line break.
fn note_line_breaks(case: &mut Case<'_>, mistakes: &[Mistake]) {
    let reach = case.set.count();
    let is_at_break = |mistake: &Mistake| {
        let game = &case.recording.games()[mistake.at.game - 1];
        let line = |index: usize| game.place(index).line;
        let has_long_lines = game.line_breaks().next().is_some_and(|first| first > 4 * reach);
        has_long_lines
            && line(mistake.at.piece.saturating_sub(reach)) != line(mistake.at.piece + reach)
    };
    if case.recording.lines() == Some(Lines::Wrap) && mistakes.iter().all(is_at_break) {
        case.notes.push(
            "the rule fails only at line breaks; if each line is a game, use --lines games".into(),
        );
    }
}
