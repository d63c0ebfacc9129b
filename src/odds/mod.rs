//! Questions to a rule: the odds of a pattern, the next piece, and its statistics.

mod automaton;
mod chance;
mod crossing;
mod next;
mod options;
mod pattern;
mod place;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use automaton::{Automaton, Begins, Reading};
pub use chance::Odds;
pub use next::NextOdds;
pub use options::{OddsOptions, StatsOptions};
pub(crate) use pattern::Pattern;
pub use stats::{Comparison, Drought, Percentiles, Stats};
