//! Counting droughts as pieces come.

use crate::piece::Piece;

/// Counts the droughts of one piece whose two ends were seen.
pub(super) struct DroughtCounter {
    piece: Piece,
    waited: Option<usize>,
    /// Entry `n` counts those of length `n`.
    pub(super) counts: Vec<u64>,
}

impl DroughtCounter {
    pub(super) fn new(piece: Piece) -> Self {
        Self { piece, waited: None, counts: Vec::new() }
    }

    /// `None` is a piece that went unseen, or the end of a game.
    pub(super) fn see(&mut self, piece: Option<Piece>) {
        if piece != Some(self.piece) {
            self.waited = piece.and(self.waited).map(|waited| waited + 1);
        } else if let Some(length) = self.waited.replace(0) {
            self.counts.resize(self.counts.len().max(length + 1), 0);
            self.counts[length] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_drought_is_counted_across_an_unseen_piece() {
        let mut counter = DroughtCounter::new(Piece::I);
        let recording = crate::Recording::parse("TIIOOIS?SIJJIT").unwrap();
        recording.games()[0].pieces().iter().for_each(|&piece| counter.see(piece));
        assert_eq!(counter.counts, [1, 0, 2]);
    }
}
