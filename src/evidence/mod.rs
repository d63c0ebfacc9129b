//! Weighing a recording against rules. docs/identify.md explains the method and its guarantees.

mod audit;
mod bits;
mod candidates;
mod contest;
mod field;
mod filter;
mod generator;
mod identification;
mod identifier;
mod misreading;
mod observed;
mod outlook;
mod reason;
mod replay;
mod rivals;
mod seeds;
mod tape;
#[cfg(test)]
mod tests;
mod verdict;

pub use audit::{Audit, AuditOptions, AuditVerdict, Finding, FindingKind, Sensitivity, TimingLock};
pub use filter::{Mistake, MistakeKind, Notation};
pub use identification::{Candidate, Identification, Status, Verdict};
pub use identifier::Identifier;
pub use misreading::Misreading;
pub use observed::Observed;
pub use replay::Replay;
pub use seeds::SeedMatch;
pub use tape::Position;

fn check_alpha(alpha: f64) -> crate::error::Result<()> {
    if alpha > 0.0 && alpha <= 0.5 {
        return Ok(());
    }
    let message =
        format!("alpha is {alpha}, but it is a chance above 0 and up to 0.5, such as 0.001");
    Err(crate::error::Error::new(message))
}
