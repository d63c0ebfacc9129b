//! What `claims` answers.

use serde::Serialize;

/// The answer of [`claims`](super::claims).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Claims {
    /// Every claim that is known.
    pub claims: Vec<Claim>,
}

/// One published claim, and what became of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// What was claimed.
    pub claim: String,
    /// Where it was published.
    pub source: String,
    /// What the rule or the game gives.
    pub computed: String,
    /// How the two compare.
    pub verdict: ClaimVerdict,
}

/// How a [`Claim`] compares with what is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ClaimVerdict {
    /// It is right, to the digits given. A measurement is within 99% sampling error.
    Holds,
    /// Some of it is right, or it is right under a condition that it does not state.
    Partly,
    /// It is not right.
    Wrong,
    /// The source left the question open.
    Answered,
}
