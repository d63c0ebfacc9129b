//! solution-finder's files: patterns, one a line, and the CSV of `cover` and `path`.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::graph::Graph;
use super::set::{MOST_PIECES, Queues};
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::text::quoted;

/// The heading of the column in which `path -k use` and `-k solution` list the queues that they solve.
const SOLVED_QUEUES: &str = "ツモ (対パターン)";

pub(crate) struct QueueFile {
    /// The queues of the patterns, or those that succeed.
    pub(crate) wanted: Queues,
    /// Those that succeed and those that fail, where the file lists both.
    pub(crate) listed: Option<Queues>,
    /// Whether it is a result, which has allowed for hold already.
    pub(crate) is_result: bool,
}

/// What a row of the CSV stands for.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A queue, with O or X for each setup.
    Cover,
    /// A queue, with its number of solutions.
    PathByQueue,
    /// A solution, or a set of pieces used, with its queues in the last column.
    PathBySolution,
}

const FIRST_HEADINGS: [(&str, Layout); 4] = [
    ("sequence", Layout::Cover),
    ("ツモ", Layout::PathByQueue),
    ("使用ミノ", Layout::PathBySolution),
    ("テト譜", Layout::PathBySolution),
];

impl QueueFile {
    pub(crate) fn read(text: &str, pieces: PieceSet) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let opening = text.trim_start();
        // A spreadsheet saves with the separator of its user's language.
        if let Some(end) = opening.find([',', ';', '\t']) {
            let first = opening[..end].trim_matches([' ', '"']);
            let known = FIRST_HEADINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(first));
            if let Some(&(_, layout)) = known {
                return Self::of_table(text, opening.as_bytes()[end], layout, pieces);
            }
        }
        if let [_, b',', b'0' | b'R' | b'L' | b'2', b',', b'0'..=b'9', ..] = opening.as_bytes() {
            return Err(Error::new("this lists placements, not queues; run path with -k pattern"));
        }
        Ok(Self { wanted: Queues::parse(text, pieces)?, listed: None, is_result: false })
    }

    fn of_table(text: &str, separator: u8, layout: Layout, pieces: PieceSet) -> Result<Self> {
        let mut builder = ReaderBuilder::new();
        let mut reader = builder
            .delimiter(separator)
            .trim(Trim::All)
            .flexible(true)
            .from_reader(text.as_bytes());
        let unreadable = |error: csv::Error| Error::new(format!("{error}; export the file again"));
        let mut headings = reader.headers().map_err(unreadable)?.clone();
        drop_empty_end(&mut headings, 2);
        if layout == Layout::PathBySolution && headings.iter().next_back() != Some(SOLVED_QUEUES) {
            return Err(Error::new("the last column holds no queues; run path with -k pattern"));
        }
        let (mut table, mut row) = (
            Table { pieces, length: 0, solved: Vec::new(), failed: Vec::new() },
            StringRecord::new(),
        );
        while reader.read_record(&mut row).map_err(unreadable)? {
            let line = row.position().map_or(0, csv::Position::line);
            drop_empty_end(&mut row, headings.len());
            let added = match row.len() {
                _ if row.iter().all(str::is_empty) => Ok(()),
                cells if cells == headings.len() => table.add_row(&row, layout),
                cells => Err(Error::new(format!(
                    "it has {cells} cells, and the heading {}; export the file again",
                    headings.len()
                ))),
            };
            added.map_err(|error| error.at(format!("line {line}")))?;
        }
        if table.length == 0 {
            return Err(Error::new("there is no queue below the heading; export the file again"));
        }
        let listed = (layout != Layout::PathBySolution)
            .then(|| table.set_of(&[&table.solved, &table.failed]));
        Ok(Self { wanted: table.set_of(&[&table.solved]), listed, is_result: true })
    }
}

/// Drops the empty cells that a spreadsheet adds to a row, down to `fewest` cells.
fn drop_empty_end(row: &mut StringRecord, fewest: usize) {
    while row.len() > fewest && row[row.len() - 1].is_empty() {
        row.truncate(row.len() - 1);
    }
}

/// The queues of a CSV, end to end.
struct Table {
    pieces: PieceSet,
    length: usize,
    solved: Vec<Piece>,
    failed: Vec<Piece>,
}

impl Table {
    fn add_row(&mut self, row: &StringRecord, layout: Layout) -> Result<()> {
        let wrong = |cell: &str, wanted: &str| {
            Error::new(format!("{} stands where {wanted} should; correct it", quoted(cell)))
        };
        match layout {
            Layout::Cover => match row.iter().skip(1).find(|cell| !["O", "X"].contains(cell)) {
                Some(cell) => Err(wrong(cell, "O or X")),
                None => self.add(&row[0], row.iter().skip(1).any(|cell| cell == "O")),
            },
            Layout::PathByQueue => {
                let solutions: u64 = row[1].parse().map_err(|_| wrong(&row[1], "a number"))?;
                self.add(&row[0], solutions > 0)
            }
            Layout::PathBySolution => {
                let mut queues = row[row.len() - 1].split(';').filter(|queue| !queue.is_empty());
                queues.try_for_each(|queue| self.add(queue, true))
            }
        }
    }

    fn add(&mut self, written: &str, is_solved: bool) -> Result<()> {
        let queue = self.pieces.read(written)?;
        if self.length == 0 {
            self.length = queue.len();
        }
        if queue.len() != self.length || !(1..=MOST_PIECES).contains(&queue.len()) {
            return Err(Error::new(format!(
                "the queue is {}; all need one length, of 1 to {MOST_PIECES} pieces",
                quoted(written)
            )));
        }
        if is_solved { &mut self.solved } else { &mut self.failed }.extend(queue);
        Ok(())
    }

    fn set_of(&self, lists: &[&[Piece]]) -> Queues {
        let mut queues: Vec<_> = lists.iter().flat_map(|list| list.chunks(self.length)).collect();
        queues.sort_unstable();
        let mut graph = Graph::new(self.pieces);
        let root = graph.of_sorted(&queues, 0);
        Queues { graph, root, length: self.length }
    }
}
