//! Pieces as a reader finds them, before it is known where one game ends and the next begins.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::heading::{Role, is_rule, names_a_game};
use super::layout::{Gap, Layout, PieceRow};
use super::limits::{MAX_GAMES, MAX_RECORDED_PIECES, check_count};
use super::repeats::{self, Events, Steps};
use super::sign::Token;
use super::time::Times;
use super::vocabulary::Vocabulary;
use super::{Lines, RecordedGame, Recording, overlap};
use crate::error::{Error, Result};
use crate::piece::{MAX_PIECES, Piece};
use crate::text::{counted, grouped, quoted};
use crate::wording::ORDER;

/// A seed that lasts for fewer pieces is the generator's state, which moves on with each bag.
pub(super) const SHORTEST_SEEDED_GAME: usize = 15;

#[derive(Default)]
pub(super) struct Draft {
    /// Until the end, a numbered piece is kept under its number.
    pieces: Vec<Option<Piece>>,
    rows: Vec<PieceRow>,
    pending: Gap,
    /// The names that a game column has given, and the index of the current one.
    names: IndexSet<String>,
    name: u32,
    /// For each name, how many lines had parted all the games when its last piece came.
    eras: Vec<u32>,
    era: u32,
    /// For each piece that has a row to itself, the words beside it, as bits.
    marks: Vec<u32>,
    events: Events,
    /// The first line that held each number, and the first that held a letter.
    number_lines: [Option<u32>; MAX_PIECES],
    letter_line: Option<u32>,
    /// Seeds, by the index of their game's first piece.
    seeds: FxHashMap<u32, Box<str>>,
    /// The seed in the last piece's row, and the index of the first piece that had it.
    row_seed: (String, usize),
    /// The last number in the file's own count, and the index of its piece.
    last_count: Option<(u64, usize)>,
    steps: Steps,
    /// Each remark that concerns lines, as it is worded for the first, that line, and their number.
    remarks: Vec<(String, String, u32, u64)>,
    /// Whether the lines may hold more than their pieces, as those with words or numbers do.
    pub(super) is_log: bool,
    /// Whether pieces are the items of a list, which a program may have added to in each frame.
    pub(super) has_items: bool,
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

    /// Ends every game at a line such as `---`, `Game 2` or `Game over`.
    pub(super) fn part_games(&mut self, line: u32, text: &str) {
        self.gap(Gap::Game);
        self.era += 1;
        if !text.is_empty() && !is_rule(text) && !names_a_game(text) {
            self.remark_on("took {} as the end or the beginning of a game", text, line);
        }
    }

    /// Notes a line that is not read.
    pub(super) fn skip(&mut self, line: u32, text: &str) {
        let is_title = self.pieces.is_empty();
        self.remark_on(if is_title { "skipped {} as a title" } else { "skipped {}" }, text, line);
    }

    /// Says that the piece at this index has a row to itself, with these words beside it.
    pub(super) fn record<'w>(&mut self, index: usize, words: impl IntoIterator<Item = &'w str>) {
        let mark = words.into_iter().fold(0, |mark, word| mark | self.events.bit(word));
        if index == self.marks.len() {
            self.marks.push(mark);
        } else if let Some(known) = self.marks.get_mut(index) {
            *known |= mark;
        }
    }

    /// Takes the next piece's count, time or seed, if this value has that role and none came before.
    pub(super) fn describe(&mut self, role: Role, value: &str, line: u32) {
        match role {
            Role::Count if self.last_count.is_none_or(|(_, at)| at < self.len()) => {
                let count = value.strip_suffix(".0").unwrap_or(value).parse();
                count.into_iter().for_each(|count| self.count(count, line));
            }
            Role::Time(unit) if !self.times.has(self.len()) => {
                self.times.set(self.len(), value, unit)
            }
            Role::Seed if !value.is_empty() && value != self.row_seed.0 => {
                if !self.row_seed.0.is_empty()
                    && self.len() >= self.row_seed.1 + SHORTEST_SEEDED_GAME
                {
                    self.part_games(line, "");
                    self.remark("began a game where the seed changes", line);
                }
                self.row_seed = (value.to_owned(), self.len());
            }
            _ => {}
        }
    }

    /// Gives the seed of a game that begins with the next piece.
    pub(super) fn seed(&mut self, seed: &str) -> Result<()> {
        self.gap(Gap::Game);
        self.seeds.insert(self.len() as u32, seed.into());
        check_count(self.seeds.len(), MAX_GAMES, "games")
    }

    /// Gives the next piece's number in the file's own count, which shows restarts and holes.
    fn count(&mut self, count: u64, line: u32) {
        let is_same_game = self.rows.last().is_some_and(|row| row.name == self.name);
        let last = self.last_count.replace((count, self.pieces.len())).map(|(last, _)| last);
        let last = last.filter(|_| is_same_game && self.pending < Gap::Game);
        match last.map(|last| count.wrapping_sub(last)) {
            Some(0) => self.steps.stalls.push((self.len() as u32, line)),
            Some(1) => self.steps.by_one += 1,
            step => self.steps.others += usize::from(step.is_some()),
        }
        match last {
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
    pub(super) fn remark(&mut self, remark: &str, line: u32) {
        self.remark_on(remark, "", line);
    }

    /// The same, with the first line's text in place of `{}`.
    fn remark_on(&mut self, remark: &str, text: &str, line: u32) {
        match self.remarks.iter_mut().find(|(known, ..)| *known == remark) {
            Some((.., count)) => *count += 1,
            None => {
                self.remarks.push((remark.to_owned(), remark.replace("{}", &quoted(text)), line, 1))
            }
        }
    }

    pub(super) fn extend(&mut self, tokens: &[Token], line: u32) -> Result<()> {
        check_count(self.len() + tokens.len(), MAX_RECORDED_PIECES, "pieces")?;
        self.eras.resize(self.eras.len().max(self.name as usize + 1), self.era);
        if std::mem::replace(&mut self.eras[self.name as usize], self.era) != self.era {
            self.gap(Gap::Game);
        }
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
                self.rows.push(PieceRow { first: self.len() as u32, line, name, gap });
            }
            self.pieces.push(piece);
        }
        Ok(())
    }

    /// Cuts the pieces into games. `text` is what they were read from.
    pub(super) fn finish(
        mut self,
        text: &str,
        vocabulary: &Vocabulary,
        told: Option<Lines>,
    ) -> Result<Recording> {
        if told.is_none() {
            let is_binary =
                self.letter_line.is_none() && self.number_lines[2..].iter().all(Option::is_none);
            overlap::refuse_patterns(&self.rows, &self.pieces, vocabulary.set.count(), is_binary)?;
        }
        self.resolve_numbers(vocabulary)?;
        self.notes.extend(self.times.settle_dots());
        let blanks = self.blank_lines(text);
        if told == Some(Lines::Paragraphs) {
            self.part_at(&blanks);
        }
        if !matches!(told, Some(Lines::Games | Lines::Players))
            && let Some(note) = overlap::trim(
                &mut self.rows,
                &mut self.pieces,
                vocabulary.set.count(),
                self.is_log,
            )?
        {
            self.notes.push(note);
            (self.times, self.seeds, self.marks) = Default::default();
        }
        if self.is_log && told.is_none() {
            overlap::refuse_columns(&self.rows, self.pieces.len())?;
        }
        let layout = Layout::choose(&self.rows, &self.pieces, vocabulary.set, told)?;
        let is_one_a_row = self.marks.len() == self.pieces.len();
        let (mut games, marks) =
            self.cut(&layout, &blanks, is_one_a_row && !self.events.is_empty())?;
        self.notes.extend(self.remarks.iter().map(|(_, remark, line, count)| match count {
            1 => format!("line {line}: {remark}"),
            _ => format!("line {line} and {} more: {remark}", grouped(count - 1)),
        }));
        let kept_spawns = self.events.keep_spawns(&mut games, &marks);
        if is_one_a_row && kept_spawns.is_none() && told != Some(Lines::Wrap) {
            self.steps.check(&self.pieces)?;
        }
        self.notes.extend(kept_spawns);
        games.retain(|game| !game.pieces.is_empty());
        self.notes.extend(self.times.convert(&mut games));
        if (is_one_a_row || self.has_items) && told != Some(Lines::Wrap) {
            repeats::check(&games)?;
        }
        self.notes.extend(layout.notes);
        if self.names.len() > 1 {
            self.notes.push(format!("the file names {}", counted(self.names.len() as u64, "game")));
        }
        let recording = Recording::new(vocabulary.set, games)?;
        let order = vocabulary.order.as_ref().filter(|_| self.letter_line.is_none());
        let order = order.map(|order| order.written.clone());
        Ok(Recording { lines: layout.lines, order, notes: self.notes, ..recording })
    }

    fn resolve_numbers(&mut self, vocabulary: &Vocabulary) -> Result<()> {
        let first_number = self.number_lines.iter().flatten().min();
        let (Some(order), Some(number_line)) = (&vocabulary.order, first_number) else {
            return Ok(());
        };
        if let Some(letter_line) = self.letter_line {
            return Err(Error::new(format!(
                "line {letter_line} has pieces as letters and line {number_line} as numbers; keep \
                 to one kind, or leave out {ORDER}"
            )));
        }
        let (table, note) = order.resolve(&self.number_lines)?;
        self.pieces.iter_mut().for_each(|piece| *piece = piece.and_then(|p| table[p.index()]));
        self.notes.extend(note);
        Ok(())
    }

    /// The numbers of the blank lines, if any can lie between two rows.
    fn blank_lines(&self, text: &str) -> Vec<u32> {
        if self.rows.windows(2).all(|two| two[1].line <= two[0].line + 1) {
            return Vec::new();
        }
        // A spreadsheet saves an empty row as its delimiters.
        let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || c == ',' || c == ';');
        (1..).zip(text.lines()).filter(|(_, line)| is_blank(line)).map(|(line, _)| line).collect()
    }

    fn part_at(&mut self, blanks: &[u32]) {
        let mut last_lines = vec![0; self.eras.len()];
        for row in &mut self.rows {
            let last = std::mem::replace(&mut last_lines[row.name as usize], row.line);
            row.gap = if has_between(blanks, last, row.line) { Gap::Game } else { row.gap };
        }
    }

    /// The games, and if wanted the marks of each one's pieces.
    fn cut(
        &mut self,
        layout: &Layout,
        blanks: &[u32],
        wants_marks: bool,
    ) -> Result<(Vec<RecordedGame>, Vec<Vec<u32>>)> {
        let (mut games, mut marks) = (Vec::<RecordedGame>::new(), Vec::<Vec<u32>>::new());
        let mut open: Vec<Option<usize>> = vec![None; self.eras.len()];
        let ends = self.rows.iter().skip(1).map(|row| row.first as usize).chain([self.len()]);
        for (row, end) in self.rows.iter().zip(ends) {
            let open = &mut open[row.name as usize];
            let index = open.filter(|_| !layout.parts_games(row.gap)).unwrap_or(games.len());
            if index == games.len() {
                check_count(index + 1, MAX_GAMES, "games")?;
                let seed = self.seeds.remove(&row.first);
                games.push(RecordedGame { seed, ..Default::default() });
                marks.push(Vec::new());
            }
            *open = Some(index);
            let (game, span) = (&mut games[index], row.first as usize..end);
            if game.lines.last().is_some_and(|&(_, last)| has_between(blanks, last, row.line)) {
                game.paragraphs.push(game.pieces.len() as u32);
            }
            if wants_marks {
                marks[index].extend_from_slice(&self.marks[span.clone()]);
            }
            game.times.extend(self.times.of(span.clone()));
            game.push_line(&self.pieces[span], row.line);
        }
        Ok((games, marks))
    }
}

fn has_between(lines: &[u32], after: u32, before: u32) -> bool {
    before > after + 1
        && lines
            .get(lines.partition_point(|&line| line <= after))
            .is_some_and(|&line| line < before)
}
