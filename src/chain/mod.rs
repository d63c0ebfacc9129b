//! A rule as a Markov chain: unfolded, reduced by symmetry, and solved.

mod float_graph;
mod graph;
mod iterate;
mod lifting;
mod limits;
mod long_run;
mod mass;
mod model;
mod number;
mod spread;
mod steps;
mod symmetry;
mod visits;

pub(crate) use graph::{Explorer, Graph};
pub(crate) use limits::{Longest, Stretch};
pub(crate) use mass::Mass;
pub(crate) use model::{Chain, Horizon, Model};
pub(crate) use number::Number;
pub(crate) use spread::Spread;
pub(crate) use symmetry::forgets_names;

/// What one question may cost before a cheaper kind of answer is given. Costs are counts of work,
/// so that an answer never depends on the machine. A unit of arithmetic is about a nanosecond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// States of a chain, or of a chain crossed with a pattern.
    pub(crate) states: usize,
    /// Dice paths followed in unfolding one chain.
    pub(crate) paths: u64,
    /// Arithmetic on fractions, for each system solved or run of steps taken.
    pub(crate) exact: u64,
    /// The same in floating point.
    pub(crate) numeric: u64,
}

impl Budget {
    pub(crate) const USUAL: Self =
        Self { states: 150_000, paths: 1_000_000, exact: 200_000_000, numeric: 1_000_000_000 };
}
