//! The rows of a table, with their line numbers.

use csv::StringRecord;

use crate::error::{Error, Result};
use crate::recording::limits::{MAX_FIELDS, check_count};

/// Stands for any run of blanks, as in a log's aligned columns.
pub(super) const BLANKS: u8 = b' ';

/// Calls `take` with the line and the trimmed cells of each row that is not blank, until it
/// returns `false`.
pub(super) fn for_each(
    text: &str,
    delimiter: u8,
    mut take: impl FnMut(u32, &[&str]) -> Result<bool>,
) -> Result<()> {
    let mut take = |line, cells: Vec<&str>| {
        let is_blank = cells.iter().all(|cell| cell.trim_matches(['-', ':', '=']).is_empty());
        if is_blank {
            Ok(true)
        } else {
            take(line, &cells).map_err(|e| e.at(format!("line {line}")))
        }
    };
    if delimiter == BLANKS {
        for (line, row) in (1..).zip(text.lines()) {
            if !take(line, row.split_whitespace().take(MAX_FIELDS).collect())? {
                break;
            }
        }
        return Ok(());
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut line, mut begin) = (StringRecord::new(), 1, 0);
    while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
        let end = reader.position().byte() as usize;
        let raw = &text[begin..end];
        let row = raw.trim_start_matches('\n');
        line += (raw.len() - row.len()) as u32;
        check_count(record.len(), MAX_FIELDS, "cells in a row")?;
        if swallows_rows(&record, delimiter) {
            return Err(Error::new(format!(
                "line {line}: a quotation mark is not closed, and hides the rows after it; close \
                 or remove it"
            )));
        }
        if !take(line, record.iter().map(trimmed).collect())? {
            break;
        }
        line += row.matches('\n').count() as u32;
        begin = end;
    }
    Ok(())
}

fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}\u{200b}".contains(c))
}

/// Whether a quoted cell holds what looks like a further row.
fn swallows_rows(record: &StringRecord, delimiter: u8) -> bool {
    let is_row =
        |line: &str| line.matches(char::from(delimiter)).count() + 1 >= record.len().max(2);
    record.as_slice().contains('\n') && record.iter().any(|cell| cell.lines().skip(1).any(is_row))
}
