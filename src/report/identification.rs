//! The report of `identify`: the verdict, what was observed, and the near misses.

use std::fmt::{self, Display, Formatter};

use super::table::Table;
use crate::catalog;
use crate::evidence::{
    Candidate, Identification, Mistake, MistakeKind, Notation, Observed, Position, Reservation,
    SeedMatch, Status, Verdict,
};
use crate::text::{counted, grouped, listed, printable};
use crate::wording::{ALL, AUDIT};

const WIDTH: usize = 100;
/// The short report shows this many of each list.
const FEW: usize = 4;
/// With more rules left as written, the leader means nothing.
const MANY: usize = 16;

impl Display for Identification {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let most = if f.alternate() { usize::MAX } else { FEW };
        let (verdict, sentence) = headline(self);
        paragraph(f, &format!("{verdict} {sentence}"))?;
        findings(self, most).iter().try_for_each(|finding| paragraph(f, finding))?;
        let (pieces, games) = (self.pieces as u64, self.games as u64);
        writeln!(f, "\nObserved in {} of {}:", counted(pieces, "piece"), counted(games, "game"))?;
        for (name, value) in observations(self) {
            hanging(f, &format!("  {name:<18} "), &value)?;
        }
        let shown = shown(self, f.alternate());
        let width = shown.iter().map(|c| printable(&c.id).chars().count()).max().unwrap_or(0);
        for (heading, survives) in [("Still standing", true), ("Ruled out", false)] {
            let part: Vec<_> = shown.iter().filter(|c| c.survives == survives).collect();
            match self.candidates.iter().filter(|c| c.survives == survives).count() {
                _ if part.is_empty() => {}
                all if all == part.len() => writeln!(f, "\n{heading}:")?,
                all => writeln!(f, "\n{heading} ({} of {all} shown):", part.len())?,
            }
            for candidate in part {
                let id = format!("  {:<1$}  ", printable(&candidate.id), width.min(30));
                hanging(f, &id, &standing(candidate))?;
            }
        }
        match self.candidates.len() - shown.len() {
            0 if f.alternate() => writeln!(f, "\n{}", figures(self))?,
            0 => {}
            more => writeln!(f, "\n{ALL} shows {}.", counted(more as u64, "more rule"))?,
        }
        let alpha = grouped((1.0 / self.alpha).floor());
        let scope = match self.verdict {
            Verdict::Identified => "\"Identified\" means among the rules we know. ",
            _ => "",
        };
        writeln!(f, "{scope}The true rule is ruled out at most 1 time in {alpha}.")
    }
}

/// The verdict in a word or five, and then the rest of its sentences.
pub(super) fn headline(found: &Identification) -> (&'static str, String) {
    let unlisted = found.fitted_words.as_ref().zip(found.fitted.as_deref());
    let unlisted =
        unlisted.map(|(words, spec)| format!("{words}. Its spec is {}", printable(spec)));
    let Some(best) = found.candidates.first().filter(|best| best.survives) else {
        return match (&found.candidates[..], unlisted) {
            (_, Some(unlisted)) if found.misreading.is_some() => (
                "No game that we know.",
                format!("If the pieces were noted as dealt, it is {unlisted}"),
            ),
            (_, Some(unlisted)) => ("No game that we know.", format!("It is {unlisted}")),
            ([only], _) => (
                "None:",
                format!("{} does not fit this recording as it stands.", printable(&only.id)),
            ),
            (all, _) => (
                "None:",
                format!(
                    "of the {} rules tried, not one fits this recording as it stands.",
                    all.len()
                ),
            ),
        };
    };
    let id = printable(&best.id);
    if found.verdict == Verdict::Identified {
        let title = best.title.as_ref().map_or(String::new(), |title| format!(" - {title}"));
        let fault =
            found.fault.map_or(String::new(), |kind| format!(", but it fails its audit ({kind})"));
        return ("Identified:", format!("{id}{title}{fault}."));
    }
    let sentence = match (&found.reservation, unlisted) {
        (Some(Reservation::Mistakes(count)), _) => {
            format!(
                "only {id} fits, and only with about {}, which is too many to name it.",
                counted(*count as u64, "mistake")
            )
        }
        (_, Some(unlisted)) if found.misreading.is_none() && found.seeds.is_empty() => {
            format!(
                "{id} is not ruled out, but a rule of no game that we know fits better. That is {unlisted}"
            )
        }
        (Some(_), _) => {
            format!("{id} is not ruled out, but rules of no game that we know fit better.")
        }
        (None, _) => undecided(found, &id),
    };
    ("Undecided:", sentence)
}

fn undecided(found: &Identification, id: &str) -> String {
    if let Some(seed) = found.seeds.first() {
        return format!("the odds alone do not tell, but {} deals these very pieces.", seed.id);
    }
    if found.misreading.is_some() {
        return "the pieces may not be noted as they were dealt.".to_owned();
    }
    if found.candidates.iter().filter(|rule| rule.status == Status::Consistent).count() > MANY {
        let rules = found.also.len() + 1;
        return format!("{rules} rules still fit. Most take 100 to 2,000 pieces to name.");
    }
    let left = match found.also.len() {
        0 => format!("only {id} fits, but that is not yet enough to name it"),
        others => format!("{} rules still fit, and {id} fits best so far", others + 1),
    };
    match found.more_pieces {
        Some(more) => {
            let pieces = if more == 1 { "piece" } else { "pieces" };
            format!("{left}. If it is {id}, about {} more {pieces} would tell.", grouped(more))
        }
        None => format!("{left}. More pieces are unlikely to settle it."),
    }
}

/// What else belongs with the verdict, with at most `most` of each list.
pub(super) fn findings(found: &Identification, most: usize) -> Vec<String> {
    let mut findings: Vec<String> = found.seeds.iter().take(most).map(|s| seed(found, s)).collect();
    if found.seeds.len() > most {
        findings.push(format!("Seeds deal {} more of the games.", found.seeds.len() - most));
    }
    findings.extend(found.misreading.iter().map(|misreading| {
        let ids = std::iter::once(&misreading.id).chain(&misreading.also);
        let id = listed(ids.map(|id| printable(id)), "and");
        match misreading.notation {
            Notation::Hold => {
                format!("It fits {id} if the pieces were noted as placed, with hold.")
            }
            _ => format!("No piece repeats. It fits {id} if the capture lost every repeat."),
        }
    }));
    let best = found.candidates.first().filter(|_| found.verdict == Verdict::Identified);
    if let Some(best) = best {
        if best.games.iter().any(|game| *game != best.id) {
            findings.push(format!("Games with this rule: {}.", best.games.join(", ")));
        }
        if !found.also.is_empty() {
            let also = listed(found.also.iter().map(|id| printable(id)), "and");
            findings.push(format!("Too much like it to tell apart: {also}."));
        }
        if let Some(kind) = found.fault {
            findings.push(format!(
                "An audit finds that {}. {AUDIT} has the evidence.",
                kind.headline()
            ));
        }
        if !best.suspects.is_empty() {
            let count = counted(best.suspects.len() as u64, "mistake");
            let suspects = best.suspects.iter().take(most).map(|m| suspect(found, m));
            let rest = (best.suspects.len() > most).then(|| "more".to_owned());
            let suspects = suspects.chain(rest).collect::<Vec<_>>().join("; ");
            findings.push(format!("It fits with {count}, at or near: {suspects}."));
        }
    }
    let relatives = found
        .rules
        .iter()
        .filter(|rule| !rule.is_listed && Some(&rule.spec) != found.fitted.as_ref());
    let relatives = relatives.filter(|rule| most == usize::MAX || !rule.with_mistakes);
    let mut relatives = Vec::from_iter(relatives.map(|rule| {
        printable(&rule.spec) + if rule.with_mistakes { " (with mistakes)" } else { "" }
    }));
    if !relatives.is_empty()
        && (best.is_some() || found.fitted_words.is_some() || most == usize::MAX)
    {
        let more = relatives.len().saturating_sub(most);
        relatives.truncate(most);
        relatives.extend((more > 0).then(|| format!("{more} more")));
        findings.push(format!(
            "Close relatives that also fit, of no game that we know: {}.",
            relatives.join("; ")
        ));
    }
    if let Some(first) = found.replays.first() {
        let pieces: usize = found.replays.iter().map(|replay| replay.length).sum();
        let how = match first.lap() {
            Some(lap) => format!("{} begins a loop of {}", place(found, first.of), grouped(lap)),
            None => format!("{} goes on as {}", place(found, first.at), place(found, first.of)),
        };
        let pieces = grouped(pieces);
        findings.push(format!("{pieces} pieces replay earlier ones and count once: {how}."));
    }
    findings
}

fn place(found: &Identification, at: Position) -> String {
    let piece = format!("piece {}", grouped(at.piece));
    if found.games > 1 { format!("{piece} of game {}", grouped(at.game)) } else { piece }
}

fn seed(found: &Identification, seed: &SeedMatch) -> String {
    let what = if found.games > 1 { format!("game {}", seed.game) } else { "this".to_owned() };
    let luck = match -seed.false_match.log10() {
        digits if digits < 12.0 => format!("1 in 10^{}", digits.floor()),
        _ => "under 1 in 10^12".to_owned(),
    };
    let (id, luck) = (&seed.id, format!("(a match by luck: {luck})"));
    match (seed.seeds.first(), seed.states.first()) {
        (Some(first), _) => format!("{id} seed {first} deals exactly {what} {luck}."),
        (None, Some(state)) => {
            format!("{id} deals exactly {what} in mid-game, from {state} {luck}.")
        }
        (None, None) => format!("{id} deals exactly {what} {luck}."),
    }
}

fn suspect(found: &Identification, mistake: &Mistake) -> String {
    let mut at = place(found, mistake.at);
    if !mistake.place.is_empty() {
        at = format!("{at} ({})", mistake.place);
    }
    let dealt = mistake.dealt.as_deref().unwrap_or_default();
    match mistake.kind {
        MistakeKind::Wrong => format!("{at} should be {dealt}"),
        MistakeKind::Missing => format!("{dealt} is missing before {at}"),
        MistakeKind::Extra => format!("{at} is extra"),
    }
}

/// Each observed number's name and value.
pub(super) fn observations(found: &Identification) -> Vec<(&'static str, String)> {
    let observed = &found.observed;
    let from = |length: usize, at: Option<Position>| {
        Some(format!("{}, from {}", grouped(length), place(found, at?)))
    };
    let drought = observed.longest_i_wait.and_then(|n| from(n, observed.longest_i_wait_at));
    let repeats = (observed.pairs > 0).then(|| {
        let share = 100.0 * observed.repeats as f64 / observed.pairs as f64;
        format!("{} ({share:.1}%)", grouped(observed.repeats))
    });
    let shares =
        observed.shares.iter().map(|(name, share)| format!("{name} {:.1}%", 100.0 * share));
    let rows = [
        ("complete 7-bags", bags(observed)),
        ("longest I drought", drought),
        ("longest S/Z run", from(observed.longest_snake_run, observed.longest_snake_run_at)),
        ("repeats", repeats),
        ("shares", Some(shares.collect::<Vec<_>>().join(", "))),
    ];
    rows.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn bags(observed: &Observed) -> Option<String> {
    let fitting = observed.bag_offsets.iter().filter(|offsets| !offsets.is_empty()).count();
    Some(match (observed.complete_bags?, &observed.bag_offsets[..]) {
        (true, [offsets]) => {
            let firsts = listed(offsets.iter().map(|offset| offset + 1), "or");
            format!("yes, with a new bag at piece {firsts}")
        }
        (true, _) => "yes, in every game".to_owned(),
        (false, _) if fitting == 0 => "no".to_owned(),
        (false, games) => format!("only in {} of {} games", grouped(fitting), grouped(games.len())),
    })
}

/// The survivors of an undecided verdict, the near misses and the familiar rules; or else all.
pub(super) fn shown(found: &Identification, all: bool) -> Vec<&Candidate> {
    let survivors = found.candidates.iter().filter(|candidate| candidate.survives).count();
    let is_familiar = |id: &str| catalog::by_id(id).is_some_and(|entry| entry.is_familiar);
    let is_shown = |(rank, candidate): &(usize, &Candidate)| match rank.checked_sub(survivors) {
        _ if all => true,
        None => *rank < FEW || is_familiar(&candidate.id),
        Some(_) if candidate.deals_other_pieces => found.candidates.len() <= FEW,
        Some(miss) => miss < FEW - 1 || is_familiar(&candidate.id),
    };
    found.candidates.iter().enumerate().filter(is_shown).map(|(_, candidate)| candidate).collect()
}

/// One rule's standing, in words.
pub(super) fn standing(candidate: &Candidate) -> String {
    let reason = candidate.reason.as_deref().unwrap_or_default();
    let mistakes = candidate.mistakes.map(|count| counted(count as u64, "mistake"));
    match (candidate.status, candidate.survives, mistakes) {
        (Status::Consistent, ..) => "fits".to_owned(),
        (Status::Unlikely, true, _) => "fits only if the recording has mistakes".to_owned(),
        (Status::Unlikely, false, _) => format!("unlikely: {reason}"),
        (Status::Impossible, true, Some(count)) => format!("fits only with {count}: {reason}"),
        (Status::Impossible, false, Some(count)) => {
            format!("impossible: {reason} ({count} needed)")
        }
        (Status::Impossible, _, None) => format!("impossible: {reason}"),
    }
}

/// The numbers behind each rule's standing.
pub(super) fn figures(found: &Identification) -> Table {
    let mut table = Table::new(["rule", "log2 likelihood", "bits against", "method"]);
    let bits = |bits: Option<f64>| bits.map_or("-".to_owned(), |bits| format!("{bits:.1}"));
    for candidate in &found.candidates {
        let method = if candidate.sampled { "sampled" } else { "numeric" }.to_owned();
        let (likelihood, against) = (bits(candidate.log2_likelihood), bits(candidate.bits_against));
        table.push([candidate.id.clone(), likelihood, against, method]);
    }
    table
}

pub(super) fn paragraph(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    hanging(f, "", text)
}

/// Writes `text` after `label`, with further lines indented to match.
fn hanging(f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let indent = " ".repeat(label.chars().count());
    let options = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    // Ids have hyphens, and must stay whole.
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    writeln!(f, "{}", textwrap::fill(text, options))
}
