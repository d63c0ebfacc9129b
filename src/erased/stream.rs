//! Any dealer behind one type.

use std::sync::Arc;

use crate::dealer::Dealer;
use crate::error::Result;
use crate::piece::Piece;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::rule::limited::LimitedDealer;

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

impl dyn Stream {
    /// As [`take_pieces`](Stream::take_pieces), for so many that it has to be possible to stop.
    pub(crate) fn take_watched(&mut self, count: usize, progress: &Progress) -> Result<Vec<Piece>> {
        let mut pieces = vec![Piece::default(); count];
        for part in pieces.chunks_mut(4_096) {
            progress.check()?;
            self.fill(part);
        }
        Ok(pieces)
    }
}

impl Stream for LimitedDealer {
    fn fill(&mut self, pieces: &mut [Piece]) {
        pieces.fill_with(|| self.deal());
    }

    fn fork(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}

/// The first pieces of another stream, over and over. Each is dealt only once it is needed.
pub(crate) struct Looped {
    source: Box<dyn Stream>,
    /// The part of the lap that is dealt. Copies share it until they add to it.
    dealt: Arc<Vec<Piece>>,
    length: usize,
    place: usize,
}

impl Looped {
    pub(crate) fn new(source: Box<dyn Stream>, length: usize) -> Self {
        Self { source, dealt: Arc::default(), length, place: 0 }
    }
}

impl Stream for Looped {
    fn fill(&mut self, pieces: &mut [Piece]) {
        let (known, needed) = (self.dealt.len(), self.length.min(self.place + pieces.len()));
        if known < needed {
            let dealt = Arc::make_mut(&mut self.dealt);
            dealt.resize(needed, Piece::default());
            self.source.fill(&mut dealt[known..]);
        }
        for piece in pieces {
            *piece = self.dealt[self.place];
            self.place = if self.place + 1 == self.length { 0 } else { self.place + 1 };
        }
    }

    fn fork(&self) -> Box<dyn Stream> {
        Box::new(Self { source: self.source.fork(), dealt: self.dealt.clone(), ..*self })
    }
}

#[cfg(test)]
mod tests {
    use crate::Randomizer;

    #[test]
    fn a_loop_is_its_rules_first_pieces_however_it_is_dealt_and_copied() {
        let lap = Randomizer::new("bag7").unwrap().fair_stream(3).take_pieces(23);
        let expected = lap.repeat(9);
        for step in [1, 5, 22, 23, 24, 60] {
            let mut stream = Randomizer::new("bag:loop=23").unwrap().fair_stream(3);
            for part in expected.chunks(step) {
                assert_eq!(stream.fork().take_pieces(part.len()), part);
                assert_eq!(stream.take_pieces(part.len()), part);
            }
        }
    }
}
