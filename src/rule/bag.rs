//! Bags: pieces are drawn without being put back, and an empty bag is filled again.

use super::{Relabelling, Rule, draw_among};
use crate::dice::Dice;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// A bag with the same number of copies of each piece, and perhaps some extras.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bag {
    pub(crate) pieces: PieceSet,
    pub(crate) copies: u32,
    /// Pieces added to each bag, each picked uniformly.
    pub(crate) extra: u32,
    /// How many are dealt before the rest is thrown away.
    pub(crate) deal: Option<u32>,
    /// The pieces that a game may open with.
    pub(crate) first: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BagState {
    counts: [u32; MAX_PIECES],
    /// Pieces to deal before the next bag. At 0 the counts are all 0.
    to_deal: u32,
    opening: bool,
}

impl Bag {
    /// The 7-bag of modern Tetris.
    pub const SEVEN: Self =
        Self { pieces: PieceSet::TETROMINOES, copies: 1, extra: 0, deal: None, first: None };

    fn size(&self) -> u32 {
        self.copies * self.pieces.count() as u32 + self.extra
    }

    fn is_of_seven(&self) -> bool {
        self.pieces.count() == 7 && self.size() == 7 && self.deal.is_none()
    }

    fn fill(&self, state: &mut BagState, dice: &mut impl Dice) {
        state.counts[..self.pieces.count()].fill(self.copies);
        for _ in 0..self.extra {
            state.counts[dice.roll(self.pieces.count())] += 1;
        }
        state.to_deal = self.deal.unwrap_or(self.size());
    }
}

impl Rule for Bag {
    type State = BagState;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, _: &mut impl Dice) -> BagState {
        BagState { counts: [0; MAX_PIECES], to_deal: 0, opening: self.first.is_some() }
    }

    #[inline]
    fn deal(&self, state: &mut BagState, dice: &mut impl Dice) -> Piece {
        if state.to_deal == 0 {
            self.fill(state, dice);
        }
        let counts = &state.counts[..self.pieces.count()];
        let piece = match self.first {
            Some(first) if state.opening => draw_among(counts, first, dice),
            _ if self.is_of_seven() => Piece::new(dice.draw_of_seven(counts)),
            _ => Piece::new(dice.draw(counts)),
        };
        state.opening = false;
        state.counts[piece.index()] -= 1;
        state.to_deal -= 1;
        if state.to_deal == 0 {
            state.counts = [0; MAX_PIECES];
        }
        piece
    }

    fn relabel(&self, state: &BagState, relabelling: &Relabelling) -> Option<BagState> {
        let mut counts = [0; MAX_PIECES];
        for piece in self.pieces.iter() {
            counts[relabelling.apply(piece).index()] += state.counts[piece.index()];
        }
        (!state.opening).then_some(BagState { counts, ..*state })
    }

    fn role(&self, state: &BagState, piece: Piece) -> u64 {
        state.counts[piece.index()].into()
    }

    fn can_pool(&self) -> bool {
        true
    }

    // The last k pieces of a shuffled bag are distributed as its first k are.
    fn mid_game(&self, dice: &mut impl Dice) -> Option<BagState> {
        let mut state = BagState { opening: false, ..self.start(dice) };
        self.fill(&mut state, dice);
        state.to_deal = 1 + dice.roll(state.to_deal as usize) as u32;
        Some(state)
    }

    fn is_at_plain_bag(&self, state: &BagState) -> bool {
        self.is_of_seven() && state.to_deal == 0 && !state.opening
    }
}
