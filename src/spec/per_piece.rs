//! A number for each piece, written `I:12/SZ:8/9`. A number on its own is for all the others.

use dashu_base::Gcd;

use super::keys::Setting;
use super::spelling::{members, slashed, spelled};
use crate::error::Result;
use crate::piece::{Piece, PieceSet};
use crate::text::{grouped, listed};

/// The largest weight. Many thousands of them still add up within a `u64`.
pub(super) const MAX_WEIGHT: u64 = 1_000_000_000_000;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct PerPiece {
    pieces: PieceSet,
    numbers: Vec<u64>,
}

impl PerPiece {
    pub(super) fn all(pieces: PieceSet, number: u64) -> Self {
        Self { pieces, numbers: vec![number; pieces.count()] }
    }

    /// Pieces that the value does not name get `unnamed`.
    pub(super) fn read(entry: &Setting, pieces: PieceSet, most: u64, unnamed: u64) -> Result<Self> {
        let (mut named, mut others) = (vec![None; pieces.count()], None);
        for part in entry.value.split('/') {
            let Some((names, number)) = part.split_once(':') else {
                let is_number = part.trim().parse::<u64>().is_ok();
                if !is_number || others.replace(entry.number_in(part, &(0..=most))?).is_some() {
                    let form =
                        "pieces with their number and then one for the rest, as in I:3/SZ:1/2";
                    return Err(entry.refuse(&entry.value, form));
                }
                continue;
            };
            let number = entry.number_in(number, &(0..=most))?;
            let names = entry.pieces_in(names, pieces)?;
            if names.is_empty() {
                return Err(entry.refuse(part, "pieces before a colon, as in SZ:1"));
            }
            for piece in names {
                if named[piece.index()].replace(number).is_some() {
                    let name = pieces.name(piece);
                    return Err(entry.error(format!("{name} is given two numbers; keep one")));
                }
            }
        }
        let numbers = named.iter().map(|number| number.or(others).unwrap_or(unnamed)).collect();
        Ok(Self { pieces, numbers })
    }

    /// Weights in lowest terms, not all 0. Pieces alone, as in `SZ`, are equally likely.
    pub(super) fn weights(entry: &Setting, pieces: PieceSet) -> Result<Self> {
        let is_list = !entry.value.contains([':', '/']) && entry.value.parse::<u64>().is_err();
        let mut weights = Self::all(pieces, 0);
        if is_list {
            for piece in entry.pieces_in(&entry.value, pieces)? {
                weights.numbers[piece.index()] = 1;
            }
        } else {
            weights = Self::read(entry, pieces, MAX_WEIGHT, 0)?;
        }
        weights.only(pieces.mask()).ok_or_else(|| entry.error("give some piece a weight above 0"))
    }

    /// The weights of the pieces in `mask` alone, in lowest terms. `None` if they are all 0.
    pub(super) fn only(&self, mask: u32) -> Option<Self> {
        let mut kept = Self::all(self.pieces, 0);
        for piece in members(self.pieces, mask) {
            kept.numbers[piece.index()] = self.of(piece);
        }
        reduce(&mut kept.numbers).then_some(kept)
    }

    pub(super) fn of(&self, piece: Piece) -> u64 {
        self.numbers[piece.index()]
    }

    /// The number, if every piece has the same.
    pub(super) fn common(&self) -> Option<u64> {
        self.numbers.iter().all(|&number| number == self.numbers[0]).then_some(self.numbers[0])
    }

    /// The pieces that share each number, and apart from them the number that most pieces have.
    fn groups(&self) -> (Vec<(Vec<Piece>, u64)>, u64) {
        let mut groups: Vec<(Vec<Piece>, u64)> = Vec::new();
        for piece in self.pieces.iter() {
            match groups.iter_mut().find(|(_, number)| *number == self.of(piece)) {
                Some((pieces, _)) => pieces.push(piece),
                None => groups.push((vec![piece], self.of(piece))),
            }
        }
        let commonest = (0..groups.len()).max_by_key(|&group| groups[group].0.len()).unwrap_or(0);
        let others = groups.remove(commonest).1;
        (groups, others)
    }

    pub(super) fn text(&self) -> String {
        let (groups, others) = self.groups();
        let part = |(pieces, number)| format!("{}:{number}", spelled(self.pieces, pieces));
        slashed(groups.into_iter().map(part).chain([others.to_string()]))
    }

    /// "12 for I, 8 for S and Z, 9 for each other piece".
    pub(super) fn words(&self) -> String {
        let (groups, others) = self.groups();
        let mut words = String::new();
        for (pieces, number) in &groups {
            let names = listed(pieces.iter().map(|&piece| self.pieces.name(piece)), "and");
            words += &format!("{} for {names}, ", grouped(number));
        }
        let other = if groups.is_empty() { "" } else { "other " };
        format!("{words}{} for each {other}piece", grouped(others))
    }
}

/// Puts weights in lowest terms, so that equal odds deal equal pieces. Tells whether any is above 0.
pub(super) fn reduce(weights: &mut [u64]) -> bool {
    let positive = weights.iter().copied().filter(|&weight| weight > 0);
    let Some(divisor) = positive.reduce(|divisor, weight| divisor.gcd(weight)) else {
        return false;
    };
    weights.iter_mut().for_each(|weight| *weight /= divisor);
    true
}
