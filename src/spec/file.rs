//! Rule files: a family with its keys, or a table of states, in TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{Keys, Setting};
use super::rule_file::RuleFile;
use super::{Spec, build, find_family, states};
use crate::error::Result;
use crate::piece::PieceSet;
use crate::text::{printable, quoted};

/// Reads the text of a rule file. Errors call the file `name`.
pub(crate) fn parse_file(name: &str, text: &str) -> Result<Spec> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let source = RuleFile::new(name, text);
    let mut table = DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let message = format!(
            "{}; a rule file is TOML, with lines such as family = \"bag\"",
            printable(error.message())
        );
        source.error(error.span().unwrap_or_default(), message)
    })?;
    let mut take = |key| table.remove(key).map(|value| source.entry(key, &value)).transpose();

    match take("version")? {
        Some(version) if version.value == "1" => {}
        Some(version) => {
            let found = quoted(&version.value);
            return Err(version.error(format!(
                "this nextpiece reads version 1, not {found}; update it, or write version = 1"
            )));
        }
        None => {
            return Err(source
                .error(0..0, "the format's version is missing; begin the file with version = 1"));
        }
    }
    let description = take("description")?;
    let mut spec = match (take("family")?, table.remove("states")) {
        (Some(name), None) => {
            let family = find_family(&name.value).map_err(|error| name.error(error))?;
            build(family, entries(&source, &table)?, name.into_place())?
        }
        (None, Some(rows)) => {
            let start = table.remove("start");
            let (entries, place) = (entries(&source, &table)?, source.place(rows.span()));
            let keys =
                Keys::new("a table of states", &["start"], entries, PieceSet::TETROMINOES, place)?;
            states::spec(&source, &keys, &rows, start.as_ref())?
        }
        (Some(name), Some(_)) => {
            return Err(name.error("a file has a family or [states], not both; drop one"));
        }
        (None, None) => {
            return Err(source.error(
                0..0,
                "there is no rule; add a family, as in family = \"bag\", or [states]",
            ));
        }
    };
    if let Some(description) = description {
        let words = description.value.split_whitespace().collect::<Vec<_>>().join(" ");
        spec.words = format!("{} {}", printable(&words), spec.words).trim_start().into();
    }
    Ok(spec)
}

/// The keys in the file's order. The rows of `[after]` become the keys `after-S` and so on.
fn entries(source: &RuleFile, table: &DeTable) -> Result<Vec<Setting>> {
    let mut found = Vec::new();
    for (key, value) in table {
        match (&**key.get_ref(), value.get_ref()) {
            ("after", DeValue::Table(rows)) => {
                found.extend(rows.iter().map(|(pieces, row)| (format!("after-{pieces}"), row)));
            }
            (key, _) => found.push((key.to_owned(), value)),
        }
    }
    found.sort_by_key(|(_, value)| value.span().start);
    found.into_iter().map(|(key, value)| source.entry(&key, value)).collect()
}
