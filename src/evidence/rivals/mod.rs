//! Models that belong to no rule and learn as they go. When one of them beats every rule, the
//! recording came from a rule that we do not know.
//!
//! Each foresees a piece from the earlier ones alone, so each is a true distribution.

mod context;
mod surprise;
mod tilt;

pub(super) use context::{LONGEST_CONTEXT, context_likelihood};
pub(super) use surprise::{Surprise, Trait};
pub(super) use tilt::Tilts;
