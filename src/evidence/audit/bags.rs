//! Cutting games into the bags of a plain bag rule.

use crate::piece::{MAX_PIECES, Piece};
use crate::randomizer::Randomizer;
use crate::rule::Bag;

#[derive(Clone, Copy)]
pub(super) struct Bags {
    pub(super) copies: usize,
    pub(super) size: usize,
    /// Whether a game's first bag is shuffled in another way than the rest.
    pub(super) has_opening: bool,
}

impl Bags {
    /// `None` unless every bag holds the same pieces and is dealt whole.
    pub(super) fn of(randomizer: &Randomizer) -> Option<Self> {
        let bag = randomizer.rule().as_bag().filter(Bag::is_whole)?;
        let (copies, size) = (bag.copies as usize, bag.size() as usize);
        Some(Self { copies, size, has_opening: bag.first.is_some() })
    }

    /// Whether one bag can hold all these pieces.
    pub(super) fn holds(self, pieces: &[Option<Piece>]) -> bool {
        let mut counts = [0; MAX_PIECES];
        pieces.iter().flatten().all(|piece| {
            counts[piece.index()] += 1;
            counts[piece.index()] <= self.copies
        })
    }

    /// Whether these pieces are bags from the first on. The last may be unfinished.
    pub(super) fn cuts(self, pieces: &[Option<Piece>]) -> bool {
        pieces.chunks(self.size).all(|bag| self.holds(bag))
    }

    /// Whether they are bags from some place on, after the end of another.
    pub(super) fn cuts_somewhere(self, pieces: &[Option<Piece>]) -> bool {
        (0..self.size.min(pieces.len()))
            .any(|at| self.holds(&pieces[..at]) && self.cuts(&pieces[at..]))
    }

    /// How many whole bags are broken, and how many there are, cut where the fewest are.
    pub(super) fn broken(self, pieces: &[Option<Piece>], from_start: bool) -> (usize, usize) {
        let cut_at = |at: usize| {
            let bags = pieces.get(at..).unwrap_or_default().chunks_exact(self.size);
            (bags.clone().filter(|bag| !self.holds(bag)).count(), bags.len())
        };
        let offsets = 0..if from_start { 1 } else { self.size.min(pieces.len()) };
        offsets.map(cut_at).max_by_key(|&(broken, all)| (all - broken, all)).unwrap_or_default()
    }
}
