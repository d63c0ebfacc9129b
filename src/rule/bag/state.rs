//! What a bag remembers between two pieces.

use crate::piece::MAX_PIECES;
#[cfg(feature = "analysis")]
use crate::piece::PieceSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BagState {
    /// The copies left of each piece and, in the place after the last piece, the extras left.
    /// Which piece an extra is gets decided only when it is drawn.
    pub(super) counts: [u32; MAX_PIECES + 1],
    /// What the side bag holds. It is never empty.
    pub(super) side: [u8; MAX_PIECES],
    /// Pieces to deal before the next bag. At 0 the counts are all 0.
    pub(super) to_deal: u32,
    /// The next bag's place in the schedule.
    pub(super) round: u8,
    pub(super) opening: bool,
}

#[cfg(feature = "analysis")]
impl BagState {
    /// The copies left of each piece, the extras left, and the pieces to deal before the next bag.
    pub(in crate::rule) fn stock(&self, pieces: PieceSet) -> (&[u32], u32, u32) {
        (&self.counts[..pieces.count()], self.counts[pieces.count()], self.to_deal)
    }
}
