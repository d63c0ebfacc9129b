//! Reading recordings: each format gives what a clean file gives, or says why it cannot.

mod capture;
mod limits;
mod logs;
mod public;
mod replay;
mod reports;
mod rows;
mod structured;
mod templates;
mod text;

use nextpiece::{ReadOptions, Recording};

/// Eight sound bags.
const BAGS: &str = "SLTIJOZJILOTZSSJITOLZZOJITSLJITZSLOLZJSITOLIZOTSJILTZSJO";

/// A template for the piece at an index. `{next}` and `{later}` are the two after it in `BAGS`.
fn fill(template: &str, piece: char, at: usize) -> String {
    let number = "IJLOSTZ".find(piece).unwrap();
    let colour = ["cyan", "blue", "orange", "yellow", "green", "purple", "red"][number];
    let values = [
        ("{p}", piece.to_string()),
        ("{n}", number.to_string()),
        ("{colour}", colour.to_owned()),
        ("{next}", BAGS[(at + 1) % BAGS.len()..][..1].to_owned()),
        ("{later}", BAGS[(at + 2) % BAGS.len()..][..1].to_owned()),
        ("{i}", (at + 1).to_string()),
        ("{random}", (at * at % 11 % 4 + 1).to_string()),
        ("{time}", format!("12:{:02}:{:02}.{:03}", at / 60, at % 60, at * 389 % 1000)),
    ];
    values.iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, value))
}

/// `BAGS`, with each piece printed through a template.
fn log(template: &str) -> String {
    BAGS.chars().enumerate().map(|(at, piece)| fill(template, piece, at) + "\n").collect()
}

/// Each `--column` or `--match` that an error spells out, added to the options.
fn advised<'e>(error: &'e str, options: &'e ReadOptions) -> impl Iterator<Item = ReadOptions> + 'e {
    error.split("--").filter_map(|advice| {
        let (flag, rest) = advice.split_once(' ')?;
        let quoted = rest.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let value = quoted.or(rest.split([' ', ',', '\n']).next())?;
        match flag {
            "column" => Some(options.clone().column(value)),
            "match" => Some(options.clone().matching(value)),
            _ => None,
        }
    })
}

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Recording, String> {
    Recording::read("", bytes.as_ref(), options).map_err(|error| error.to_string())
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Recording {
    read_with(bytes, &ReadOptions::new()).unwrap()
}

/// The games parted by `/`, or the error.
fn games_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    read_with(bytes, options).map_or_else(|e| e, |read| read.to_string().trim().replace('\n', "/"))
}

fn games(bytes: impl AsRef<[u8]>) -> String {
    games_with(bytes, &ReadOptions::new())
}

#[track_caller]
fn assert_all_read(expected: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, games(text)));
    let wrong: Vec<_> = results.filter(|(_, games)| games != expected).collect();
    assert!(wrong.is_empty(), "not {expected}: {wrong:#?}");
}

/// Checks that each text is refused with a message that holds the part beside it.
#[track_caller]
fn assert_all_refused(cases: &[(&str, &str)]) {
    let is_refused =
        |text, part| read_with(text, &ReadOptions::new()).is_err_and(|e| e.contains(part));
    let wrong = cases.iter().filter(|&&(text, part)| !is_refused(text, part));
    let wrong: Vec<_> = wrong.map(|(text, part)| (text, part, games(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_noted(bytes: impl AsRef<[u8]>, part: &str) {
    let notes = read(bytes).notes().join("\n");
    assert!(notes.contains(part), "no {part:?} in: {notes}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}
