//! Published claims, recomputed. Only the claims are stored: every value and verdict is worked out.

mod bags;
mod checks;
mod classics;
mod published;
mod result;

pub use result::{Claim, ClaimVerdict, Claims};

use crate::error::Result;
use checks::Checks;
use published::Published;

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
