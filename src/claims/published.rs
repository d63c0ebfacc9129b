//! How a claim is stored, and where claims were published.

use super::checks::Checks;
use crate::error::Result;

/// A claim, its source, and how to check it.
pub(super) type Published = (&'static str, &'static str, fn(&mut Checks) -> Result<()>);

pub(super) const SURVEY: &str = "a 2026 survey of four games' randomizers";
pub(super) const WIKI: &str = "Tetris Wiki, \"Random Generator\"";
pub(super) const GUIDE: &str = "a 2026 guide to the 7-bag";
pub(super) const WIKI_AND_GUIDE: &str =
    "Tetris Wiki, \"Random Generator\"; a 2026 guide to the 7-bag";
pub(super) const SURVEY_AND_GUIDE: &str =
    "a 2026 survey of four games' randomizers; a 2026 guide to the 7-bag";
