//! A rule as a Markov chain: unfolded, reduced by symmetry, and solved.

mod budget;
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

pub(crate) use budget::{Budget, Meter};
pub(crate) use graph::{Explorer, Graph};
pub(crate) use limits::{Longest, Stretch};
pub(crate) use mass::Mass;
pub(crate) use model::{Chain, Horizon, Model};
pub(crate) use number::Number;
pub(crate) use spread::Spread;
pub(crate) use symmetry::forgets_names;
