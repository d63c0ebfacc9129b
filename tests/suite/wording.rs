//! The library's messages name options in the front end's own way.

use std::fs;
use std::path::Path;

use nextpiece::wording::{self, Mention};
use nextpiece::{OddsOptions, Randomizer};

#[test]
fn errors_and_notes_follow_the_wording() {
    let before = wording::set(|mention| match mention {
        Mention::Number(name, number) => format!("<{name} of {number}>"),
        _ => format!("<{}>", mention.name()),
    });
    let bag = Randomizer::new("bag7").unwrap();
    let notes = bag.drought_odds("I", 9, &OddsOptions::new()).unwrap().notes;
    let error = bag.next_odds(&OddsOptions::new().after("III")).unwrap_err();
    wording::set(before);
    assert!(notes[0].ends_with("add <within of 600>"), "{notes:?}");
    assert!(error.to_string().starts_with("<after>: piece 3"), "{error}");
    assert_eq!(error.option(), Some("after"));
}

/// The lines outside comments and tests that spell out a flag.
fn lines_with_flags(path: &Path) -> Vec<String> {
    let is_exempt = |name: &str| path.file_stem().is_some_and(|stem| stem == name);
    if ["cli", "wording", "tests"].into_iter().any(is_exempt) {
        return Vec::new();
    }
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| lines_with_flags(&entry.unwrap().path())).collect();
    }
    let is_rust = path.extension().is_some_and(|extension| extension == "rs");
    let source = if is_rust { fs::read_to_string(path).unwrap() } else { String::new() };
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let begins_flag = |text: &[u8]| {
        matches!(text, [b' ' | b'(' | b'"' | b'n', b'-', b'-', b'a'..=b'z', b'a'..=b'z'])
    };
    (code.lines().filter(|line| !line.trim_start().starts_with("//") && !line.contains("var(--")))
        .filter(|line| line.as_bytes().windows(5).any(begins_flag) || line.contains("`nextpiece "))
        .map(|line| format!("{}: {}", path.display(), line.trim()))
        .collect()
}

#[test]
fn only_the_program_spells_out_flags() {
    let found = lines_with_flags(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(found.is_empty(), "name these through `wording`: {found:#?}");
}
