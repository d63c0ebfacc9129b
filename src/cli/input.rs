//! Turning arguments into inputs. The analysis reads no files.

use std::fs::File;
use std::io::Read;

use crate::api::{self, GivenRandomizer};
use crate::error::{Error, Result};
use crate::randomizer::Randomizer;
use crate::text::printable;

pub(super) const SMALL_FILE_MIB: u64 = 16;

/// A RANDOMIZER argument: a catalog id, a spec or a `.toml` rule file.
pub(super) fn randomizer(argument: &str) -> Result<Randomizer> {
    if argument.to_ascii_lowercase().ends_with(".toml") {
        return Randomizer::from_toml(argument, &text_file(argument, "rule file", SMALL_FILE_MIB)?);
    }
    Randomizer::new(argument)
}

pub(super) fn given(argument: &str) -> Result<GivenRandomizer> {
    randomizer(argument).map(GivenRandomizer::Made)
}

pub(super) fn all_given(
    arguments: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<GivenRandomizer>> {
    arguments.into_iter().map(|argument| given(argument.as_ref())).collect()
}

/// The text of a file. Errors call it a `kind`, such as "rule file".
pub(super) fn text_file(path: &str, kind: &str, most_mib: u64) -> Result<String> {
    let refuse = |why: String| Error::new(why).at(printable(path));
    let (limit, mut bytes) = (most_mib << 20, Vec::new());
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read this {kind}: {error}; check the path")))?;
    if bytes.len() as u64 > limit {
        return Err(refuse(format!("a {kind} holds at most {most_mib} MiB; shorten it")));
    }
    api::decode(path, &bytes)
}
