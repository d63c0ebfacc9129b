//! Whether a recording shows a broken randomizer, and which bug it is.

mod bags;
mod case;
mod finding;
mod misfit;
mod openings;
mod players;
mod repetition;
mod shares;
mod shuffle;
mod timing;

use serde::Serialize;

pub use finding::{Finding, FindingKind};
pub use timing::TimingLock;

use super::filter::Notation;
use crate::error::Result;
use crate::game::nes;
use crate::piece::Piece;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::recording::Recording;
use crate::text::counted;
use case::{Case, Subject};

/// What to audit a recording against.
#[derive(Clone, Debug)]
#[must_use]
pub struct AuditOptions {
    expect: Option<Randomizer>,
    alpha: f64,
    progress: Progress,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self { expect: None, alpha: super::Identifier::DEFAULT_ALPHA, progress: Progress::new() }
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
    /// With none expected, the catalog's rule that fitted best and was tested instead.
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
        super::check_alpha(options.alpha)?;
        let (expected, progress) = (options.expect.as_ref(), &options.progress);
        let renamed = expected.map(Randomizer::pieces).filter(|&set| set != self.piece_set());
        let renamed = renamed.map(|set| self.clone().into_set(set)).transpose()?;
        let mut case = Case::new(renamed.as_ref().unwrap_or(self), options.alpha, progress);
        let mut subject = expected.map(|rule| Subject::new(rule, &case, true)).transpose()?;
        let mut findings = examine(&mut case, &mut subject)?;

        findings.sort_by_key(|finding| (!finding.is_fault, finding.kind));
        let verdict = match findings.first() {
            None => AuditVerdict::Ok,
            Some(main) if main.is_fault => AuditVerdict::Fault,
            Some(_) => AuditVerdict::Undecided,
        };
        let sensitivity = subject.as_ref().filter(|_| verdict == AuditVerdict::Ok).map(|subject| {
            shuffle::sensitivity(&case, subject).unwrap_or_else(|| shares::sensitivity(&case))
        });
        let is_nes = expected.is_some_and(|rule| rule.game_as::<nes::Cartridge>().is_some());
        let timing =
            if is_nes { timing::lock(case.recording, options.alpha, progress)? } else { None };
        Ok(Audit {
            verdict,
            findings,
            expected: expected.map(|rule| rule.id().to_owned()),
            assumed: subject.filter(|s| !s.is_expected).map(|s| s.randomizer().id().to_owned()),
            pieces: self.piece_count(),
            games: self.games().len(),
            alpha: options.alpha,
            sensitivity,
            timing,
            notes: case.notes,
        })
    }
}

/// Runs the tests, from the plainest faults to the subtlest. One that explains the whole
/// recording ends the search, since the later ones would only find its echoes.
fn examine(case: &mut Case<'_>, subject: &mut Option<Subject>) -> Result<Vec<Finding>> {
    if let Some(stuck) = repetition::stuck(case, subject.as_mut())? {
        return Ok(vec![stuck]);
    }
    let cycle = repetition::short_cycle(case, subject.as_mut())?;
    let mut findings =
        Vec::from_iter(repetition::fixed_seed(case, subject.as_mut(), cycle.is_some())?);
    if cycle.is_some() {
        return Ok(findings.into_iter().chain(cycle).collect());
    }
    findings.extend(players::desync(case, subject.as_mut())?);
    if subject.is_none() {
        let best = case.best_rule()?.map(|best| best.randomizer);
        *subject = best.map(|best| Subject::new(&best, case, false)).transpose()?;
    }
    if let Some(missing) = shares::missing_piece(case, subject.as_mut())? {
        findings.push(missing);
        return Ok(findings);
    }
    findings.extend(match subject {
        Some(subject) => against_rule(case, subject)?,
        None => against_no_rule(case)?,
    });
    if findings.is_empty() {
        findings.extend(too_short(case, subject.as_ref()));
    }
    Ok(findings)
}

fn against_rule(case: &mut Case<'_>, subject: &mut Subject) -> Result<Vec<Finding>> {
    if let Some(stale) = openings::echoes_last_piece(case) {
        return Ok(vec![stale]);
    }
    let (mut findings, pass) = match subject.as_written(&case.tape, case.notation)? {
        pass if pass.dead_at.is_none() => (Vec::new(), pass),
        pass => {
            let findings = misfit::explain(case, subject, &pass)?;
            if findings
                .iter()
                .any(|finding| finding.is_fault || finding.kind != FindingKind::Mistakes)
            {
                return Ok(findings);
            }
            (findings, subject.with_mistakes(&case.tape, case.notation)?)
        }
    };
    let bias = match shuffle::biased(case, subject) {
        None if subject.is_expected => shares::against_rivals(case, subject, &pass)?,
        bias => bias,
    };
    if let Some(bias) = bias
        && !case.is_generators_own(subject)?
    {
        let is_other_rule = bias.kind == FindingKind::WrongRule;
        let excuse = if is_other_rule { misfit::lost_repeats(case, subject, &pass)? } else { None };
        findings.push(excuse.unwrap_or(bias));
    }
    Ok(findings)
}

/// Nothing in the catalog fits. It may still be a bag with a known bug.
fn against_no_rule(case: &mut Case<'_>) -> Result<Vec<Finding>> {
    let letters = case.set.to_string().replace(' ', "");
    if case.set.name_length() == 1 && case.notation == Notation::Dealt {
        let mut bag =
            Subject::new(&Randomizer::new(&format!("bag:pieces={letters}"))?, case, false)?;
        let mut findings = against_rule(case, &mut bag)?;
        findings.retain(|finding| finding.kind < FindingKind::NoBag);
        if !findings.is_empty() {
            return Ok(findings);
        }
    }
    Ok(vec![shares::grossly_skewed(case).unwrap_or_else(|| {
        Finding::doubt(
            FindingKind::UnknownRule,
            "No rule in the catalog deals like this, and no known bug explains it.",
        )
    })])
}

/// An `ok` must mean at least that a piece which never comes would have been noticed.
fn too_short(case: &Case<'_>, subject: Option<&Subject>) -> Option<Finding> {
    let is_single_bag = subject.and_then(|subject| subject.bags).is_some_and(|b| b.copies == 1);
    let needed = if is_single_bag {
        shares::ABSENT_BAGS * case.set.count()
    } else {
        shares::pieces_to_miss_one(case)
    };
    let more = needed.checked_sub(case.fresh_count).filter(|&more| more > 0)?;
    let evidence = format!(
        "With {}, this fits {} and much else. At least {more} more are needed to see even a gross \
         fault.",
        counted(case.fresh_count as u64, "piece"),
        subject.map_or("many rules", |subject| subject.randomizer().id()),
    );
    Some(Finding::doubt(FindingKind::TooShort, evidence))
}
