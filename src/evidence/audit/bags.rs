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

    /// For each place, whether one bag can hold a bag's length of pieces from there on, or all that
    /// are left. The window slides, so a large bag takes no longer than a small one.
    pub(super) fn holds_at_each(self, pieces: &[Option<Piece>]) -> Vec<bool> {
        let (mut counts, mut too_many, mut holds) = ([0; MAX_PIECES], 0, vec![false; pieces.len()]);
        for (at, entering) in pieces.iter().enumerate().rev() {
            if let Some(piece) = entering {
                counts[piece.index()] += 1;
                too_many += usize::from(counts[piece.index()] > self.copies);
            }
            if let Some(Some(leaving)) = pieces[at..].get(self.size) {
                too_many -= usize::from(counts[leaving.index()] > self.copies);
                counts[leaving.index()] -= 1;
            }
            holds[at] = too_many == 0;
        }
        holds
    }

    /// Whether they are bags from some place on, after the end of another.
    pub(super) fn cuts_somewhere(self, pieces: &[Option<Piece>]) -> bool {
        let (holds, mut counts) = (self.holds_at_each(pieces), [0; MAX_PIECES]);
        for (at, piece) in pieces.iter().enumerate().take(self.size) {
            if holds[at..].iter().step_by(self.size).all(|&holds| holds) {
                return true;
            }
            let Some(piece) = piece else { continue };
            counts[piece.index()] += 1;
            if counts[piece.index()] > self.copies {
                break;
            }
        }
        false
    }

    /// How many whole bags are broken, and how many there are, cut where the fewest are.
    pub(super) fn broken(self, pieces: &[Option<Piece>], from_start: bool) -> (usize, usize) {
        let holds = self.holds_at_each(pieces);
        let cut_at = |at: usize| {
            let bags = holds.get(at..).unwrap_or_default().chunks_exact(self.size);
            (bags.clone().filter(|bag| !bag[0]).count(), bags.len())
        };
        let offsets = 0..if from_start { 1 } else { self.size.min(pieces.len()) };
        offsets.map(cut_at).max_by_key(|&(broken, all)| (all - broken, all)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, FairDice};

    #[test]
    fn the_sliding_window_agrees_with_trying_each_cut() {
        let mut dice = FairDice::new(1);
        for _ in 0..2_000 {
            let (copies, length) = (1 + dice.roll(3), dice.roll(14));
            let bags = Bags { copies, size: 2 * copies, has_opening: false };
            let piece = |_| Some(dice.roll(3)).filter(|&face| face < 2).map(Piece::new);
            let pieces = Vec::from_iter((0..length).map(piece));
            let holds = (0..length).map(|at| bags.holds(&pieces[at..length.min(at + bags.size)]));
            assert_eq!(bags.holds_at_each(&pieces), Vec::from_iter(holds));
            let is_cut = |at| bags.holds(&pieces[..at]) && bags.cuts(&pieces[at..]);
            assert_eq!(bags.cuts_somewhere(&pieces), (0..bags.size.min(length)).any(is_cut));
        }
    }
}
