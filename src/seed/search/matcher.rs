//! A pattern as a plain table, which all threads can read at one look-up a piece.

use indexmap::IndexSet;

use crate::error::{Error, Result};
use crate::pattern::{Automaton, Begins, Pattern, Reading};
use crate::piece::{Piece, PieceSet};

/// A state is the place of its row in the table. The first row is a match, and the second a failure.
pub(super) const MATCHED: u32 = 0;

pub(crate) struct Matcher {
    /// A row a state, and a column a piece.
    next: Vec<u32>,
    pieces: PieceSet,
    pub(super) start: u32,
    /// The most pieces that a match can take, if there is a most.
    pub(super) longest: Option<usize>,
}

impl Matcher {
    /// Fails, as over budget, if it needs more states than these.
    pub(super) fn new(
        pattern: &Pattern,
        pieces: PieceSet,
        begins: Begins,
        most_states: usize,
    ) -> Result<Self> {
        let mut automaton = Automaton::keeping_states(pattern, begins)?;
        let mut states = IndexSet::from([Reading::Matched, Reading::Failed]);
        let start = (states.insert_full(automaton.start()?).0 * pieces.count()) as u32;
        let mut next = Vec::new();
        while let Some(&state) = states.get_index(next.len() / pieces.count()) {
            if states.len() > most_states {
                return Err(Error::over_budget("the pattern has to remember too much"));
            }
            for piece in pieces.iter() {
                let index = states.insert_full(automaton.read(state, piece)?).0;
                next.push((index * pieces.count()) as u32);
            }
        }
        Ok(Self { next, pieces, start, longest: automaton.longest_match() })
    }

    /// Whether more pieces can still change the outcome.
    #[inline]
    pub(super) fn is_open(&self, state: u32) -> bool {
        state as usize > self.pieces.count()
    }

    #[inline]
    pub(super) fn read(&self, state: u32, piece: Piece) -> u32 {
        self.next[state as usize + piece.index()]
    }

    /// The length of the shortest match that these pieces begin with.
    #[inline]
    pub(super) fn match_length(&self, mut pieces: impl Iterator<Item = Piece>) -> Option<u32> {
        let (mut state, mut length) = (self.start, 0);
        while self.is_open(state) {
            (state, length) = (self.read(state, pieces.next()?), length + 1);
        }
        (state == MATCHED).then_some(length)
    }

    /// The pieces that every match begins with, `None` where there is a choice. There are as many
    /// as the shortest match has.
    pub(super) fn forced_pieces(&self) -> Vec<Option<Piece>> {
        let (mut states, mut forced) = (vec![self.start], Vec::new());
        // A pattern can always match, so this ends.
        while !states.contains(&MATCHED) {
            let (mut after, mut allowed) = (Vec::new(), 0u32);
            for (state, piece) in
                states.iter().flat_map(|&s| self.pieces.iter().map(move |p| (s, p)))
            {
                let next = self.read(state, piece);
                if next == MATCHED || self.is_open(next) {
                    after.push(next);
                    allowed |= piece.bit();
                }
            }
            forced.push(self.pieces.iter().find(|piece| piece.bit() == allowed));
            after.sort_unstable();
            after.dedup();
            states = after;
        }
        forced
    }
}
