//! Turning arguments into inputs. All file access happens here, none in the analysis.

use std::fs::File;
use std::io::Read;

use crate::error::{Error, Result};
use crate::randomizer::Randomizer;
use crate::text::printable;

const MAX_RULE_FILE_MIB: u64 = 16;

/// A RANDOMIZER argument: a catalog id, a spec or a `.toml` rule file.
pub(super) fn randomizer(argument: &str) -> Result<Randomizer> {
    if argument.to_ascii_lowercase().ends_with(".toml") {
        let text = rule_file(argument).map_err(|error| error.at(printable(argument)))?;
        return Randomizer::from_toml(argument, &text);
    }
    Randomizer::new(argument)
}

fn rule_file(path: &str) -> Result<String> {
    let (limit, mut bytes) = (MAX_RULE_FILE_MIB << 20, Vec::new());
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(
        |error| Error::new(format!("cannot read this rule file: {error}; check the path")),
    )?;
    if bytes.len() as u64 > limit {
        return Err(Error::new(format!(
            "a rule file holds at most {MAX_RULE_FILE_MIB} MiB; shorten it"
        )));
    }
    String::from_utf8(bytes).map_err(|_| Error::new("this is not UTF-8 text; save it as UTF-8"))
}
