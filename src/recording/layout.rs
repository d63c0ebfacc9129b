//! Whether line breaks and `|` marks part games, or only wrap one.

use super::Lines;
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};
use crate::wording::{LINES_GAMES, LINES_WRAP};

/// What lies between two pieces, from the narrowest to the widest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// A line break that the file itself says is wrapping.
    Continued,
    Bar,
    /// The next row of a table, or item of a list. No editor wraps those at a fixed width.
    Item,
    Line,
    /// The file's own numbering begins again.
    Restart,
    Game,
}

/// Pieces with no gap between them, from `first` to the next row.
pub(super) struct PieceRow {
    pub(super) first: u32,
    pub(super) line: u32,
    /// Which of the games that the file names it belongs to.
    pub(super) name: u32,
    pub(super) gap: Gap,
}

pub(super) struct Layout {
    pub(super) lines: Option<Lines>,
    pub(super) notes: Vec<String>,
    lines_part: bool,
    bars_part: bool,
    restarts_part: bool,
}

impl Layout {
    pub(super) fn choose(
        rows: &[PieceRow],
        pieces: &[Option<Piece>],
        set: PieceSet,
        told: Option<Lines>,
    ) -> Result<Self> {
        let gaps = rows.iter().skip(1).fold(0u8, |gaps, row| gaps | 1 << row.gap as u8);
        let has = |gap: Gap| gaps >> gap as u8 & 1 == 1;
        let groups = |gap| Groups::new(rows, gap, pieces, set);
        let has_lines = has(Gap::Line) || has(Gap::Item);
        let is_marked = has(Gap::Game) || has(Gap::Restart) || rows.iter().any(|row| row.name > 0);
        let is_wrap = matches!(told, Some(Lines::Wrap | Lines::Paragraphs));
        let mut notes = Vec::new();

        let lines = groups(Gap::Item);
        let wrapping = if lines.are_single() {
            Some("")
        } else if lines.are_bags(1) {
            Some("each holds one bag")
        } else if has(Gap::Item) || has(Gap::Continued) {
            None
        } else if has(Gap::Game) {
            Some("the games are marked")
        } else {
            lines.are_wrapped().then_some("all but the last are equally long")
        };
        let lines_part = match told {
            // Nobody means a player, or a game inside a game, of one piece.
            Some(told) if lines.are_single() => told == Lines::Games && !is_marked,
            Some(_) => !is_wrap,
            None => wrapping.is_none(),
        };
        let what = if has(Gap::Item) { "row" } else { "line" };
        if let (None, true, Some(odd)) = (told, lines_part, lines.odd_among_singles()) {
            let line = rows
                .iter()
                .enumerate()
                .filter(|(at, row)| *at == 0 || row.gap >= Gap::Item)
                .nth(odd)
                .map_or(0, |(_, row)| row.line);
            return Err(Error::new(format!(
                "line {line} has {} pieces, where most {what}s have one; correct it, or use \
                 {LINES_WRAP} to read them all as one game, {LINES_GAMES} if each {what} is a game",
                lines.lengths[odd]
            )));
        }
        match wrapping {
            _ if told.is_some() || !has_lines => {}
            Some("") => {}
            Some(why) => notes.push(format!(
                "joined the {what}s, as {why}; if each is a game, use {LINES_GAMES}"
            )),
            None => notes.push(format!(
                "took each {what} as a game; if they are one game, use {LINES_WRAP}"
            )),
        }

        let mut bars_part = told.is_some() && !is_wrap && !has_lines;
        if has(Gap::Bar) && !is_wrap && !bars_part {
            let bars = groups(Gap::Bar);
            let part_pieces = groups(Gap::Continued).are_single();
            bars_part =
                !(part_pieces || bars.are_equal() || bars.are_wrapped() || bars.are_bags(2));
            notes.push(if bars_part {
                format!(
                    "took | as a break between games, as the groups differ in length; if it marks \
                 bags, use {LINES_WRAP}"
                )
            } else {
                "took | as a mark between bags; if it parts games, put a --- line in its place"
                    .to_owned()
            });
        }

        let restarts_part = has(Gap::Restart) && !is_wrap && !groups(Gap::Restart).are_bags(2);
        if restarts_part {
            notes.push(format!(
                "began a game wherever the numbering begins again; if it is one game, use \
                 {LINES_WRAP}"
            ));
        }
        let found = if lines_part { Lines::Games } else { Lines::Wrap };
        let lines = told.or((has_lines || has(Gap::Continued)).then_some(found));
        Ok(Self { lines, notes, lines_part, bars_part, restarts_part })
    }

    pub(super) fn parts_games(&self, gap: Gap) -> bool {
        match gap {
            Gap::None | Gap::Continued => false,
            Gap::Bar => self.bars_part,
            Gap::Item | Gap::Line => self.lines_part,
            Gap::Restart => self.restarts_part,
            Gap::Game => true,
        }
    }
}

/// The pieces as they are cut by every gap of some width or more.
struct Groups {
    lengths: Vec<u32>,
    /// How many groups hold each piece of the set once.
    full_bags: usize,
    bag_size: u32,
}

impl Groups {
    fn new(rows: &[PieceRow], gap: Gap, pieces: &[Option<Piece>], set: PieceSet) -> Self {
        let cuts = rows.iter().skip(1).filter(|row| row.gap >= gap).map(|row| row.first as usize);
        let (mut lengths, mut full_bags, mut first) = (Vec::new(), 0, 0);
        for end in cuts.chain([pieces.len()]) {
            let group = &pieces[first..end];
            let held = group.iter().flatten().fold(0, |held, piece| held | piece.bit());
            full_bags += usize::from(group.len() == set.count() && held == set.mask());
            lengths.push(group.len() as u32);
            first = end;
        }
        Self { lengths, full_bags, bag_size: set.count() as u32 }
    }

    fn are_single(&self) -> bool {
        self.lengths.iter().all(|&length| length == 1)
    }

    /// The first group of several pieces, where most have one.
    fn odd_among_singles(&self) -> Option<usize> {
        let singles = self.lengths.iter().filter(|&&length| length == 1).count();
        let odd = self.lengths.iter().position(|&length| length > 1);
        odd.filter(|_| singles >= 3 && singles * 2 > self.lengths.len())
    }

    fn are_equal(&self) -> bool {
        self.lengths.iter().all(|&length| length == self.lengths[0])
    }

    fn are_wrapped(&self) -> bool {
        self.lengths.split_last().is_some_and(|(&last, others)| {
            others.len() >= 3 && others.iter().all(|&length| length == others[0] && last < length)
        })
    }

    /// People group by bag to show that a bag is broken, so not every group need be a sound one.
    fn are_bags(&self, fewest_full: usize) -> bool {
        let size = self.bag_size;
        let inner = self.lengths.get(1..self.lengths.len() - 1).unwrap_or_default();
        let is_tidy = inner.iter().all(|&length| length == size)
            && self.lengths.iter().all(|&length| length <= size);
        let is_mostly_sound = self.full_bags * 3 >= self.lengths.len() * 2
            && self.lengths.iter().all(|&length| length <= size + 2);
        // One line of any length does not make games of the others.
        let is_nearly_all = self.full_bags * 10 >= self.lengths.len() * 9;
        self.full_bags >= fewest_full && (is_tidy || is_mostly_sound || is_nearly_all)
    }
}
