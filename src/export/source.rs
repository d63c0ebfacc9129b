//! Fills a language's template with a table.

use dashu_int::UBig;

use super::language::{Language, Syntax};
use super::table::{LineOrder, Table, total};
use crate::randomizer::Randomizer;
use crate::text::printable;

/// The most sides that the game's generator is asked for: all that C's `rand` is sure to have.
const MAX_SIDES: u32 = 32_768;
const COMMENT_WIDTH: usize = 92;
/// A spec can list 100,000 pieces, and a description has no limit.
const LONGEST_PARAGRAPH: usize = 1_200;
/// A table with more rows than this numbers only every tenth.
const FULLY_NUMBERED: usize = 200;

const LICENCE: &str = concat!(
    "Written by nextpiece ",
    env!("CARGO_PKG_VERSION"),
    ". Use, change and ship it as you like, with no notice or credit."
);

pub(super) fn write(
    randomizer: &Randomizer,
    table: &Table,
    notes: &[String],
    language: Language,
    is_demo: bool,
) -> String {
    let (syntax, pieces) = (language.syntax(), randomizer.pieces());
    let largest_total = table.rows.iter().map(|row| total(row)).max().unwrap_or_default();
    let has_section = |name: &str| match name {
        "demo" => is_demo,
        "loop" => randomizer.lap().is_some(),
        "setup" => table.setup_moves > 0,
        "wide" => largest_total > MAX_SIDES.into(),
        _ => unreachable!("the templates have no section {name}"),
    };
    let value = |name: &str| match name {
        "HEADER" => header(randomizer, notes, &syntax),
        "ABOUT_TABLE" => comment(&about_table(table.order), &syntax),
        // Names are letters and digits, so they need no escapes.
        "NAMES" => joined(pieces.iter().map(|piece| format!("\"{}\"", pieces.name(piece))), ", "),
        "PIECE_COUNT" => pieces.count().to_string(),
        "SEPARATOR" => " ".repeat(pieces.name_length() - 1),
        "LOOP" => randomizer.lap().unwrap_or(0).to_string(),
        "SETUP" => table.setup_moves.to_string(),
        "INTEGER" => syntax.integers[usize::from(largest_total > UBig::ONE << 30)].to_owned(),
        "ROWS" => rows(table, &syntax),
        "ROW_STARTS" => row_starts(table),
        _ => unreachable!("the templates have no value {name}"),
    };
    fill(syntax.template, has_section, value)
}

/// Keeps the lines between `@if NAME`, `@else` and `@end` as `has_section` says, and replaces each
/// `@NAME@`. Only the template is searched, so a user's text is never taken for either.
fn fill(
    template: &str,
    has_section: impl Fn(&str) -> bool,
    value: impl Fn(&str) -> String,
) -> String {
    let (mut text, mut is_kept) = (String::new(), true);
    for line in template.lines() {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("@if", name) => is_kept = has_section(name),
            ("@else", _) => is_kept = !is_kept,
            ("@end", _) => is_kept = true,
            _ if is_kept => {
                for (index, part) in line.split('@').enumerate() {
                    text += &if index % 2 == 0 { part.to_owned() } else { value(part) };
                }
                text.push('\n');
            }
            _ => {}
        }
    }
    text
}

fn header(randomizer: &Randomizer, notes: &[String], syntax: &Syntax) -> String {
    let (id, spec) = (randomizer.id(), randomizer.spec());
    let also = spec.text().filter(|text| text != id).map(|text| format!(" (spec: {text})"));
    let about =
        [format!("Deals pieces by the rule {id}{}", also.unwrap_or_default()), spec.describe()];
    let lines = (about.into_iter())
        .chain(notes.iter().map(|note| format!("Note: {note}.")))
        .chain(["", LICENCE, "SPDX-License-Identifier: 0BSD"].map(str::to_owned));
    joined(lines.map(|paragraph| comment(&paragraph, syntax)), "\n")
}

fn about_table(order: LineOrder) -> String {
    let line = match order {
        LineOrder::Fixed => "In this rule the line never changes.",
        LineOrder::Recency => "So the line has the most recent pieces first.",
        LineOrder::Role => "That keeps pieces with like odds together, and the table short.",
    };
    format!(
        "One row for each state. A row lists the moves that can be made, four numbers each: weight, \
         from, to, next. A move is picked with a chance in proportion to its weight. It deals the \
         piece at place `from` of the line, puts it back at place `to`, and goes on to row `next`. \
         {line}"
    )
}

/// Any text as line comments, which nothing in it can end or prolong.
fn comment(text: &str, syntax: &Syntax) -> String {
    let mark = syntax.comment;
    let text = match text.char_indices().nth(LONGEST_PARAGRAPH) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    };
    // A page may hold the module inside a script element.
    let text = text.replace("</", "<\\/").replace("<!--", "<\\!--");
    let line = |line: &str| {
        // In C, a backslash or its trigraph at the end would join the next line to this one.
        let joins_next = line.ends_with('\\') || line.ends_with("??/");
        format!("{mark} {line} {}", if joins_next { mark } else { "" }).trim_end().to_owned()
    };
    joined(textwrap::wrap(&text, COMMENT_WIDTH).iter().map(|text| line(text.trim_end())), "\n")
}

fn rows(table: &Table, syntax: &Syntax) -> String {
    let ([open, close], first) = (syntax.row, syntax.first_index);
    let lines = table.rows.iter().zip(first..).map(|(row, number)| {
        let moves = row.iter().map(|step| {
            let [from, to, next] = [step.from, step.to, step.next].map(|index| index + first);
            format!("{},{from},{to},{next}", step.weight)
        });
        let line = format!("{open}{}{close}", joined(moves, ", "));
        let is_numbered = table.rows.len() <= FULLY_NUMBERED || number % 10 == 0;
        if is_numbered { format!("{line} {} {number}", syntax.comment) } else { line }
    });
    joined(lines, "\n")
}

/// The moves before each row and, last, in all: for a language that keeps the rows end to end.
fn row_starts(table: &Table) -> String {
    let mut starts = vec![0];
    for row in &table.rows {
        starts.push(starts[starts.len() - 1] + row.len());
    }
    let line =
        |starts: &[usize]| format!("    {},", joined(starts.iter().map(usize::to_string), ","));
    joined(starts.chunks(16).map(line), "\n")
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
