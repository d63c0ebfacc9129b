//! Whether a text is a table, and where its heading and its pieces are, judged by its first rows.

use super::rows::{self, BLANKS};
use crate::recording::ReadOptions;
use crate::recording::heading::{Role, is_same, role};
use crate::recording::scan::holds_pieces;
use crate::recording::text::is_line_of_pieces;
use crate::recording::vocabulary::Vocabulary;

const SAMPLE_ROWS: usize = 200;
/// Wider rows are lists of pieces.
const MOST_COLUMNS: usize = 2_000;
const SAMPLE_BYTES: usize = 1 << 20;

pub(in crate::recording) struct Shape {
    pub(super) delimiter: u8,
    /// The name of each column; empty where it has none.
    pub(super) heading: Vec<String>,
    /// The lines before this one are titles and the heading.
    pub(super) first_line: u32,
    pub(super) titles: Vec<u32>,
    /// The columns that mostly hold pieces.
    pub(super) piece_columns: Vec<usize>,
    /// How many of the sampled rows are as wide as the table.
    regular_rows: usize,
}

impl Shape {
    /// The shape of a table with tabs, semicolons, commas or bars between its cells.
    pub(in crate::recording) fn find(
        text: &str,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
    ) -> Option<Self> {
        let shapes = b"|,;\t".iter().filter_map(|&d| Self::with(text, d, vocabulary, options));
        let best = shapes.max_by_key(|shape| {
            (!shape.piece_columns.is_empty(), shape.heading.len() > 1, shape.regular_rows)
        });
        let is_narrow = best.as_ref().is_none_or(|shape| shape.heading.len() == 1);
        let spaced = || Self::find_spaced(text, vocabulary, options);
        if is_narrow && options.column.is_some() { spaced().or(best) } else { best }
    }

    /// The shape of a table with blanks between its cells.
    pub(in crate::recording) fn find_spaced(
        text: &str,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
    ) -> Option<Self> {
        Self::with(text, BLANKS, vocabulary, options).filter(|shape| {
            shape.heading.len() > 1 && (shape.piece_columns.len() == 1 || options.column.is_some())
        })
    }

    fn with(
        text: &str,
        delimiter: u8,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
    ) -> Option<Self> {
        let sample = Sample::new(text, delimiter)?;
        let is_heading = |cell: &str| {
            role(cell) == Role::Pieces || options.column.as_ref().is_some_and(|c| is_same(c, cell))
        };
        let is_numbered = options.column.as_ref().is_some_and(|c| c.parse::<usize>().is_ok());
        // A sentence such as "piece log" is no heading.
        let is_wide = |cells: &[String]| {
            cells.len() + 1 >= sample.width && (delimiter != BLANKS || cells.len() == sample.width)
        };
        let named = sample.rows.iter().position(|(_, cells)| {
            !is_numbered
                && is_wide(cells)
                && !is_comment(cells)
                && cells.iter().any(|cell| is_heading(cell))
        });
        let body =
            Sample { rows: sample.rows[named.map_or(0, |row| row + 1)..].to_vec(), ..sample };
        let columns = || 0..body.width;
        let piece_columns: Vec<usize> =
            columns().filter(|&c| body.holds_pieces(c, vocabulary)).collect();
        let numeric: Vec<usize> = columns()
            .filter(|&c| !piece_columns.contains(&c) && body.mostly(c, is_number))
            .collect();

        // A row with its numbers in place is data even if its piece is mistyped.
        let is_data = |cells: &[String]| {
            let cell = |column: usize| cells.get(column).map_or("", String::as_str);
            let has_piece = piece_columns.iter().any(|&c| is_line_of_pieces(cell(c), vocabulary));
            let numbers = || numeric.iter().map(|&c| cell(c)).filter(|cell| !cell.is_empty());
            !is_comment(cells)
                && numbers().all(is_number)
                && (has_piece || (numbers().next().is_some() && cells.len() >= body.width))
        };
        let first = match named {
            Some(row) => row + 1,
            None => sample.rows.iter().position(|(_, cells)| is_data(cells)).unwrap_or(0),
        };
        let heading_row = named.or_else(|| {
            first.checked_sub(1).filter(|&row| sample.rows[row].1.len() == sample.width)
        });
        let mut heading = heading_row.map_or_else(Vec::new, |row| sample.rows[row].1.clone());
        let name_count = heading.iter().filter(|name| !name.is_empty()).count();
        heading.resize(sample.width.max(heading.len()), String::new());

        let is_other = |c: usize| {
            !piece_columns.contains(&c)
                && body.mostly(c, |cell| !is_line_of_pieces(cell, vocabulary) || is_number(cell))
        };
        let regular_rows = sample.rows.iter().filter(|(_, row)| row.len() == sample.width).count();
        let is_regular =
            (regular_rows >= 2 && regular_rows * 2 >= body.rows.len()) || sample.is_damaged;
        let has_other = !piece_columns.is_empty() && columns().any(is_other);
        let is_table = is_regular && sample.width > 1 && (name_count > 1 || has_other);
        let titles =
            (0..first).filter(|&row| Some(row) != heading_row && !is_comment(&sample.rows[row].1));
        (is_table || options.column.is_some()).then(|| Self {
            delimiter,
            heading,
            first_line: first.checked_sub(1).map_or(0, |row| sample.rows[row].0 + 1),
            titles: titles.map(|row| sample.rows[row].0).collect(),
            piece_columns,
            regular_rows,
        })
    }
}

/// `# remark`, or Excel's `sep=;`. A lone `#` heads a column of numbers.
pub(super) fn is_comment(cells: &[impl AsRef<str>]) -> bool {
    let first = cells.first().map_or("", AsRef::as_ref);
    first.starts_with("# ") || first.starts_with("//") || first.starts_with("sep=")
}

fn is_number(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "+-.,:/[]".contains(c))
}

struct Sample {
    rows: Vec<(u32, Vec<String>)>,
    /// The commonest number of cells.
    width: usize,
    is_damaged: bool,
}

impl Sample {
    fn new(text: &str, delimiter: u8) -> Option<Self> {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end))?;
        let mut rows: Vec<(u32, Vec<String>)> = Vec::new();
        // Any error is met again when the whole table is read.
        let outcome = rows::for_each(&text[..end], delimiter, |line, cells| {
            rows.push((line, cells.iter().map(|&cell| cell.to_owned()).collect()));
            Ok(rows.len() < SAMPLE_ROWS)
        });
        let widths = || rows.iter().filter(|(_, row)| !is_comment(row)).map(|(_, row)| row.len());
        let width =
            widths().max_by_key(|&width| (widths().filter(|&w| w == width).count(), width))?;
        (width <= MOST_COLUMNS).then_some(Self { rows, width, is_damaged: outcome.is_err() })
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        let rows = self.rows.iter().filter(|(_, row)| !is_comment(row));
        let cells = rows.filter_map(move |(_, row)| row.get(column).map(String::as_str));
        cells.filter(|cell| !cell.is_empty() && *cell != "?" && !cell.starts_with("# "))
    }

    fn mostly(&self, column: usize, is_so: impl Fn(&str) -> bool) -> bool {
        let count = self.cells(column).filter(|cell| is_so(cell)).count();
        count > 0 && count * 2 >= self.cells(column).count()
    }

    fn holds_pieces(&self, column: usize, vocabulary: &Vocabulary) -> bool {
        let numbers: Vec<u64> = self.cells(column).filter_map(|cell| cell.parse().ok()).collect();
        // Counts and times rise, and pieces do not for long.
        let is_rising =
            numbers.len() > 3 && numbers.is_sorted() && numbers.first() != numbers.last();
        !is_rising && self.mostly(column, |cell| holds_pieces(super::whole(cell), vocabulary))
    }
}
