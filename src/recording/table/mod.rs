//! CSV, TSV and other tables, as programs and spreadsheets save them.

mod rows;
mod shape;

pub(super) use shape::Shape;

use super::draft::Draft;
use super::heading::{Role, is_same, names_a_game, role};
use super::layout::Gap;
use super::scan::{Token, scan};
use super::time::Unit;
use super::vocabulary::{Vocabulary, narrow};
use super::{Lines, ReadOptions};
use crate::error::{Error, Result};
use crate::text::quoted;

/// What spreadsheets and data frames write for a missing value.
const MISSING: &[&str] = &["", "-", "na", "n/a", "#n/a", "nan", "null", "none"];

pub(super) fn read(
    text: &str,
    shape: &Shape,
    vocabulary: &Vocabulary,
    options: &ReadOptions,
) -> Result<Draft> {
    let mut reader = Reader::new(shape, vocabulary, options)?;
    rows::for_each(text, shape.delimiter, |line, cells| {
        let is_remark = shape::is_comment(cells) || (cells[0] == "#" && line > shape.first_line);
        if line >= shape.first_line && !is_remark {
            reader.row(line, cells)?;
        }
        Ok(true)
    })?;
    Ok(reader.draft)
}

fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell))
}

/// A data frame writes a column of whole numbers as `3.0` once one of them is missing.
fn whole(cell: &str) -> &str {
    cell.strip_suffix(".0").unwrap_or(cell)
}

struct Reader<'a> {
    shape: &'a Shape,
    vocabulary: &'a Vocabulary,
    piece_columns: Vec<usize>,
    /// Whether each column of pieces is a game, and not a part of its row.
    is_by_column: bool,
    /// Each column that names the game, with its last value: merged cells are saved as blanks.
    game_columns: Vec<(usize, String)>,
    count_column: Option<usize>,
    time_column: Option<(usize, Option<Unit>)>,
    tokens: Vec<Token>,
    draft: Draft,
}

impl<'a> Reader<'a> {
    fn new(shape: &'a Shape, vocabulary: &'a Vocabulary, options: &ReadOptions) -> Result<Self> {
        let (piece_columns, is_by_column) = choose_columns(shape, options)?;
        let roles = shape.heading.iter().map(|name| role(name)).enumerate();
        let roles: Vec<(usize, Role)> = roles.filter(|(c, _)| !piece_columns.contains(c)).collect();
        let with = |wanted| roles.iter().filter(move |&&(_, role)| role == wanted).map(|&(c, _)| c);
        let times = roles.iter().filter_map(|&(column, role)| match role {
            Role::Time(unit) => Some((column, unit)),
            _ => None,
        });
        let mut draft = Draft::default();
        shape.titles.iter().for_each(|&line| draft.remark("skipped as a title", line));
        if let ([column], None) = (&piece_columns[..], &options.column)
            && (shape.piece_columns.len() > 1 || role(&shape.heading[*column]) != Role::Pieces)
        {
            let name = column_name(shape, *column);
            draft.notes.push(format!("read the pieces of column {name}; --column picks another"));
        }
        if shape.heading.iter().all(String::is_empty) && shape.heading.len() > 1 {
            draft.notes.push(String::from(
                "the other columns have no heading, so they were not used; name one 'game' or \
                 'time_ms' if it is that",
            ));
        }
        Ok(Self {
            shape,
            vocabulary,
            is_by_column,
            game_columns: with(Role::Game).map(|column| (column, String::new())).collect(),
            count_column: with(Role::Count).next(),
            time_column: times.min_by_key(|(_, unit)| unit.is_none()),
            piece_columns,
            tokens: Vec::new(),
            draft,
        })
    }

    fn row(&mut self, line: u32, cells: &[&str]) -> Result<()> {
        let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
        let name = &self.shape.heading[self.piece_columns[0]];
        if name.len() > 1 && cell(self.piece_columns[0]) == name {
            self.draft.remark("skipped the heading, which comes again", line);
            return Ok(());
        }
        let has_no_piece = self.piece_columns.iter().all(|&column| is_missing(cell(column)));
        if self.draft.len() == 0 && has_no_piece && !cells.concat().contains(char::is_numeric) {
            self.draft.remark("skipped as a row of units", line);
            return Ok(());
        }
        if self.is_footer(cells) {
            self.draft.remark("skipped a total or a remark, which holds no piece", line);
            return Ok(());
        }
        let mut game = String::new();
        for (column, last) in &mut self.game_columns {
            if !is_missing(cell(*column)) {
                *last = whole(cell(*column)).chars().map(narrow).collect();
            } else if last.is_empty() || !cell(*column).is_empty() {
                self.draft.remark("a row does not name its game", line);
            }
            game.extend([last.as_str(), "\0"]);
        }
        self.draft.name_game(&game)?;
        self.draft.gap(Gap::Item);
        for index in 0..self.piece_columns.len() {
            let column = self.piece_columns[index];
            if self.is_by_column {
                self.draft.name_game(&format!("{game}{column}"))?;
                self.draft.gap(Gap::Item);
            }
            self.scan_cell(cell(column), line)
                .map_err(|error| error.at(format!("column {}", column_name(self.shape, column))))?;
            if self.tokens.len() == 1 && self.piece_columns.len() == 1 {
                if let Some(count) = self.count_column.and_then(|c| whole(cell(c)).parse().ok()) {
                    self.draft.count(count, line);
                }
                if let Some((column, unit)) = self.time_column {
                    self.draft.times.set(self.draft.len(), cell(column), unit);
                }
            }
            self.draft.extend(&self.tokens, line)?;
        }
        Ok(())
    }

    /// A row of totals, or a sentence alone in its row.
    fn is_footer(&self, cells: &[&str]) -> bool {
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let first = filled.next().copied().unwrap_or_default();
        let is_total = ["total", "totals", "sum", "grand total"]
            .iter()
            .any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word));
        let is_sentence = || {
            first.contains(' ')
                && first.contains(char::is_lowercase)
                && super::text::is_only_words(first, self.vocabulary)
        };
        is_total
            || (cells.len() > 1 || self.shape.heading.len() > 1)
                && filled.next().is_none()
                && is_sentence()
    }

    fn scan_cell(&mut self, cell: &str, line: u32) -> Result<()> {
        let result = scan(whole(cell), self.vocabulary, &mut self.tokens);
        if result.is_ok() && !self.tokens.is_empty() {
            return result;
        }
        if !is_missing(cell) {
            return result;
        }
        self.tokens.clear();
        // Games side by side end at different rows.
        if self.piece_columns.len() > 1 && cell.is_empty() {
            self.draft.remark("passed over an empty cell (write ? for a piece not known)", line);
        } else {
            self.draft.remark("a row has no piece; took it as a piece that is not known", line);
            self.tokens.push(Token::Unknown);
        }
        Ok(())
    }
}

/// The columns to read, and whether each is a game of its own.
fn choose_columns(shape: &Shape, options: &ReadOptions) -> Result<(Vec<usize>, bool)> {
    let columns = || 0..shape.heading.len();
    let list = |columns: &[usize]| {
        let names: Vec<String> = columns.iter().take(12).map(|&c| column_name(shape, c)).collect();
        names.join(", ") + if columns.len() > 12 { ", …" } else { "" }
    };
    let all = || list(&Vec::from_iter(columns()));
    let named: Vec<usize> = match &options.column {
        Some(wanted) => {
            let named: Vec<usize> =
                columns().filter(|&c| is_same(&shape.heading[c], wanted)).collect();
            let numbered = columns().filter(|column| wanted.parse() == Ok(column + 1));
            let found = if named.is_empty() { numbered.collect() } else { named };
            if found.is_empty() {
                let (wanted, all) = (quoted(wanted), all());
                return Err(Error::new(format!("--column: there is no {wanted}, only {all}")));
            }
            found
        }
        None => columns().filter(|&c| role(&shape.heading[c]) == Role::Pieces).collect(),
    };
    // `piece_id` may hold a count, beside a column of letters.
    let mut found: Vec<usize> =
        named.iter().copied().filter(|c| shape.piece_columns.contains(c)).collect();
    if found.is_empty() && options.column.is_none() {
        let is_free =
            |&c: &usize| matches!(role(&shape.heading[c]), Role::Other | Role::Time(None));
        found = shape.piece_columns.iter().copied().filter(is_free).collect();
    }
    let found = if found.is_empty() { named } else { found };
    let are_games = found.iter().all(|&column| names_a_game(&shape.heading[column]));
    match (found.len(), options.lines) {
        (0, _) => Err(Error::new(format!(
            "none of the columns {} holds pieces as letters; name one with --column, and give \
             --order if they are numbers",
            all()
        ))),
        (1, _) => Ok((found, false)),
        (_, lines) if are_games || lines == Some(Lines::Players) => Ok((found, true)),
        (_, Some(_)) => Ok((found, false)),
        (_, None) => Err(Error::new(format!(
            "the columns {} all hold pieces; pick one with --column (a name or a number), or use \
             --lines players if each column is a player, --lines games if each row is a game",
            list(&found)
        ))),
    }
}

fn column_name(shape: &Shape, column: usize) -> String {
    match shape.heading[column].as_str() {
        "" => (column + 1).to_string(),
        name => quoted(name),
    }
}
