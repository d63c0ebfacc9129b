//! Pieces as a reader finds them, before it is known where one game ends and the next begins.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::layout::{Gap, Layout, Row};
use super::limits::{MAX_GAMES, MAX_RECORDED_PIECES, check_count};
use super::scan::Token;
use super::time::Times;
use super::vocabulary::Vocabulary;
use super::{Lines, RecordedGame, Recording};
use crate::error::{Error, Result};
use crate::piece::{MAX_PIECES, Piece};
use crate::text::{counted, grouped};

#[derive(Default)]
pub(super) struct Draft {
    /// Until the end, a numbered piece is kept under its number.
    pieces: Vec<Option<Piece>>,
    rows: Vec<Row>,
    pending: Gap,
    /// The names that a game column has given, and the index of the current one.
    names: IndexSet<String>,
    name: u32,
    /// The first line that held each number, and the first that held a letter.
    number_lines: [Option<u32>; MAX_PIECES],
    letter_line: Option<u32>,
    /// Seeds, by the index of their game's first piece.
    seeds: FxHashMap<u32, Box<str>>,
    last_count: Option<u64>,
    /// Each remark that concerns lines, with the first of them and how many there were.
    remarks: Vec<(&'static str, u32, u64)>,
    pub(super) times: Times,
    pub(super) notes: Vec<String>,
}

impl Draft {
    pub(super) fn len(&self) -> usize {
        self.pieces.len()
    }

    /// Says what lies before the next piece. The widest gap that is claimed stands.
    pub(super) fn gap(&mut self, gap: Gap) {
        self.pending = self.pending.max(gap);
    }

    /// Says which game the next pieces belong to. The rows of two games may alternate.
    pub(super) fn name_game(&mut self, name: &str) -> Result<()> {
        let known = self.names.get_index_of(name);
        let index = known.unwrap_or_else(|| self.names.insert_full(name.to_owned()).0);
        self.name = index as u32;
        check_count(self.names.len(), MAX_GAMES, "games")
    }

    /// Gives the seed of a game that begins with the next piece.
    pub(super) fn seed(&mut self, seed: &str) -> Result<()> {
        self.seeds.insert(self.len() as u32, seed.into());
        check_count(self.seeds.len(), MAX_GAMES, "games")
    }

    /// Gives the next piece's number in the file's own count, which shows restarts and holes.
    pub(super) fn count(&mut self, count: u64, line: u32) {
        let is_same_game = self.rows.last().is_some_and(|row| row.name == self.name);
        match self.last_count.replace(count).filter(|_| is_same_game && self.pending < Gap::Game) {
            Some(last) if count <= 1 && last > count + 1 => self.gap(Gap::Restart),
            Some(last) if count < last => {
                self.remark("kept the order of the file, though the numbering goes back", line)
            }
            Some(last) if count - last > 1 => self
                .remark("the numbering jumps, so pieces may be missing (write ? for each)", line),
            _ => {}
        }
    }

    /// Notes something about a line, once for all the lines that it concerns.
    pub(super) fn remark(&mut self, remark: &'static str, line: u32) {
        match self.remarks.iter_mut().find(|(known, ..)| *known == remark) {
            Some((.., count)) => *count += 1,
            None => self.remarks.push((remark, line, 1)),
        }
    }

    pub(super) fn extend(&mut self, tokens: &[Token], line: u32) -> Result<()> {
        check_count(self.len() + tokens.len(), MAX_RECORDED_PIECES, "pieces")?;
        for &token in tokens {
            let piece = match token {
                Token::Bar => {
                    self.gap(Gap::Bar);
                    continue;
                }
                Token::Unknown => None,
                Token::Piece(piece) => {
                    self.letter_line.get_or_insert(line);
                    Some(piece)
                }
                Token::Number(number) => {
                    self.number_lines[usize::from(number)].get_or_insert(line);
                    Some(Piece::new(number.into()))
                }
            };
            let (gap, name) = (std::mem::take(&mut self.pending), self.name);
            if gap > Gap::None || self.rows.last().is_none_or(|r| (r.line, r.name) != (line, name))
            {
                self.rows.push(Row { first: self.len() as u32, line, name, gap });
            }
            self.pieces.push(piece);
        }
        Ok(())
    }

    pub(super) fn finish(
        mut self,
        vocabulary: &Vocabulary,
        told: Option<Lines>,
    ) -> Result<Recording> {
        self.resolve_numbers(vocabulary)?;
        let layout = Layout::choose(&self.rows, &self.pieces, vocabulary.set, told);
        let mut games = self.cut(&layout)?;
        self.notes.extend(self.remarks.iter().map(|&(remark, line, count)| match count {
            1 => format!("line {line}: {remark}"),
            _ => format!("line {line} and {} more: {remark}", grouped(count - 1)),
        }));
        self.notes.extend(self.times.convert(&mut games));
        self.notes.extend(layout.notes);
        if self.names.len() > 1 {
            self.notes.push(format!("the file names {}", counted(self.names.len() as u64, "game")));
        }
        let recording = Recording::new(vocabulary.set, games)?;
        Ok(Recording { lines: layout.lines, notes: self.notes, ..recording })
    }

    fn resolve_numbers(&mut self, vocabulary: &Vocabulary) -> Result<()> {
        let first_number = self.number_lines.iter().flatten().min();
        let (Some(order), Some(number_line)) = (&vocabulary.order, first_number) else {
            return Ok(());
        };
        if let Some(letter_line) = self.letter_line {
            return Err(Error::new(format!(
                "line {letter_line} has pieces as letters and line {number_line} as numbers; keep \
                 to one kind, or leave out --order"
            )));
        }
        let (table, note) = order.resolve(&self.number_lines)?;
        self.pieces.iter_mut().for_each(|piece| *piece = piece.and_then(|p| table[p.index()]));
        self.notes.extend(note);
        Ok(())
    }

    fn cut(&mut self, layout: &Layout) -> Result<Vec<RecordedGame>> {
        let mut games: Vec<RecordedGame> = Vec::new();
        let mut open: Vec<Option<usize>> = vec![None; self.names.len().max(1)];
        let ends = self.rows.iter().skip(1).map(|row| row.first as usize).chain([self.len()]);
        for (row, end) in self.rows.iter().zip(ends) {
            let open = &mut open[row.name as usize];
            let index = open.filter(|_| !layout.parts_games(row.gap)).unwrap_or(games.len());
            if index == games.len() {
                check_count(index + 1, MAX_GAMES, "games")?;
                games.push(RecordedGame {
                    seed: self.seeds.remove(&row.first),
                    ..Default::default()
                });
            }
            *open = Some(index);
            let span = row.first as usize..end;
            games[index].times.extend(self.times.of(span.clone()));
            games[index].push_line(&self.pieces[span], row.line);
        }
        Ok(games)
    }
}
