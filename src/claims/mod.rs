//! Published claims, recomputed. Only the claims are stored: every value and verdict is worked out.

mod bags;
mod checks;
mod classics;

use serde::Serialize;

use crate::error::Result;
use checks::Checks;

/// The answer of [`claims`].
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

/// A claim, its source, and how to check it.
type Published = (&'static str, &'static str, fn(&mut Checks) -> Result<()>);

const SURVEY: &str = "a 2026 survey of four games' randomizers";
const WIKI: &str = "Tetris Wiki, \"Random Generator\"";
const GUIDE: &str = "a 2026 guide to the 7-bag";
const WIKI_AND_GUIDE: &str = "Tetris Wiki, \"Random Generator\"; a 2026 guide to the 7-bag";
const SURVEY_AND_GUIDE: &str =
    "a 2026 survey of four games' randomizers; a 2026 guide to the 7-bag";

/// Recomputes the figures that have been published about randomizers, the wrong ones too.
pub fn claims() -> Result<Claims> {
    let judge = |&(claim, source, check): &Published| {
        let mut checks = Checks::default();
        check(&mut checks)?;
        let (computed, verdict) = checks.conclusion();
        Ok(Claim { claim: claim.to_owned(), source: source.to_owned(), computed, verdict })
    };
    Ok(Claims {
        claims: classics::CLAIMS.iter().chain(bags::CLAIMS).map(judge).collect::<Result<_>>()?,
    })
}
