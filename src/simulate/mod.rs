//! Measuring by dealing: samples with honest intervals, and censuses of a game's every seed.

mod census;
mod estimate;
mod successors;
mod surprise;
mod survey;
mod tally;
mod trials;

pub(crate) use estimate::{Findings, NORMAL_REACH, independent_chance};
pub(crate) use surprise::{predictability, sampled_predictability};
pub(crate) use survey::{PieceSource, Survey, check_sample_size};
pub(crate) use tally::Tally;
pub(crate) use trials::{Trial, TrialCounts};
