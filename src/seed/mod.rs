//! Seeds: recovering them from pieces, and searching them by wish.

mod scan;
mod space;

pub use scan::Shard;
pub(crate) use scan::scan;
pub(crate) use space::Space;
