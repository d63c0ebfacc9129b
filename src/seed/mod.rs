//! Seeds: recovering them from pieces, and searching them by wish.

mod census;
mod scan;
mod search;
mod space;

pub(crate) use census::gym_loops;
pub use scan::Shard;
pub(crate) use scan::scan;
pub use search::{FoundSeed, Search, SearchEnd, SearchOptions};
pub(crate) use space::Space;
