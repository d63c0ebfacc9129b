//! What `audit` answers.

use serde::Serialize;

use super::finding::Finding;
use super::timing::TimingLock;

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

/// The result of [`Recording::audit`](crate::Recording::audit).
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
