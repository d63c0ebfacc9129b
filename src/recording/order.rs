//! Pieces written as numbers. Programs disagree about them, so the user must give the order.

use crate::error::{Error, Result};
use crate::piece::{MAX_PIECES, Piece, PieceSet};
use crate::text::quoted;

pub(super) const ORDER_NEEDED: &str = "\
programs number the pieces differently, so say which is which with --order:
  --order TJZOSLI   NES Tetris, NESTrisChamps, StackRabbit, BetaTetris
  --order LJIOZST   Game Boy
  --order ZLOSIJT   TETR.IO
  --order IOTSZJL   Tetris-Gymnasium
  --order IJLOSTZ   faststack (from 0), PyPI's tetris (from 1)
  --order YRB       Dr. Mario, two colours a pill";

/// Games whose memory holds other numbers than 0 to 6: the order, the numbers, and their name.
const NATIVE: [(&str, [u8; 7], &str); 2] = [
    ("TJZOSLI", [2, 7, 8, 10, 11, 14, 18], "the NES's orientation ids"),
    ("LJIOZST", [0, 4, 8, 12, 16, 20, 24], "the Game Boy's multiples of 4"),
];

pub(super) struct Order {
    /// The piece of each number. A number that the user wrote `_` for has none.
    pieces: Vec<Option<Piece>>,
    written: String,
}

impl Order {
    pub(super) fn new(written: &str, set: PieceSet) -> Result<Self> {
        let wrong = |why: &str| Error::new(format!("--order {}: {why}", quoted(written)));
        let mut pieces = Vec::new();
        for (index, part) in written.split('_').enumerate() {
            pieces.extend((index > 0).then_some(None));
            pieces.extend(set.read(part).map_err(|e| wrong(&e.to_string()))?.into_iter().map(Some));
        }
        let is_once = |piece| pieces.iter().filter(|&&named| named == Some(piece)).count() == 1;
        if pieces.len() > MAX_PIECES || !set.iter().all(is_once) {
            return Err(wrong(&format!("name each of {set} once, the piece numbered 0 first")));
        }
        let written = pieces.iter().map(|piece| piece.map_or("_", |p| set.name(p))).collect();
        Ok(Self { pieces, written })
    }

    fn native(&self) -> Option<&'static (&'static str, [u8; 7], &'static str)> {
        NATIVE.iter().find(|(order, ..)| *order == self.written)
    }

    /// Whether these digits are one number, and not several pieces run together.
    pub(super) fn is_one_number(&self, digits: &str) -> bool {
        let is_native = |number| self.native().is_some_and(|(_, ids, _)| ids.contains(&number));
        self.pieces.len() > 9 + usize::from(self.pieces[0].is_none())
            || (digits.len() == 2
                && !digits.starts_with('0')
                && digits.parse().is_ok_and(is_native))
    }

    /// The piece of each number, and a note on the choice. `seen` has each number's first line.
    pub(super) fn resolve(
        &self,
        seen: &[Option<u32>; MAX_PIECES],
    ) -> Result<(Vec<Option<Piece>>, Option<String>)> {
        let misfit = |table: &[Option<Piece>]| {
            let is_unnamed = |number: usize| table.get(number).copied().flatten().is_none();
            (0..MAX_PIECES).rev().find(|&number| seen[number].is_some() && is_unnamed(number))
        };
        let Some(number) = misfit(&self.pieces) else {
            let doubt = (seen[0].is_none() && self.pieces[0].is_some()).then(|| {
                let order = &self.written;
                format!("counted the numbers from 0; if they count from 1, use --order _{order}")
            });
            return Ok((self.pieces.clone(), doubt));
        };
        let from_one = [&[None], &self.pieces[..]].concat();
        if self.pieces[0].is_some() && misfit(&from_one).is_none() {
            let note = format!("counted the numbers from 1, as there is a {number} and no 0");
            return Ok((from_one, Some(note)));
        }
        if let Some((_, ids, name)) = self.native() {
            let mut table = vec![None; MAX_PIECES];
            ids.iter().zip(&self.pieces).for_each(|(&id, &piece)| table[usize::from(id)] = piece);
            if misfit(&table).is_none() {
                return Ok((table, Some(format!("read the numbers as {name}"))));
            }
        }
        Err(Error::new(format!(
            "line {}: --order {} numbers the pieces up to {}, and has none for {number}; correct \
             it, or write ? for a piece that is not known",
            seen[number].unwrap_or_default(),
            self.written,
            self.pieces.len() - 1,
        )))
    }
}
