//! The rows of a table, with their line numbers.

use crate::error::{Error, Result};
use crate::recording::heading::is_rule;
use crate::recording::limits::{MAX_FIELDS, check_count};

/// Stands for any run of blanks, as in aligned columns.
pub(super) const BLANKS: u8 = b' ';

/// Calls `take` with the line and trimmed cells of each row that has any, until it returns `false`.
pub(super) fn for_each(
    text: &str,
    delimiter: u8,
    mut take: impl FnMut(u32, &[&str]) -> Result<bool>,
) -> Result<()> {
    let mut take = |line, cells: Vec<&str>| {
        // Markdown underlines a heading and SQL shells draw borders, but a lone `---` parts games.
        let is_blank = |cell: &&str| cell.bytes().all(|byte| b"-:=+".contains(&byte));
        let is_blank = cells.iter().all(is_blank) && (cells.len() != 1 || !is_rule(cells[0]));
        if is_blank || is_comment(&cells) {
            Ok(true)
        } else {
            take(line, &cells).map_err(|e| e.at(format!("line {line}")))
        }
    };
    if delimiter == BLANKS {
        for (line, row) in (1..).zip(text.lines()).filter(|(_, row)| !is_comment(&[row])) {
            if !take(line, row.split_whitespace().map(trimmed).take(MAX_FIELDS).collect())? {
                break;
            }
        }
        return Ok(());
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut line, mut begin) = (csv::StringRecord::new(), 1, 0);
    while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
        let raw = &text[std::mem::replace(&mut begin, reader.position().byte() as usize)..begin];
        let row = raw.trim_start_matches('\n');
        line += (raw.len() - row.len()) as u32;
        check_count(record.len(), MAX_FIELDS, "cells in a row")?;
        if !take(line, record.iter().map(trimmed).collect())? {
            break;
        }
        let is_closed = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.as_slice().contains('\n')
            && !record.iter().filter(|c| c.contains('\n')).all(is_closed)
        {
            return Err(Error::new(format!(
                "line {line}: a quotation mark is not closed, and hides the rows after it; close \
                 or remove it"
            )));
        }
        line += row.bytes().filter(|&byte| byte == b'\n').count() as u32;
    }
    Ok(())
}

fn trimmed(cell: &str) -> &str {
    if cell.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return cell;
    }
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}\u{200b}".contains(c))
}

/// `# remark`, or Excel's `sep=;`. A lone `#` heads a column of numbers.
fn is_comment(cells: &[&str]) -> bool {
    cells.first().is_some_and(|cell| ["# ", "//", "sep="].iter().any(|mark| cell.starts_with(mark)))
}
