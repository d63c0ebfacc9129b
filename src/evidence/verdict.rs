//! From the standings to a verdict.

use super::bits::{NEVER, largest};
use super::contest::{Contest, Standing};
use super::field::{Case, Contender};
use super::identification::Verdict;
use super::misreading::{self, Tried};
use crate::error::Result;

/// Another way to take the recording is brought up when it is this many bits likelier.
const WORTH_A_HINT: f64 = 3.0;

/// Contenders are named by their places in the field.
pub(super) struct Decision<'a> {
    pub(super) verdict: Verdict,
    /// `best` first, then the likeliest first.
    pub(super) survivors: Vec<usize>,
    pub(super) misreading: Option<&'a Tried>,
    pub(super) fails_at_line_breaks: Option<usize>,
    /// Whether `best` fits only if a script's timing bent its odds.
    pub(super) is_bent: bool,
}

pub(super) fn decide<'a>(
    field: &mut [Contender],
    contest: &'a Contest,
    case: &Case,
) -> Result<Decision<'a>> {
    let (standings, needed) = (&contest.standings, contest.accuser() - case.threshold);
    let is_bent = |standing: &Standing| standing.strict_defence() <= needed;
    let rank = |index: usize| match &standings[index] {
        standing if is_bent(standing) => standing.tilted(),
        standing => standing.likelihood(),
    };
    let mut survivors: Vec<usize> =
        (0..field.len()).filter(|&index| standings[index].defence() > needed).collect();
    // Rules that fit equally well differ by rounding, and the plainer should then come first.
    survivors.sort_by_key(|&index| (-rank(index) * 1e6).round() as i64);
    let top = survivors.first().map_or(NEVER, |&index| rank(index));
    if let Some(&likeliest) = survivors.first() {
        let kin = survivors.iter().filter(|&&i| field[i].group() == field[likeliest].group());
        let plainest = kin.copied().min().unwrap_or(likeliest);
        survivors.sort_by_key(|&index| index != plainest);
    }
    let to_beat = needed.max(top + WORTH_A_HINT);
    let misreading = misreading::best(&contest.misreadings, to_beat);
    let fails_at_line_breaks = misreading::fails_at_line_breaks(field, standings, case, to_beat)?;
    let verdict = survivors.first().map_or(Verdict::None, |&best| {
        let mut others = survivors.iter().copied().chain(fails_at_line_breaks);
        let is_alone = others.all(|other| field[other].group() == field[best].group())
            && misreading.is_none_or(|tried| tried.contender == best);
        let is_shown = !is_bent(&standings[best]) || leads_when_bent(field, contest, best, case);
        match is_alone && is_shown && has_beaten_something(field, contest, best, case) {
            true => Verdict::Identified,
            false => Verdict::Undecided,
        }
    });
    let is_bent = survivors.first().is_some_and(|&best| is_bent(&standings[best]));
    Ok(Decision { verdict, survivors, misreading, fails_at_line_breaks, is_bent })
}

/// Slack would let a timed rule pass for many others, so it must then beat all that learn as it does.
fn leads_when_bent(field: &[Contender], contest: &Contest, best: usize, case: &Case) -> bool {
    let others = field.iter().zip(&contest.standings);
    let others = others.filter(|(other, _)| other.group() != field[best].group());
    let closest = largest(others.map(|(_, standing)| standing.tilted()));
    contest.standings[best].tilted() - closest.max(contest.contexts) >= case.threshold
}

/// A rule that has no rival, as with pills, would be the last one left after a single piece. It has
/// to beat plain chance instead, unless it is plain chance.
fn has_beaten_something(field: &[Contender], contest: &Contest, best: usize, case: &Case) -> bool {
    let is_rival = |other: &Contender| {
        other.group() != field[best].group() && !other.is_foreign_to(case.tape.set)
    };
    let lead = contest.standings[best].likelihood() - case.by_plain_chance();
    field.iter().any(is_rival) || lead >= case.threshold || lead.abs() < 1e-6
}
