//! The states that a recording keeps alive, and how one more noted piece moves them on.

use super::notation::{Node, NotedChain};
use crate::chain::Entries;
use crate::error::Result;
use crate::piece::Piece;

/// What a state carries: chances that add up, or the best way to it so far.
pub(super) trait Weight: Copy {
    fn times(self, chance: f64) -> Self;

    /// Takes in another way to the same state.
    fn merge(&mut self, other: Self);

    /// Higher for the states that are more worth keeping.
    fn rank(&self) -> f64;
}

/// A mistake that a recording may hold at one place.
#[derive(Clone, Copy)]
pub(super) enum Slip {
    /// This piece was dealt, and another noted.
    Wrong(Piece),
    /// This piece was dealt just before, and not noted.
    Missing(Piece),
    /// The noted piece was never dealt.
    Extra,
}

/// What a pass allows for, and what it wants to be told.
pub(super) trait Reader<W> {
    /// Whether a state of this weight is worth trying mistakes from.
    fn may_slip(&self, weight: &W) -> bool;

    fn slip(&mut self, weight: W, slip: Slip) -> W;

    /// Told of each piece that may be dealt next.
    fn expect(&mut self, _: Piece, _: W) {}
}

pub(super) struct Beam<W> {
    pub(super) live: Vec<(Node, W)>,
    spare: Vec<(Node, W)>,
    /// By node, its place in `live`. An entry counts only if that place holds the node, so the
    /// table is never cleared.
    places: Vec<u32>,
}

impl<W: Weight> Beam<W> {
    pub(super) fn new() -> Self {
        Self { live: Vec::new(), spare: Vec::new(), places: Vec::new() }
    }

    /// Begins a game.
    pub(super) fn enter(
        &mut self,
        chain: &NotedChain,
        entries: impl Iterator<Item = (u32, W)>,
        from_start: bool,
    ) {
        self.live.clear();
        for (state, weight) in entries {
            let (nodes, share) = chain.entered(state, from_start);
            self.live.extend(nodes.map(|node| (node, weight.times(share))));
        }
    }

    #[inline]
    fn add(&mut self, node: Node, weight: W) {
        if self.places.len() <= node as usize {
            self.places.resize(node as usize + 1, 0);
        }
        let place = &mut self.places[node as usize];
        match self.live.get_mut(*place as usize) {
            Some((known, total)) if *known == node => total.merge(weight),
            _ => {
                *place = self.live.len() as u32;
                self.live.push((node, weight));
            }
        }
    }

    /// Empties the beam, to be filled from the states that it had.
    fn take(&mut self) -> Vec<(Node, W)> {
        self.spare.clear();
        std::mem::replace(&mut self.live, std::mem::take(&mut self.spare))
    }

    /// Allows for one piece that was dealt here and not noted.
    pub(super) fn allow_missing(
        &mut self,
        chain: &mut NotedChain,
        reader: &mut impl Reader<W>,
    ) -> Result<()> {
        let before = self.take();
        for &(node, weight) in &before {
            self.add(node, weight);
            if reader.may_slip(&weight) {
                for step in chain.steps(node)? {
                    let slip = Slip::Missing(step.piece);
                    self.add(step.to, reader.slip(weight.times(step.chance), slip));
                }
            }
        }
        self.spare = before;
        Ok(())
    }

    /// Moves on by one noted piece, which is one of `mask`.
    pub(super) fn follow(
        &mut self,
        chain: &mut NotedChain,
        mask: u32,
        reader: &mut impl Reader<W>,
    ) -> Result<()> {
        let before = self.take();
        for &(node, weight) in &before {
            let may_slip = reader.may_slip(&weight);
            for step in chain.steps(node)? {
                let dealt = weight.times(step.chance);
                reader.expect(step.piece, dealt);
                if step.piece.bit() & mask != 0 {
                    self.add(step.to, dealt);
                } else if may_slip {
                    self.add(step.to, reader.slip(dealt, Slip::Wrong(step.piece)));
                }
            }
            if may_slip {
                self.add(node, reader.slip(weight, Slip::Extra));
            }
        }
        self.spare = before;
        chain.tidy(&mut self.live);
        Ok(())
    }

    /// Keeps the best `width` states, and tells whether any were dropped.
    pub(super) fn narrow(&mut self, width: usize) -> bool {
        let is_too_wide = self.live.len() > width;
        if is_too_wide {
            self.live.select_nth_unstable_by(width, |a, b| b.1.rank().total_cmp(&a.1.rank()));
            self.live.truncate(width);
        }
        is_too_wide
    }
}

/// The width for a pass that wants `usual` states, at this place in a game. It begins with room for
/// every way into the game, which the first pieces then thin out.
pub(super) fn width_at(place: usize, usual: usize, entries: &Entries) -> usize {
    usual + ((2 * entries.states.len()) >> (place / 2).min(24))
}
