//! Counting droughts and runs as pieces go by, in constant memory.

use super::estimate::Findings;
use super::survey::{Excerpt, Survey};
use crate::error::Result;
use crate::piece::{MAX_PIECES, Piece, PieceSet};
use crate::progress::Progress;

/// Droughts below this length are counted by length.
const COUNTED_DROUGHTS: usize = 512;
/// Runs of snakes below this length are too.
const COUNTED_SNAKES: usize = 8;
const BUFFER: usize = 4_096;

/// The counts of one batch. A drought or a run counts where it ends, however early it began.
#[derive(Clone)]
pub(crate) struct Tally {
    by_piece: Vec<PieceTally>,
    /// How many pieces ended a run of snakes of each length so far. The last counts longer runs too.
    snake_runs: [u64; COUNTED_SNAKES],
    pub(crate) longest_snake_run: u64,
}

#[derive(Clone)]
struct PieceTally {
    droughts: [u64; COUNTED_DROUGHTS],
    /// The count, sum, sum of squares and longest of the longer droughts.
    long_droughts: (u64, u128, u128, u64),
    /// Once counting has finished, the droughts of each length or more.
    tail: Vec<u64>,
    /// Pieces with none of their kind before them.
    firsts: u64,
    longest_run: u64,
}

/// Where one game stands.
struct Cursor {
    place: u64,
    /// The place just past each piece's last appearance, or `NEVER`.
    free_from: [u64; MAX_PIECES],
    run: u64,
    snakes: u64,
}

/// Far enough back that no drought counted from it looks real.
const NEVER: u64 = 1 << 63;

impl Survey<'_> {
    pub(crate) fn tally(&self, pieces: PieceSet, progress: &Progress) -> Result<Findings<Tally>> {
        let snakes =
            if pieces == PieceSet::TETROMINOES { Piece::S.bit() | Piece::Z.bit() } else { 0 };
        let new_tallies =
            || (Tally::new(pieces), Tally::new(pieces), vec![Piece::default(); BUFFER]);
        let findings = self.run(progress, new_tallies, |(counted, ignored, buffer), excerpt| {
            let Excerpt { mut stream, lead_in, length } = excerpt;
            let mut cursor = Cursor { place: 0, free_from: [NEVER; MAX_PIECES], run: 0, snakes: 0 };
            for (tally, mut left, counts) in [(ignored, lead_in, false), (counted, length, true)] {
                while left > 0 {
                    let pieces = &mut buffer[..left.min(BUFFER as u64) as usize];
                    stream.fill(pieces);
                    tally.count(pieces, snakes, &mut cursor);
                    left -= pieces.len() as u64;
                    progress.advance(if counts { pieces.len() as u64 } else { 0 })?;
                }
            }
            Ok(())
        })?;
        Ok(findings.map(|(counted, ..)| counted.finished()))
    }
}

impl Tally {
    fn new(pieces: PieceSet) -> Self {
        let empty = PieceTally {
            droughts: [0; _],
            long_droughts: (0, 0, 0, 0),
            tail: Vec::new(),
            firsts: 0,
            longest_run: 0,
        };
        Self { by_piece: vec![empty; pieces.count()], snake_runs: [0; _], longest_snake_run: 0 }
    }

    fn count(&mut self, pieces: &[Piece], snake_mask: u32, cursor: &mut Cursor) {
        use std::hint::select_unpredictable as select;
        let Cursor { mut place, mut run, mut snakes, .. } = *cursor;
        for &piece in pieces {
            let tally = &mut self.by_piece[piece.index()];
            let free_from = &mut cursor.free_from[piece.index() % MAX_PIECES];
            let drought = place.wrapping_sub(*free_from);
            place += 1;
            *free_from = place;
            if drought < COUNTED_DROUGHTS as u64 {
                tally.droughts[drought as usize] += 1;
            } else {
                tally.count_long(drought);
            }
            run = select(drought == 0, run, 0) + 1;
            tally.longest_run = tally.longest_run.max(run);
            snakes = select(snake_mask & piece.bit() != 0, snakes + 1, 0);
            self.snake_runs[snakes.min(COUNTED_SNAKES as u64 - 1) as usize] += 1;
            self.longest_snake_run = self.longest_snake_run.max(snakes);
        }
        (cursor.place, cursor.run, cursor.snakes) = (place, run, snakes);
    }

    fn finished(mut self) -> Self {
        for tally in &mut self.by_piece {
            tally.tail = vec![tally.long_droughts.0; COUNTED_DROUGHTS + 1];
            for length in (0..COUNTED_DROUGHTS).rev() {
                tally.tail[length] = tally.tail[length + 1] + tally.droughts[length];
            }
        }
        self
    }

    pub(crate) fn pieces(&self) -> u64 {
        self.snake_runs.iter().sum()
    }

    pub(crate) fn dealt(&self, piece: Piece) -> u64 {
        self.droughts_from(piece, 0) + self.by_piece[piece.index()].firsts
    }

    pub(crate) fn repeats(&self) -> u64 {
        self.by_piece.iter().map(|tally| tally.droughts[0]).sum()
    }

    /// The longest length that [`droughts_from`](Self::droughts_from) takes.
    pub(crate) const LONGEST_COUNTED: usize = COUNTED_DROUGHTS;

    /// The droughts of this length or more.
    pub(crate) fn droughts_from(&self, piece: Piece, length: usize) -> u64 {
        self.by_piece[piece.index()].tail[length]
    }

    pub(crate) fn drought_sum(&self, piece: Piece) -> u128 {
        let tally = &self.by_piece[piece.index()];
        tally.sum_of_powers(1) + tally.long_droughts.1
    }

    pub(crate) fn drought_squares(&self, piece: Piece) -> u128 {
        let tally = &self.by_piece[piece.index()];
        tally.sum_of_powers(2) + tally.long_droughts.2
    }

    pub(crate) fn longest_drought(&self, piece: Piece) -> u64 {
        let tally = &self.by_piece[piece.index()];
        let counted = tally.droughts.iter().rposition(|&count| count > 0).unwrap_or(0);
        tally.long_droughts.3.max(counted as u64)
    }

    pub(crate) fn longest_run(&self, piece: Piece) -> u64 {
        self.by_piece[piece.index()].longest_run
    }

    /// The places where the last `length` pieces were all snakes.
    pub(crate) fn snakes_in_a_row(&self, length: usize) -> u64 {
        self.snake_runs[length..].iter().sum()
    }
}

impl PieceTally {
    #[cold]
    fn count_long(&mut self, drought: u64) {
        if drought >= NEVER {
            self.firsts += 1;
            return;
        }
        let (count, sum, squares, longest) = self.long_droughts;
        let wide = u128::from(drought);
        self.long_droughts = (count + 1, sum + wide, squares + wide * wide, longest.max(drought));
    }

    fn sum_of_powers(&self, power: u32) -> u128 {
        self.droughts
            .iter()
            .zip(0u128..)
            .map(|(&count, length)| u128::from(count) * length.pow(power))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_carry_over_from_one_buffer_to_the_next() {
        let set = PieceSet::TETROMINOES;
        let pieces = set.read(&format!("ISZZSII{}I", "O".repeat(600))).unwrap();
        let mut tally = Tally::new(set);
        let mut cursor = Cursor { place: 0, free_from: [NEVER; MAX_PIECES], run: 0, snakes: 0 };
        pieces
            .chunks(3)
            .for_each(|chunk| tally.count(chunk, Piece::S.bit() | Piece::Z.bit(), &mut cursor));
        let tally = tally.finished();
        assert_eq!((tally.pieces(), tally.dealt(Piece::I), tally.repeats()), (608, 4, 601));
        assert_eq!(
            (tally.drought_sum(Piece::I), tally.drought_squares(Piece::I)),
            (604, 16 + 360_000)
        );
        assert_eq!((tally.longest_drought(Piece::I), tally.droughts_from(Piece::I, 1)), (600, 2));
        assert_eq!(
            [Piece::I, Piece::O, Piece::T].map(|piece| tally.longest_run(piece)),
            [2, 600, 0]
        );
        assert_eq!((tally.longest_snake_run, tally.snakes_in_a_row(3)), (4, 2));
    }
}
