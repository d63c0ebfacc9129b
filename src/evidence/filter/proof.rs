//! Hard facts about a rule, for the reasons that people are given.

use super::Filter;
use super::beam::{Beam, Reader, Slip, Weight};
use super::notation::{Notation, NotedChain};
use crate::piece::Piece;

/// A proof is given up when it has this many states more than twice those that it began with.
const WIDEST: usize = 20_000;

/// The most pieces outside the masks on any way to a state.
#[derive(Clone, Copy)]
struct Misses(i32);

impl Weight for Misses {
    fn times(self, _: f64) -> Self {
        self
    }

    fn merge(&mut self, other: Self) {
        self.0 = self.0.max(other.0);
    }

    fn rank(&self) -> f64 {
        self.0.into()
    }
}

struct Counting {
    allows_misses: bool,
}

impl Reader<Misses> for Counting {
    fn may_slip(&self, _: &Misses) -> bool {
        self.allows_misses
    }

    fn slip(&mut self, Misses(count): Misses, slip: Slip) -> Misses {
        // Only pieces that were dealt are of interest, so other slips must never come out on top.
        Misses(if matches!(slip, Slip::Wrong(_)) { count + 1 } else { i32::MIN })
    }
}

impl Filter {
    /// Whether it is proved that no game goes on with one piece from each of these masks.
    pub(in crate::evidence) fn refutes(&mut self, masks: &[u32], notation: Notation) -> bool {
        self.survivors(masks, notation, false).is_some_and(|ways| ways.is_empty())
    }

    /// The most often that `piece` can come in `length` pieces, if that can be proved.
    pub(in crate::evidence) fn most_of(
        &mut self,
        piece: Piece,
        length: usize,
        notation: Notation,
    ) -> Option<usize> {
        let ways = self.survivors(&vec![!piece.bit(); length], notation, true)?;
        usize::try_from(ways.iter().map(|&Misses(count)| count).max()?).ok()
    }

    /// The ways through all the masks, or `None` if they could not all be followed.
    fn survivors(
        &mut self,
        masks: &[u32],
        notation: Notation,
        allows_misses: bool,
    ) -> Option<Vec<Misses>> {
        let (chain, entries) = self.unfolded.as_mut().filter(|(_, entries)| entries.is_complete)?;
        let mut noted = NotedChain::new(chain, notation, self.randomizer.pieces().count());
        let mut beam = Beam::new();
        let states = entries.states.iter().map(|&(state, _)| (state, Misses(0)));
        beam.enter(&noted, states, self.from_start);
        let widest = WIDEST + 2 * beam.live.len();
        let is_whole = masks.iter().all(|&mask| {
            let followed = beam.follow(&mut noted, mask, &mut Counting { allows_misses });
            followed.is_ok() && beam.live.len() <= widest
        });
        chain.forget_if_many();
        is_whole.then(|| beam.live.iter().map(|&(_, misses)| misses).collect())
    }
}
