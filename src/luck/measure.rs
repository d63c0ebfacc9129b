//! What is counted in a game.

use std::ops::Range;

use serde::Serialize;

use crate::piece::{Piece, PieceSet};

/// Classic players call a wait a drought from this length on. A 7-bag never reaches it.
pub(crate) const LONG_DROUGHT: usize = 13;

/// Something that is counted in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LuckMeasure {
    /// How often the piece came. Fewer is worse.
    Count,
    /// The longest stretch without it.
    LongestDrought,
    /// The stretches of 13 or more without it.
    LongDroughts,
    /// How often S or Z came.
    Snakes,
}

impl LuckMeasure {
    pub(super) const ALL: &[Self] =
        &[Self::Count, Self::LongestDrought, Self::LongDroughts, Self::Snakes];
}

/// The pieces that are counted, as masks.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) wanted: u32,
    /// 0 if the set lacks S or Z.
    pub(super) snakes: u32,
}

impl Subject {
    pub(super) fn new(set: PieceSet, piece: Piece) -> Self {
        let snakes = set.find("S").zip(set.find("Z")).map_or(0, |(s, z)| s.bit() | z.bit());
        Self { wanted: piece.bit(), snakes }
    }

    pub(super) fn measures(self) -> &'static [LuckMeasure] {
        if self.snakes == 0 { &LuckMeasure::ALL[..3] } else { LuckMeasure::ALL }
    }

    pub(super) fn count(self, pieces: impl IntoIterator<Item = Option<Piece>>) -> Counts {
        let mut counts = Counts::default();
        pieces.into_iter().for_each(|piece| counts.see(self, piece));
        counts
    }
}

/// Every measure of a game so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    wanted: usize,
    longest_drought: usize,
    long_droughts: usize,
    snakes: usize,
    wait: usize,
}

impl Counts {
    /// An unseen piece counts as nothing, and ends a drought.
    #[inline]
    pub(super) fn see(&mut self, subject: Subject, piece: Option<Piece>) {
        let bit = piece.map_or(0, Piece::bit);
        self.wanted += usize::from(bit & subject.wanted != 0);
        self.snakes += usize::from(bit & subject.snakes != 0);
        self.wait = if bit & !subject.wanted != 0 { self.wait + 1 } else { 0 };
        self.longest_drought = self.longest_drought.max(self.wait);
        self.long_droughts += usize::from(self.wait == LONG_DROUGHT);
    }

    pub(super) fn of(&self, measure: LuckMeasure) -> usize {
        match measure {
            LuckMeasure::Count => self.wanted,
            LuckMeasure::LongestDrought => self.longest_drought,
            LuckMeasure::LongDroughts => self.long_droughts,
            LuckMeasure::Snakes => self.snakes,
        }
    }
}

/// The indexes of each stretch that was seen to be without `piece`.
pub(crate) fn droughts(
    game: &[Option<Piece>],
    piece: Option<Piece>,
) -> impl Iterator<Item = Range<usize>> {
    let stretches = game.split(move |seen| seen.is_none() || *seen == piece);
    let placed = stretches.scan(0, |next, stretch| {
        let first = std::mem::replace(next, *next + stretch.len() + 1);
        Some(first..first + stretch.len())
    });
    placed.filter(|drought| !drought.is_empty())
}
