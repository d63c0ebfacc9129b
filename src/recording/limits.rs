//! How much a file may hold. Each limit is far above real use, and is met before memory runs out.

use crate::error::{Error, Result};
use crate::text::grouped;

pub(super) const MAX_BYTES: usize = 128 << 20;
pub(super) const MAX_RECORDED_PIECES: usize = 20_000_000;
pub(super) const MAX_GAMES: usize = 500_000;
/// Arrays and objects inside each other. A replay of a match needs about 13.
pub(super) const MAX_NESTING: usize = 32;
/// The cells of a row, or the fields of an object.
pub(super) const MAX_FIELDS: usize = 100_000;

pub(super) fn check_bytes(count: usize, verb: &str) -> Result<()> {
    if count <= MAX_BYTES {
        return Ok(());
    }
    let most = MAX_BYTES >> 20;
    Err(Error::new(format!("it {verb} more than the limit of {most} MiB; give a part of it")))
}

pub(super) fn check_count(count: usize, most: usize, things: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    let most = grouped(most);
    Err(Error::new(format!("it holds more than the limit of {most} {things}; give a part of it")))
}
