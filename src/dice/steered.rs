//! Dice that fall on one piece's face whenever they can, and otherwise on the first possible face.

use super::{AnyDice, Attempt, Dice, Sealed, allowed_faces};
use crate::piece::Piece;

pub(crate) struct Steered(pub(crate) Piece);

impl Steered {
    fn face(&self, sides: usize, is_possible: impl Fn(usize) -> bool) -> usize {
        let mut faces = core::iter::once(self.0.index()).chain(0..sides);
        faces.find(|&face| face < sides && is_possible(face)).unwrap_or(0)
    }
}

impl Dice for Steered {
    fn roll(&mut self, sides: usize) -> usize {
        self.face(sides, |_| true)
    }

    fn weighted(&mut self, weights: &[u64]) -> usize {
        self.face(weights.len(), |face| weights[face] > 0)
    }

    fn roll_avoiding(&mut self, sides: usize, refused: u32, tries: Option<u32>) -> usize {
        let allowed = allowed_faces(sides, refused);
        self.face(sides, |face| tries.is_some() || allowed == 0 || allowed >> face & 1 == 1)
    }
}

impl Sealed for Steered {
    fn draw(&mut self, counts: &[u32]) -> usize {
        self.face(counts.len(), |face| counts[face] > 0)
    }

    fn roll_until(&mut self, attempt: &mut Attempt) -> bool {
        attempt(&mut AnyDice(self))
    }
}
