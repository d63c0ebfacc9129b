//! Whether a recording shows a broken randomizer, and which bug it is.

mod bags;
mod finding;
mod inspection;
mod misfit;
mod numbering;
mod openings;
mod players;
mod repetition;
mod shares;
mod shuffle;
mod timing;
mod unexpected;

use serde::Serialize;

pub use finding::{Finding, FindingKind};
pub use timing::TimingLock;

use super::contender::Contender;
use super::race::Race;
use super::replay::replays;
use super::sequence::{Dataset, fresh_count};
use super::{Identifier, Mistake, Replay, SeedMatch};
use crate::error::Result;
use crate::game::nes;
use crate::piece::Piece;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::recording::{Lines, Recording};
use crate::text::counted;
use inspection::{Inspection, Subject};

/// What to audit a recording against.
#[derive(Clone, Debug)]
#[must_use]
pub struct AuditOptions {
    expect: Option<Randomizer>,
    alpha: f64,
    progress: Progress,
    /// Whether this audit tries out another numbering, and so is not to look for a third.
    is_renumbered: bool,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self {
            expect: None,
            alpha: Identifier::DEFAULT_ALPHA,
            progress: Progress::new(),
            is_renumbered: false,
        }
    }
}

impl AuditOptions {
    /// No expected randomizer, and an `alpha` of 0.001.
    pub fn new() -> Self {
        Self::default()
    }

    /// The randomizer that the game is meant to have. Otherwise the one that fits best is taken.
    pub fn expect(self, randomizer: Randomizer) -> Self {
        Self { expect: Some(randomizer), ..self }
    }

    /// The most that all tests together may blame a sound randomizer, as a share of recordings.
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// Lets another thread watch or cancel the work.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}

/// The outcome of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AuditVerdict {
    /// No test found anything.
    Ok,
    /// The randomizer is broken, or is not the one expected.
    Fault,
    /// The recording is too short, or its flaws may be those of whoever noted it.
    Undecided,
}

/// The smallest bias that an audit would have seen, nine times in ten. It is approximate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sensitivity {
    /// What is measured, in words.
    pub of: String,
    /// Its fair value, from 0 to 1.
    pub fair: f64,
    /// How far above that it would have had to be.
    pub shift: f64,
}

/// The result of [`Recording::audit`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The outcome.
    pub verdict: AuditVerdict,
    /// What was found, the main thing first.
    pub findings: Vec<Finding>,
    /// The randomizer that was expected.
    pub expected: Option<String>,
    /// With none expected, the id or spec of the rule that fitted best and was tested instead.
    pub assumed: Option<String>,
    /// The number of pieces in the recording.
    pub pieces: usize,
    /// The number of games in it.
    pub games: usize,
    /// The most that a sound randomizer is blamed.
    pub alpha: f64,
    /// For the verdict `Ok`, how small a bias would have been seen.
    pub sensitivity: Option<Sensitivity>,
    /// For a recording with times that is expected to be `nes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<TimingLock>,
    /// What was set aside or could not be tested, for people.
    pub notes: Vec<String>,
}

impl Audit {
    /// For tests.
    ///
    /// # Panics
    /// With the whole report, unless the verdict is `Ok`.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.verdict == AuditVerdict::Ok, "{self}");
    }
}

impl Randomizer {
    /// Audits one game that your own program dealt, from its first piece, against this randomizer.
    ///
    /// ```
    /// use nextpiece::{Bag7, Randomizer};
    ///
    /// let my_pieces = Bag7::new(1).take(7_000);
    /// Randomizer::new("bag7")?.audit(my_pieces)?.assert_ok();
    /// # Ok::<(), nextpiece::Error>(())
    /// ```
    pub fn audit(&self, pieces: impl IntoIterator<Item = impl Into<Piece>>) -> Result<Audit> {
        let recording = Recording::from_pieces(self.pieces(), pieces)?;
        let options = AuditOptions::new().expect(self.clone());
        recording.with_start(true).with_exact(true).audit(&options)
    }
}

impl Recording {
    /// Looks for the known ways in which a randomizer breaks.
    pub fn audit(&self, options: &AuditOptions) -> Result<Audit> {
        let (expected, progress) = (options.expect.as_ref(), &options.progress);
        let renamed = expected.map(Randomizer::pieces).filter(|&set| set != self.piece_set());
        let renamed = renamed.map(|set| self.clone().into_set(set)).transpose()?;
        let recording = renamed.as_ref().unwrap_or(self);
        let replays = replays(recording);
        let mut data = Dataset::new(recording, replays.clone(), options.alpha, progress)?;
        let mut identifier = Identifier::new().also(expected.cloned()).alpha(options.alpha);
        identifier.prepare(&mut data)?;
        let (race, seeds) = identifier.race(&data)?;
        let (mut case, contenders) =
            (Inspection::new(&race, &replays, &seeds), &mut identifier.contenders);
        let mut audit = Audit {
            verdict: AuditVerdict::Ok,
            findings: Vec::new(),
            expected: expected.map(|rule| rule.id().to_owned()),
            assumed: None,
            pieces: self.piece_count(),
            games: self.games().len(),
            alpha: options.alpha,
            sensitivity: None,
            timing: None,
            notes: Vec::new(),
        };
        if let Some(expected) = expected {
            let index = contenders.iter().position(|contender| contender.is_chosen).unwrap_or(0);
            let mut subject = Subject::new(contenders, index, expected.clone());
            audit.findings = examine(&mut case, &mut subject)?;
            numbering::reconsider(&mut case, &mut subject, options, &mut audit.findings)?;
            audit.sensitivity = audit.findings.is_empty().then(|| {
                shuffle::sensitivity(&case, subject.bags)
                    .unwrap_or_else(|| shares::sensitivity(&case))
            });
            if expected.game_as::<nes::Cartridge>().is_some() {
                audit.timing = timing::lock(recording, options.alpha, progress)?;
            }
        } else {
            unexpected::examine(&mut case, contenders, options, &mut audit)?;
        }
        audit.findings.sort_by_key(|finding| (!finding.is_fault, finding.kind));
        audit.verdict = match audit.findings.first() {
            None => AuditVerdict::Ok,
            Some(main) if main.is_fault => AuditVerdict::Fault,
            Some(_) => AuditVerdict::Undecided,
        };
        Ok(Audit { notes: case.notes, ..audit })
    }
}

/// The main fault of a recording as the contender of this index, or as the game whose seed deals it.
pub(super) fn fault_of(
    contenders: &mut [Contender],
    index: usize,
    race: &Race,
    seeds: &[SeedMatch],
    replays: &[Replay],
    repair: Option<&[Mistake]>,
) -> Result<Option<FindingKind>> {
    let (mut case, rule) = (Inspection::new(race, replays, seeds), &contenders[index]);
    if rule.randomizer.pieces() != case.set {
        return Ok(None);
    }
    let mut games = unexpected::likely_games(&case)
        .filter(|game| game.entry().is_some_and(|e| e.group == rule.group()));
    let randomizer = games.next().unwrap_or_else(|| rule.randomizer.clone());
    drop(games);
    let findings =
        examine(&mut case, &mut Subject { repair, ..Subject::new(contenders, index, randomizer) })?;
    Ok(findings.iter().filter(|finding| finding.is_fault).map(|finding| finding.kind).min())
}

pub(super) fn lines_advice(lines: Lines) -> &'static str {
    match lines {
        Lines::Games => "fails only at line breaks; if each line is a game, add --lines games",
        _ => "fails only at blank lines; if those part games, add --lines paragraphs",
    }
}

/// Runs the tests, from the plainest faults to the subtlest. One that explains the whole
/// recording ends the search, since the later ones would only find its echoes.
fn examine(case: &mut Inspection, subject: &mut Subject) -> Result<Vec<Finding>> {
    let (mut findings, is_explained) = of_the_generator(case, Some(subject))?;
    if !is_explained {
        findings.extend(against_rule(case, subject)?);
    }
    if findings.is_empty() {
        findings.extend(too_short(case, subject));
    }
    Ok(findings)
}

/// The faults that need no rule to be seen, and whether they explain the whole recording.
fn of_the_generator(
    case: &Inspection,
    mut subject: Option<&mut Subject>,
) -> Result<(Vec<Finding>, bool)> {
    if let Some(stuck) = repetition::stuck(case, subject.as_deref_mut())? {
        return Ok((vec![stuck], true));
    }
    let cycle = repetition::short_cycle(case, subject.as_deref_mut())?;
    let mut findings =
        Vec::from_iter(repetition::fixed_seed(case, subject.as_deref_mut(), cycle.is_some())?);
    let last = match cycle {
        None => {
            findings.extend(players::desync(case, subject.as_deref_mut())?);
            shares::missing_piece(case, subject)?.or_else(|| openings::echoes_last_piece(case))
        }
        cycle => cycle,
    };
    let is_explained = last.is_some();
    Ok((findings.into_iter().chain(last).collect(), is_explained))
}

fn against_rule(case: &mut Inspection, subject: &mut Subject) -> Result<Vec<Finding>> {
    let (race, standing) = (case.race, subject.standing(case));
    let (mut findings, mut own) = (Vec::new(), &standing.written);
    if let Some(at) = own.impossible_at {
        findings = misfit::impossible(case, subject, at)?;
        if findings.iter().any(|finding| finding.is_fault || finding.kind != FindingKind::Mistakes)
        {
            return Ok(findings);
        }
        own = standing.with_mistakes.as_ref().unwrap_or(own);
    }
    let mut bits = race.evidence(own);
    if case.is_beyond_luck(bits) && !standing.written.is_exact {
        bits = bits.min(race.second_opinion(subject.contender())?);
    }
    let is_unlikely = case.is_beyond_luck(bits);
    let skewed = shares::skewed(case).filter(|_| {
        subject.contenders[subject.index].spec().is_some_and(|spec| spec.starts_with("uniform"))
    });
    let shuffle = shuffle::biased(case, subject.bags, true);
    let is_shuffle = shuffle.is_some();
    let unlikely = is_unlikely.then(|| misfit::unlikely(case, subject, bits));
    let is_named = is_unlikely && subject.rival(case).is_some_and(|(_, lead)| lead > 0.0);
    let Some(bias) = shuffle.or(skewed.filter(|_| !is_named)).or(unlikely) else {
        return Ok(findings);
    };
    // Real generators are not fair dice.
    let is_excused =
        !is_shuffle && is_unlikely && !case.is_beyond_luck(race.against_as_written(standing));
    if subject.randomizer.game().is_some()
        && (is_excused || case.has_seeds(Some(&subject.randomizer)))
    {
        let note = format!(
            "the pieces stray from {} with fair dice, but so does the real game",
            subject.id()
        );
        case.notes.push(note);
    } else {
        findings.push(bias);
    }
    Ok(findings)
}

/// An `ok` must mean at least that a piece which never comes would have been noticed, in games that
/// are long enough for the rule to show: a whole bag, or one of each piece.
fn too_short(case: &Inspection, subject: &Subject) -> Option<Finding> {
    let needed = match subject.bags {
        Some(bags) if bags.copies == 1 => shares::ABSENT_BAGS * case.set.count(),
        _ => shares::pieces_to_miss_one(case),
    };
    let shortest = subject.bags.map_or(case.set.count(), |bags| bags.size);
    let telling: usize =
        case.sequence.each_game().filter(|game| game.len() >= shortest).map(fresh_count).sum();
    let more = needed.checked_sub(telling).filter(|&more| more > 0)?;
    let (id, pieces) = (subject.id(), counted(case.fresh_count as u64, "piece"));
    let evidence = match case.fresh_count >= needed {
        true => format!(
            "Its games are too short to test {id}: that takes games of {} or more.",
            counted(shortest as u64, "piece")
        ),
        false => format!(
            "With {pieces}, this fits {id} and much else. At least {more} more are needed to see even a gross fault."
        ),
    };
    Some(Finding::warning(FindingKind::TooShort, evidence))
}
