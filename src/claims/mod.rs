//! Published claims, recomputed. Only the claims are stored: every value and verdict is worked out.

mod bags;
mod checks;
mod classics;
mod published;
mod result;

pub use result::{Claim, ClaimVerdict, Claims};

use crate::error::Result;
use crate::progress::Progress;
use checks::Checks;
use published::Published;

/// Recomputes the figures that have been published about randomizers, the wrong ones too.
pub fn claims() -> Result<Claims> {
    claims_with(&Progress::new())
}

/// As [`claims`], and lets another thread watch or cancel the work.
pub(crate) fn claims_with(progress: &Progress) -> Result<Claims> {
    progress.begin((classics::CLAIMS.len() + bags::CLAIMS.len()) as u64);
    progress.check()?;
    let judge = |&(claim, source, check): &Published| {
        let mut checks = Checks::default();
        check(&mut checks)?;
        progress.advance(1)?;
        let (computed, verdict) = checks.conclusion();
        Ok(Claim { claim: claim.to_owned(), source: source.to_owned(), computed, verdict })
    };
    Ok(Claims {
        claims: classics::CLAIMS.iter().chain(bags::CLAIMS).map(judge).collect::<Result<_>>()?,
    })
}
