//! Whether a text is a table, and where its heading and its pieces are, judged by its first rows.

use super::is_missing;
use super::rows::{self, BLANKS};
use crate::recording::heading::{Role, is_rule, is_same, role};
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
    Letters,
    Number,
    /// Pieces among words, which make a line of a log and no row of a table.
    Labelled,
    Words,
}

pub(in crate::recording) struct Shape {
    pub(super) delimiter: u8,
    /// The name of each column; empty where it has none.
    pub(super) heading: Vec<String>,
    pub(super) heading_line: Option<u32>,
    /// The lines before this one are titles and the heading.
    pub(super) first_line: u32,
    pub(super) tallies: Vec<Tally>,
    /// The columns that mostly hold pieces.
    pub(super) piece_columns: Vec<usize>,
    /// How many of the sampled rows are as wide as the table.
    regular_rows: usize,
}

impl Shape {
    pub(in crate::recording) fn find(
        text: &str,
        words: &Vocabulary,
        column: Option<&str>,
    ) -> Option<Self> {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end))?;
        let shapes = b" |,;\t".iter().filter_map(|&d| Self::with(&text[..end], d, words, column));
        shapes.max_by_key(|s| (!s.piece_columns.is_empty(), s.heading.len() > 1, s.regular_rows))
    }

    fn with(text: &str, delimiter: u8, words: &Vocabulary, wanted: Option<&str>) -> Option<Self> {
        let (mut rows, mut scanner) = (Vec::<(u32, Vec<String>)>::new(), Scanner::new(words));
        // Any error is met again when the whole table is read.
        _ = rows::for_each(text, delimiter, |line, cells| {
            rows.push((line, cells.iter().take(MOST_COLUMNS + 1).map(|&c| c.into()).collect()));
            Ok(rows.len() < SAMPLE_ROWS)
        });
        let count = |width| rows.iter().filter(|(_, row)| row.len() == width).count();
        let (regular_rows, width) = rows.iter().map(|(_, r)| (count(r.len()), r.len())).max()?;
        let is_regular = width > 1 && regular_rows > 1 && regular_rows * 2 + 1 >= rows.len();
        if width > MOST_COLUMNS || !is_regular && wanted.is_none() {
            return None;
        }
        let mut kinds = |row: &[String]| -> Vec<Cell> {
            (0..width).map(|c| kind(row.get(c).map_or("", |cell| cell), &mut scanner)).collect()
        };
        let kinds: Vec<Vec<Cell>> = rows.iter().map(|(_, row)| kinds(row)).collect();
        let mostly = |wanted: Cell| -> Vec<usize> {
            let is_so = |&c: &usize| {
                let cells = kinds
                    .iter()
                    .map(|row| row[c])
                    .skip_while(|k| matches!(k, Cell::Words | Cell::Missing));
                let filled = cells.filter(|&kind| kind != Cell::Missing);
                filled.clone().filter(|&kind| kind == wanted).count() * 2 >= filled.count().max(1)
            };
            (0..width).filter(is_so).collect()
        };
        let (numeric, lettered) = (mostly(Cell::Number), mostly(Cell::Letters));

        // A heading has words where the rows below it have values.
        let is_numbered = wanted.is_some_and(|name| name.parse::<usize>().is_ok());
        let is_data = |row: &Vec<Cell>| {
            numeric.iter().all(|&c| matches!(row[c], Cell::Number | Cell::Missing))
                && (lettered.iter().any(|&c| row[c] == Cell::Letters)
                    || !numeric.is_empty() && !row.contains(&Cell::Missing))
        };
        let data = kinds.iter().position(is_data)?;
        let is_name =
            |name: &str| role(name) == Role::Pieces || wanted.is_some_and(|w| is_same(name, w));
        let is_wide =
            |row: &[String]| row.len() == width || row.len() + 1 >= width && delimiter != BLANKS;
        let named = rows[..data].iter().rposition(|(_, row)| {
            is_wide(row)
                && numeric.iter().chain(&lettered).any(|&c| row.get(c).is_some_and(|n| is_name(n)))
        });
        let heading_row = named.or(data.checked_sub(1).filter(|&at| rows[at].1.len() == width));
        let first = heading_row.map_or(data, |at| at + 1);
        let mut heading = heading_row.map_or_else(Vec::new, |at| rows[at].1.clone());
        heading.resize(width.max(heading.len()), String::new());

        let mut tallies = vec![Tally::default(); heading.len()];
        for (_, row) in &rows[first..] {
            row.iter()
                .zip(&mut tallies)
                .filter(|(cell, _)| !is_missing(cell) && *cell != "?")
                .for_each(|(cell, tally)| tally.add_alone(&mut scanner, cell));
        }
        let holds_pieces = |&c: &usize| {
            let tally = &tallies[c];
            (tally.is_mostly_pieces() || tally.is_digit_runs(false))
                && !(tally.lines > 3 && tally.is_counter())
        };
        let piece_columns: Vec<usize> = (0..width).filter(holds_pieces).collect();
        let has_other = (0..width).any(|c| !piece_columns.contains(&c) && tallies[c].lines > 0);
        let is_plain = mostly(Cell::Labelled).is_empty();
        // Blanks part pieces and words far more often than columns.
        let is_aligned =
            piece_columns.len() == 1 && has_other && !kinds[data].contains(&Cell::Words);
        let is_table = match heading.iter().filter(|name| !name.is_empty()).count() {
            _ if is_numbered || named.is_some() && (wanted.is_some() || has_other) => true,
            2.. if delimiter == BLANKS => {
                is_plain && is_aligned && heading.iter().any(|n| role(n) != Role::Other)
            }
            2.. => is_plain || named.is_some(),
            _ if wanted.is_some() || rows.iter().any(|(_, row)| is_rule(&row[0])) => false,
            _ if delimiter == BLANKS => {
                is_aligned
                    && numeric.len() == width
                    && !rows[data].1.concat().contains([':', '[', ',', ')'])
            }
            _ => is_plain && has_other && piece_columns.iter().any(|&c| tallies[c].varies),
        };
        let (heading_line, first_line) = (heading_row.map(|at| rows[at].0), rows[first].0);
        is_table.then_some(Self {
            delimiter,
            heading,
            heading_line,
            first_line,
            tallies,
            piece_columns,
            regular_rows,
        })
    }
}

fn kind(cell: &str, scanner: &mut Scanner<'_>) -> Cell {
    if is_missing(cell) || scanner.scan(cell).is_err() {
        return Cell::Missing;
    }
    let plain = scanner.plain_field();
    let is_labelled = scanner.fields.iter().filter(|field| !field.tokens.is_empty()).any(|field| {
        let before = &cell[..field.span.start];
        before.contains([' ', '=']) || plain.is_none() && (!field.is_number || before.contains('['))
    });
    match plain {
        _ if is_labelled => Cell::Labelled,
        Some(field) if !field.is_number && !field.tokens.is_empty() => Cell::Letters,
        _ if !scanner.shape.contains(char::is_alphabetic) && cell.contains(char::is_numeric) => {
            Cell::Number
        }
        _ => Cell::Words,
    }
}
