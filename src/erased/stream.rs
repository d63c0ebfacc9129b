//! Any dealer behind one type.

use crate::dealer::Dealer;
use crate::piece::Piece;
use crate::rule::Rule;

/// An endless supply of pieces, dealt a buffer at a time so that the dynamic call costs nothing.
pub(crate) trait Stream: Send + Sync {
    fn fill(&mut self, pieces: &mut [Piece]);

    /// A copy that deals what this one would.
    fn fork(&self) -> Box<dyn Stream>;

    fn take_pieces(&mut self, count: usize) -> Vec<Piece> {
        let mut pieces = vec![Piece::default(); count];
        self.fill(&mut pieces);
        pieces
    }
}

impl<R> Stream for Dealer<R>
where
    R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
{
    fn fill(&mut self, pieces: &mut [Piece]) {
        Dealer::fill(self, pieces);
    }

    fn fork(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}

/// The first pieces of another stream, over and over.
#[derive(Clone)]
pub(crate) struct Looped {
    lap: std::sync::Arc<[Piece]>,
    place: usize,
}

impl Looped {
    pub(crate) fn new(stream: &mut dyn Stream, length: usize) -> Self {
        Self { lap: stream.take_pieces(length).into(), place: 0 }
    }
}

impl Stream for Looped {
    fn fill(&mut self, pieces: &mut [Piece]) {
        for piece in pieces {
            *piece = self.lap[self.place];
            self.place = if self.place + 1 == self.lap.len() { 0 } else { self.place + 1 };
        }
    }

    fn fork(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}
