//! `--match`: the user's pattern says where the pieces are, and nothing else is read.

use regex::Regex;

use super::ReadOptions;
use super::draft::Draft;
use super::heading::{is_boundary, is_rule};
use super::layout::Gap;
use super::scan::Scanner;
use super::tally::FieldTally;
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::text::{printable, quoted};
use crate::wording::{COLUMN, MATCH};

const SAMPLE_LINES: usize = 1000;

/// What the pattern's first group matches in each line, as a text with the same line numbers.
pub(super) fn extract(text: &str, pattern: &str, options: &ReadOptions) -> Result<String> {
    let wrong = |why: &str| Error::new(format!("{MATCH} {}: {why}", quoted(pattern))).about(MATCH);
    let regex = Regex::new(pattern).map_err(|error| {
        let why = error.to_string();
        let why = why.lines().last().unwrap_or_default().trim_start_matches("error: ");
        wrong(&format!("{}; correct the regular expression", printable(why)))
    })?;
    if regex.captures_len() < 2 {
        return Err(wrong(r"put ( ) around the part that is the pieces, as in 'spawn (\w+)'"));
    }
    if options.column.is_some() {
        return Err(wrong(&format!("its group says where the pieces are, so leave out {COLUMN}")));
    }
    let mut matched = String::new();
    for line in text.lines() {
        let groups = regex.captures_iter(line.trim()).filter_map(|captures| captures.get(1));
        groups.for_each(|group| matched.extend([group.as_str(), " "]));
        matched.push('\n');
    }
    match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
        Some((number, line)) if matched.trim().is_empty() => {
            Err(wrong(&format!("it matches in no line; line {number} is {}", quoted(line))))
        }
        _ => Ok(matched),
    }
}

pub(super) fn read(text: &str, matched: &str, vocabulary: &Vocabulary) -> Result<Draft> {
    let (mut draft, mut scanner) = (Draft::default(), Scanner::new(vocabulary));
    let mut tally = FieldTally::default();
    let parts = matched.lines().filter(|part| !part.is_empty());
    parts.take(SAMPLE_LINES).for_each(|part| tally.add_alone(&mut scanner, part));
    scanner.splits_digits = tally.is_digit_runs(true);
    let is_mark = |line: &str| is_rule(line) || is_boundary(line, true);
    let mut passed_mark = None;
    for (number, (line, part)) in (1..).zip(text.lines().zip(matched.lines().map(str::trim))) {
        if part.is_empty() {
            passed_mark =
                passed_mark.or_else(|| (draft.len() > 0 && is_mark(line)).then_some(number));
            continue;
        }
        match scanner.only_pieces(part) {
            Ok(tokens) if !tokens.is_empty() => {
                passed_mark
                    .take()
                    .into_iter()
                    .for_each(|line| draft.remark(&passed_mark_remark(), line));
                if tokens.len() == 1 {
                    draft.record(draft.len(), []);
                }
                draft.extend(tokens, number)?;
                draft.gap(Gap::Line);
            }
            _ if is_mark(part) => draft.part_games(number, part),
            outcome => drop(outcome.map_err(|error| error.at(format!("line {number}")))?),
        }
    }
    Ok(draft)
}

fn passed_mark_remark() -> String {
    format!(
        "passed over what may part two games; to part them there, let the group of \
                           {MATCH} take that line too"
    )
}
