//! Whether a text is a table, and where its heading and its pieces are, judged by its first rows.

use super::is_missing;
use super::rows::{self, BLANKS};
use crate::recording::heading::{Role, is_same, role};
use crate::recording::scan::Scanner;
use crate::recording::tally::Tally;
use crate::recording::vocabulary::Vocabulary;

const SAMPLE_ROWS: usize = 200;
/// Wider rows are lists of pieces.
const MOST_COLUMNS: usize = 2_000;
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Missing,
    /// Pieces, or a number.
    Letters,
    Number,
    /// Pieces after a label, which make a line of a log and no row of a table.
    Labelled,
    Words,
}

pub(in crate::recording) struct Shape {
    pub(super) delimiter: u8,
    /// The name of each column; empty where it has none.
    pub(super) heading: Vec<String>,
    /// The lines before the first row are titles and the heading.
    pub(super) heading_line: Option<u32>,
    pub(super) first_line: u32,
    /// The columns that mostly hold pieces, and those whose digits are run together.
    pub(super) piece_columns: Vec<usize>,
    pub(super) digit_runs: Vec<bool>,
}

impl Shape {
    pub(in crate::recording) fn find(
        text: &str,
        words: &Vocabulary,
        column: Option<&str>,
    ) -> Option<Self> {
        let head =
            &text[..(0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end))?];
        let shapes =
            b" |,;\t".iter().filter_map(|&delimiter| Self::with(head, delimiter, words, column));
        let best = shapes.max_by_key(|(shape, regular_rows)| {
            (
                !shape.piece_columns.is_empty(),
                shape.heading.len() > 1,
                shape.delimiter != BLANKS,
                *regular_rows,
            )
        });
        best.map(|(shape, _)| shape)
    }

    /// The shape, and how many rows are as wide as it.
    fn with(
        text: &str,
        delimiter: u8,
        words: &Vocabulary,
        wanted: Option<&str>,
    ) -> Option<(Self, usize)> {
        let (mut rows, mut scanner) = (Vec::<(u32, Vec<String>)>::new(), Scanner::new(words));
        // Any error is met again when the whole table is read.
        let outcome = rows::for_each(text, delimiter, |line, cells| {
            rows.push((
                line,
                cells.iter().take(MOST_COLUMNS + 1).map(|&cell| cell.to_owned()).collect(),
            ));
            Ok(rows.len() < SAMPLE_ROWS)
        });
        let count = |width| rows.iter().filter(|(_, row)| row.len() == width).count();
        let (regular_rows, width) =
            rows.iter().map(|(_, row)| (count(row.len()), row.len())).max()?;
        let is_regular =
            regular_rows >= 2 && regular_rows * 2 + 1 >= rows.len() || outcome.is_err();
        if width > MOST_COLUMNS || wanted.is_none() && (width == 1 || !is_regular) {
            return None;
        }
        let kinds: Vec<Vec<Cell>> = rows
            .iter()
            .map(|(_, row)| {
                (0..width)
                    .map(|c| row.get(c).map_or(Cell::Missing, |cell| kind(cell, &mut scanner)))
                    .collect()
            })
            .collect();
        let is_mostly = |from: usize, column: usize, wanted: &[Cell]| {
            let filled =
                || kinds[from..].iter().map(|row| row[column]).filter(|&k| k != Cell::Missing);
            let count = filled().filter(|kind| wanted.contains(kind)).count();
            count > 0 && count * 2 >= filled().count()
        };

        // A heading has words where the rows below it have values.
        let is_numbered = wanted.is_some_and(|name| name.parse::<usize>().is_ok());
        let is_named = |cell: &str| {
            !is_numbered && (role(cell) == Role::Pieces || wanted.is_some_and(|w| is_same(cell, w)))
        };
        let named = rows.iter().enumerate().position(|(at, (_, row))| {
            let heads = |c: usize| {
                is_named(&row[c])
                    && (is_mostly(at + 1, c, &[Cell::Letters, Cell::Number])
                        || delimiter != BLANKS
                            && rows
                                .get(at + 1)
                                .is_none_or(|(_, below)| below.get(c) != Some(&row[c]))
                            && !row[c].contains([':', '=']))
            };
            (row.len() == width || row.len() + 1 >= width && delimiter != BLANKS)
                && (0..row.len().min(width)).any(heads)
        });
        let body = named.map_or(0, |at| at + 1);
        let numeric: Vec<usize> =
            (0..width).filter(|&c| is_mostly(body, c, &[Cell::Number])).collect();
        let lettered: Vec<usize> =
            (0..width).filter(|&c| is_mostly(body, c, &[Cell::Letters])).collect();
        let is_data = |row: &Vec<Cell>| {
            numeric.iter().all(|&c| matches!(row[c], Cell::Number | Cell::Missing))
                && (lettered.iter().any(|&c| row[c] == Cell::Letters)
                    || !numeric.is_empty() && !row.contains(&Cell::Missing))
        };
        let first =
            if named.is_some() { body } else { kinds.iter().position(is_data).unwrap_or(0) };
        let heading_row = named.or(first.checked_sub(1).filter(|&at| rows[at].1.len() == width));
        let mut heading = heading_row.map_or_else(Vec::new, |at| rows[at].1.clone());
        heading.resize(width.max(heading.len()), String::new());

        let mut tallies = vec![Tally::default(); heading.len()];
        for (_, row) in &rows[first..] {
            for (cell, tally) in
                row.iter().zip(&mut tallies).filter(|(cell, _)| !is_missing(cell) && *cell != "?")
            {
                match scanner.scan(cell).ok().and(scanner.plain_field()) {
                    Some(field) => tally.add(&scanner, field, cell),
                    None => tally.lines += 1,
                }
            }
        }
        let is_runs =
            |(tally, name): (&Tally, &String)| tally.is_digit_runs(is_named(name) || is_numbered);
        let digit_runs: Vec<bool> = tallies.iter().zip(&heading).map(is_runs).collect();
        let holds_pieces = |&c: &usize| {
            (tallies[c].is_mostly_pieces() || digit_runs[c])
                && !(tallies[c].lines > 3 && tallies[c].is_counter())
        };
        let piece_columns: Vec<usize> = (0..width).filter(holds_pieces).collect();

        let has_heading = heading.iter().filter(|name| !name.is_empty()).count() > 1;
        let has_other = (0..width).any(|c| !piece_columns.contains(&c) && tallies[c].lines > 0);
        let is_log = (0..width).any(|c| is_mostly(first, c, &[Cell::Labelled]));
        let has_rule = rows.iter().any(|(_, row)| row.len() == 1 && row[0].starts_with("---"));
        let is_table = match (delimiter, &piece_columns[..]) {
            _ if is_numbered || wanted.is_some() && named.is_some() => true,
            (BLANKS, [_]) if has_heading => {
                has_other
                    && heading.iter().any(|name| role(name) != Role::Other)
                    && !is_log
                    && (named.is_some() || !kinds[first].contains(&Cell::Words))
            }
            (BLANKS, [_]) => {
                wanted.is_none()
                    && numeric.len() == width
                    && !has_rule
                    && rows.iter().all(|(_, row)| !row.concat().contains([':', '[', ',', ')']))
            }
            (BLANKS, _) => named.is_some() && has_other,
            _ if has_heading => named.is_some() || !is_log,
            _ => {
                wanted.is_none()
                    && has_other
                    && !is_log
                    && !has_rule
                    && piece_columns.iter().any(|&c| tallies[c].varies)
            }
        };
        let first_line = rows
            .get(first)
            .map_or(first.checked_sub(1).map_or(0, |at| rows[at].0 + 1), |row| row.0);
        let heading_line = heading_row.map(|at| rows[at].0);
        is_table.then_some((
            Self { delimiter, heading, heading_line, first_line, piece_columns, digit_runs },
            regular_rows,
        ))
    }
}

fn kind(cell: &str, scanner: &mut Scanner<'_>) -> Cell {
    if is_missing(cell) || scanner.scan(cell).is_err() {
        return Cell::Missing;
    }
    let is_labelled = scanner.fields.iter().any(|field| {
        let is_listed = cell[..field.span.start].trim_end().ends_with([':', '=', '[']);
        !field.tokens.is_empty() && (!field.is_number || is_listed)
    });
    match scanner.plain_field() {
        Some(field) if field.is_number => Cell::Number,
        Some(_) => Cell::Letters,
        None if is_labelled => Cell::Labelled,
        None if !scanner.shape.contains(char::is_alphabetic) => Cell::Number,
        None => Cell::Words,
    }
}
