//! Copies of a rule that learn where it errs, by reweighting what it foresees.

use super::surprise::{LONG_DROUGHT, OLDEST, RECENT, Surprise, Trait};
use crate::evidence::bits::{Product, log2_mean};
use crate::evidence::tape::Seen;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// The age of a piece that has not been seen yet, and is not yet known to be old.
const UNKNOWN_AGE: usize = OLDEST + 1;

/// What a copy tells the possible next pieces apart by.
#[derive(Clone, Copy)]
enum Feature {
    Piece,
    Repeat,
    /// How many pieces have come since this one did.
    Age,
    /// The piece together with the one before.
    Pair,
}

/// Each copy, and how many observations its trust in the rule is worth.
const COPIES: [(Feature, f64); 6] = [
    (Feature::Piece, 4.0),
    (Feature::Repeat, 1.0),
    (Feature::Age, 2.0),
    (Feature::Age, 30.0),
    (Feature::Pair, 1.0),
    (Feature::Pair, 12.0),
];

#[derive(Clone, Copy)]
struct Cell {
    seen: f64,
    due: f64,
}

struct Tilt {
    feature: Feature,
    cells: Vec<Cell>,
    likelihood: Product,
}

pub(in crate::evidence) struct Tilts {
    kinds: usize,
    copies: [Tilt; COPIES.len()],
    /// For each piece, the pieces since it came, if it has.
    ages: [Option<usize>; MAX_PIECES],
    /// The pieces since the game began, or since one went unseen.
    known: usize,
    by_age: [Cell; UNKNOWN_AGE + 1],
    by_piece: [Cell; MAX_PIECES],
}

impl Tilts {
    pub(in crate::evidence) fn new(set: PieceSet) -> Self {
        let kinds = set.count();
        let copies = COPIES.map(|(feature, trust)| {
            let cells = vec![Cell { seen: trust, due: trust }; (kinds * (kinds + 1)).max(32)];
            Tilt { feature, cells, likelihood: Product::ONE }
        });
        const NONE: Cell = Cell { seen: 0.0, due: 0.0 };
        let (by_age, by_piece) = ([NONE; UNKNOWN_AGE + 1], [NONE; MAX_PIECES]);
        Self { kinds, copies, ages: [None; MAX_PIECES], known: 0, by_age, by_piece }
    }

    pub(in crate::evidence) fn begin_game(&mut self) {
        (self.ages, self.known) = ([None; MAX_PIECES], 0);
    }

    /// Takes in one piece, and the weight that the rule gave to each beforehand.
    pub(in crate::evidence) fn take(
        &mut self,
        foreseen: impl Iterator<Item = f64>,
        mistake_rate: f64,
        seen: Seen,
    ) {
        let Some(piece) = seen.piece() else { return self.begin_game() };
        if !seen.is_replayed {
            let mut chances = [0.0; MAX_PIECES];
            let chances = &mut chances[..self.kinds];
            chances.iter_mut().zip(foreseen).for_each(|(chance, weight)| *chance = weight);
            let scale = (1.0 - 2.0 * mistake_rate) / chances.iter().sum::<f64>();
            let misread = 2.0 * mistake_rate / self.kinds as f64;
            chances.iter_mut().for_each(|chance| *chance = *chance * scale + misread);
            self.learn(chances, piece.index());
        }
        self.ages[..self.kinds].iter_mut().flatten().for_each(|age| *age += 1);
        self.ages[piece.index()] = Some(0);
        self.known += 1;
    }

    fn learn(&mut self, chances: &[f64], dealt: usize) {
        let kinds = self.kinds;
        let unseen = if self.known >= OLDEST { OLDEST } else { UNKNOWN_AGE };
        let age = |index: usize| self.ages[index].map_or(unseen, |age| age.min(OLDEST));
        let last = (0..kinds).find(|&index| age(index) == 0).unwrap_or(kinds);
        for copy in &mut self.copies {
            let cell = |index: usize| match copy.feature {
                Feature::Piece => index,
                Feature::Repeat => usize::from(index == last),
                Feature::Age => age(index),
                Feature::Pair => last * kinds + index,
            };
            let tilted = |index: usize| {
                let Cell { seen, due } = copy.cells[cell(index)];
                chances[index] * seen / due
            };
            let scale = (0..kinds).map(tilted).sum::<f64>().recip();
            copy.likelihood.times(tilted(dealt) * scale);
            // With these counts, seen / due tends to the weight that fits best.
            (0..kinds).for_each(|index| copy.cells[cell(index)].due += chances[index] * scale);
            copy.cells[cell(dealt)].seen += 1.0;
        }
        for (index, chance) in chances.iter().enumerate() {
            self.by_age[age(index)].due += chance;
            self.by_piece[index].due += chance;
        }
        self.by_age[age(dealt)].seen += 1.0;
        self.by_piece[dealt].seen += 1.0;
    }

    /// The recording's base-2 log-likelihood under the mixture of the copies.
    pub(in crate::evidence) fn likelihood(&self) -> f64 {
        log2_mean(&self.copies.each_ref().map(|copy| copy.likelihood.log2()))
    }

    /// The count that the rule foresaw worst, if it is off by three standard deviations.
    pub(in crate::evidence) fn surprise(&self) -> Option<Surprise> {
        let sum = |of: Trait, cells: &[Cell]| Surprise {
            of,
            seen: cells.iter().map(|cell| cell.seen).sum(),
            due: cells.iter().map(|cell| cell.due).sum(),
        };
        let by_age = [
            sum(Trait::Repeats, &self.by_age[..1]),
            sum(Trait::QuickReturns, &self.by_age[..RECENT]),
            sum(Trait::LongDroughts, &self.by_age[LONG_DROUGHT..=OLDEST]),
        ];
        let shares =
            (0..self.kinds).map(|i| sum(Trait::Share(Piece::new(i)), &self.by_piece[i..=i]));
        let counts = by_age.into_iter().chain(shares).filter(Surprise::is_far_off);
        counts.max_by(|a, b| a.deviations().total_cmp(&b.deviations()))
    }
}
