//! Turning arguments into inputs. All file access happens here, none in the analysis.

use crate::error::Result;
use crate::randomizer::Randomizer;

/// A RANDOMIZER argument: a catalog id, a spec or a `.toml` rule file.
pub(super) fn randomizer(argument: &str) -> Result<Randomizer> {
    Randomizer::new(argument)
}
