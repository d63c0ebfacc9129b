//! The plainest way to each answer: the whole unreduced chain in floats, and every sequence.

use std::collections::BTreeSet;

use crate::erased::{Classes, Row};
use crate::piece::Piece;
use crate::randomizer::Randomizer;

pub(super) struct BruteForce {
    pub(super) start: Vec<f64>,
    /// For each state: the piece, the next state and the chance.
    rows: Vec<Vec<(Piece, usize, f64)>>,
    piece_count: usize,
}

impl BruteForce {
    /// `None` if the rule has more than `most_states`.
    pub(super) fn new(randomizer: &Randomizer, most_states: usize) -> Option<Self> {
        let (mut space, distinct) =
            (randomizer.rule().space(), Classes::distinct(randomizer.pieces()));
        let starts = space.starts(&distinct).ok()?;
        let mut rows = Vec::new();
        let highest = |row: &Row| row.moves.iter().map(|step| step.to as usize).max().unwrap();
        let mut last_state = highest(&starts);
        while rows.len() <= last_state {
            let row = space
                .moves(rows.len() as u32, &distinct)
                .ok()
                .filter(|_| rows.len() < most_states)?;
            last_state = last_state.max(highest(&row));
            rows.push(
                row.moves
                    .iter()
                    .map(|step| (step.piece, step.to as usize, row.chance(step)))
                    .collect(),
            );
        }
        let mut start = vec![0.0; rows.len()];
        starts.moves.iter().for_each(|step| start[step.to as usize] = starts.chance(step));
        Some(Self { start, rows, piece_count: randomizer.pieces().count() })
    }

    /// The part of `mass` that deals one of `mask` next, once it has.
    pub(super) fn step(&self, mass: &[f64], mask: u32) -> Vec<f64> {
        let mut next = vec![0.0; mass.len()];
        for (row, share) in self.rows.iter().zip(mass).filter(|&(_, &share)| share > 0.0) {
            for &(_, to, chance) in row.iter().filter(|step| step.0.bit() & mask != 0) {
                next[to] += share * chance;
            }
        }
        next
    }

    /// A chain that stands still half the time has the same long run, and no period.
    pub(super) fn long_run(&self) -> Vec<f64> {
        let mut mass = self.start.clone();
        loop {
            let next = self.step(&mass, u32::MAX);
            if mass.iter().zip(&next).map(|(old, new)| (old - new).abs()).sum::<f64>() < 1e-14 {
                // What is left in opening states would otherwise make impossible pieces look possible.
                return next
                    .into_iter()
                    .map(|share| if share < 1e-12 { 0.0 } else { share })
                    .collect();
            }
            mass.iter_mut().zip(next).for_each(|(old, new)| *old = (*old + new) / 2.0);
        }
    }

    /// The chance that the next `length` pieces, put after `so_far`, are a sequence that counts.
    pub(super) fn chance(
        &self,
        mass: &[f64],
        so_far: &[Piece],
        length: usize,
        counts: &dyn Fn(&[Piece]) -> bool,
    ) -> f64 {
        let total = mass.iter().sum();
        if length == 0 || total == 0.0 {
            return if length == 0 && counts(so_far) { total } else { 0.0 };
        }
        let longer = |piece: Piece| {
            self.chance(
                &self.step(mass, piece.bit()),
                &[so_far, &[piece]].concat(),
                length - 1,
                counts,
            )
        };
        (0..self.piece_count).map(Piece::new).map(longer).sum()
    }

    /// The most pieces of `mask` that can follow a piece of `opener`, anywhere in a game.
    pub(super) fn longest(&self, opener: u32, mask: u32) -> Option<u64> {
        let after = |states: &BTreeSet<usize>, mask: u32| -> BTreeSet<usize> {
            let steps = states.iter().flat_map(|&state| &self.rows[state]);
            steps.filter(|step| step.0.bit() & mask != 0).map(|step| step.1).collect()
        };
        let mut states = after(&(0..self.rows.len()).collect(), opener);
        // A path with more moves than there are states has gone round a cycle.
        (0..=self.rows.len() as u64).find(|_| {
            states = after(&states, mask);
            states.is_empty()
        })
    }
}

/// Sets of pieces, each with how often it may repeat. Any of the lists may match.
#[derive(Clone, Debug)]
pub(super) struct SimplePattern(pub(super) Vec<Vec<(u32, usize, usize)>>);

impl SimplePattern {
    pub(super) fn begins(&self, pieces: &[Piece]) -> bool {
        fn fits(items: &[(u32, usize, usize)], pieces: &[Piece]) -> bool {
            let Some((&(mask, least, most), rest)) = items.split_first() else { return true };
            let available = pieces.iter().take_while(|piece| piece.bit() & mask != 0).count();
            (least..=most.min(available)).any(|taken| fits(rest, &pieces[taken..]))
        }
        self.0.iter().any(|items| fits(items, pieces))
    }

    pub(super) fn longest(&self) -> usize {
        self.0.iter().map(|items| items.iter().map(|item| item.2).sum()).max().unwrap()
    }

    pub(super) fn text(&self, randomizer: &Randomizer) -> String {
        let set = randomizer.pieces();
        let item = |&(mask, least, most): &(u32, usize, usize)| {
            let names: Vec<Piece> = set.iter().filter(|piece| piece.bit() & mask != 0).collect();
            format!("[{}]{{{least},{most}}}", set.write(&names))
        };
        self.0
            .iter()
            .map(|items| items.iter().map(item).collect::<String>())
            .collect::<Vec<_>>()
            .join("|")
    }
}
