//! How a recording's games stand among all games of their lengths.

mod assess;
mod compare;
mod distribution;
mod event_graph;
mod forward;
mod measure;
mod numeric;
mod options;
mod reference;
mod result;
mod sampled;
#[cfg(test)]
mod tests;

pub use measure::LuckMeasure;
pub(crate) use measure::{LONG_DROUGHT, droughts};
pub use options::LuckOptions;
pub(crate) use result::Standing;
pub use result::{GameLuck, Luck, LuckGap, WorstLuck};
