//! Models that learn from the recording as they go. They are what lets every rule be ruled out.

use super::sequence::{Dataset, Seen, Sequence};
use crate::infer::{LogProduct, log2_mean};
use crate::piece::MAX_PIECES;

const LONGEST_CONTEXT: usize = 3;
/// Waits from here on are alike.
const LONGEST_WAIT: u8 = 21;

/// For each length of context, how often each piece followed each context, and then all together.
pub(super) struct ContextCounts {
    kinds: usize,
    tables: [Vec<f32>; LONGEST_CONTEXT + 1],
    /// The cell of the last context of each length, and how many of them are known.
    contexts: [usize; LONGEST_CONTEXT + 1],
    known: usize,
}

impl ContextCounts {
    /// Each count begins at `prior`.
    pub(super) fn new(kinds: usize, prior: f32) -> Self {
        let row = [vec![prior; kinds], vec![prior * kinds as f32]].concat();
        let tables = std::array::from_fn(|order| row.repeat(kinds.pow(order as u32)));
        Self { kinds, tables, contexts: [0; LONGEST_CONTEXT + 1], known: 0 }
    }

    /// The piece's chance after each length of context, as far as the game has one. It is counted
    /// if `learns`.
    #[inline]
    fn see(&mut self, seen: Seen, learns: bool) -> Option<[f32; LONGEST_CONTEXT + 1]> {
        let Some(piece) = seen.piece().map(|piece| piece.index()) else {
            self.known = 0;
            return None;
        };
        let (mut chances, count) =
            ([0.0; LONGEST_CONTEXT + 1], f32::from(learns && !seen.is_replayed));
        for (order, table) in self.tables.iter_mut().enumerate() {
            if order > self.known {
                chances[order] = chances[order - 1];
                continue;
            }
            let row = &mut table[self.contexts[order] * (self.kinds + 1)..][..=self.kinds];
            chances[order] = row[piece] / row[self.kinds];
            (row[piece], row[self.kinds]) = (row[piece] + count, row[self.kinds] + count);
        }
        for order in (1..=LONGEST_CONTEXT).rev() {
            self.contexts[order] = self.contexts[order - 1] * self.kinds + piece;
        }
        self.known += 1;
        (!seen.is_replayed).then_some(chances)
    }

    /// Visits each piece by its index, with its chances if it counts.
    #[inline]
    pub(super) fn follow(
        &mut self,
        sequence: &Sequence,
        learns: bool,
        mut visit: impl FnMut(usize, Option<[f32; LONGEST_CONTEXT + 1]>),
    ) {
        for game in &sequence.games {
            self.known = 0;
            for (index, &seen) in game.clone().zip(&sequence.seen[game.clone()]) {
                visit(index, self.see(seen, learns));
            }
        }
    }
}

/// At each checkpoint, the log-likelihood under the mixture of Markov models of order 0 to 3. A player
/// with hold leaves habits in all but the first.
pub(super) fn markov_models(data: &Dataset) -> Vec<f64> {
    let orders = if data.recording.has_hold() { 1 } else { LONGEST_CONTEXT + 1 };
    let (mut products, mut curve) = ([LogProduct::ONE; LONGEST_CONTEXT + 1], Vec::new());
    let mut counts = ContextCounts::new(data.sequence.set.count(), 0.75);
    counts.follow(&data.sequence, true, |index, chances| {
        for (product, chance) in products.iter_mut().zip(chances.into_iter().flatten()) {
            product.times(chance.into());
        }
        if index + 1 == data.checkpoints[curve.len()] {
            curve.push(log2_mean(&products.map(LogProduct::log2)[..orders]));
        }
    });
    curve
}

/// For the copies that tell pieces apart by their name, by whether they repeat, by their wait, by
/// the piece before and by their lead: how many observations each one's trust in the rule is worth.
const TRUST: [f64; 5] = [4.0, 1.0, 3.0, 3.0, 3.0];

/// Copies of a rule that learn where it errs, by reweighting the odds that it gives.
pub(super) struct Reweighting {
    kinds: usize,
    cells: [Vec<SeenAndDue>; TRUST.len()],
    /// How much likelier each copy makes the pieces than the rule does.
    gains: [LogProduct; TRUST.len()],
    /// 0 for a piece that has not been seen, and is not yet known to have waited long.
    waits: [u8; MAX_PIECES],
    /// How much more often each piece has come than the rarest.
    leads: [u32; MAX_PIECES],
    known: usize,
    learned: usize,
}

/// The pieces seen, and those that were due. Their ratio tends to the weight that fits best.
#[derive(Clone, Copy)]
struct SeenAndDue {
    seen: f64,
    due: f64,
    weight: f64,
}

impl Reweighting {
    pub(super) fn new(kinds: usize) -> Self {
        let size = (kinds * (kinds + 1)).max(usize::from(LONGEST_WAIT) + 1);
        let cells =
            TRUST.map(|trust| vec![SeenAndDue { seen: trust, due: trust, weight: 1.0 }; size]);
        Self {
            kinds,
            cells,
            gains: [LogProduct::ONE; TRUST.len()],
            waits: [0; MAX_PIECES],
            leads: [0; MAX_PIECES],
            known: 0,
            learned: 0,
        }
    }

    pub(super) fn begin_game(&mut self) {
        (self.waits, self.leads, self.known) = ([0; MAX_PIECES], [0; MAX_PIECES], 0);
    }

    /// Takes in one piece, with the odds that the rule gave beforehand if they are known.
    pub(super) fn see(&mut self, seen: Seen, odds: Option<&[f64]>) {
        let Some(piece) = seen.piece() else { return self.begin_game() };
        if let Some(odds) = odds.filter(|_| !seen.is_replayed) {
            self.learn(&odds[..self.kinds], piece.index());
        }
        self.known += 1;
        let unseen = if self.known >= usize::from(LONGEST_WAIT) { LONGEST_WAIT } else { 0 };
        self.waits =
            self.waits.map(|wait| if wait == 0 { unseen } else { (wait + 1).min(LONGEST_WAIT) });
        self.waits[piece.index()] = 1;
        self.leads[piece.index()] += 1;
        if !self.leads[..self.kinds].contains(&0) {
            self.leads[..self.kinds].iter_mut().for_each(|lead| *lead -= 1);
        }
    }

    fn learn(&mut self, odds: &[f64], dealt: usize) {
        let (kinds, waits) = (self.kinds, self.waits);
        let last = waits[..kinds].iter().position(|&wait| wait == 1).unwrap_or(kinds);
        let [by_piece, by_repeat, by_wait, by_pair, by_lead] = &mut self.cells;
        let gains = [
            learn(by_piece, odds, dealt, |piece| piece),
            learn(by_repeat, odds, dealt, |piece| usize::from(piece == last)),
            learn(by_wait, odds, dealt, |piece| waits[piece].into()),
            learn(by_pair, odds, dealt, |piece| last * kinds + piece),
            learn(by_lead, odds, dealt, |piece| {
                self.leads[piece].min(LONGEST_WAIT.into()) as usize
            }),
        ];
        self.gains.iter_mut().zip(gains).for_each(|(product, gain)| product.times(gain));
        // Dividing is most of the work, and the weights soon change little.
        self.learned += 1;
        if self.learned.is_multiple_of((self.learned / 32 + 1).next_power_of_two()) {
            self.cells.iter_mut().flatten().for_each(|cell| cell.weight = cell.seen / cell.due);
        }
    }

    /// The bits that the mixture of the copies has gained over the rule.
    pub(super) fn gain(&self) -> f64 {
        log2_mean(&self.gains.map(LogProduct::log2))
    }
}

/// Counts the piece that was dealt, and gives how much likelier the weights made it.
#[inline]
fn learn(
    cells: &mut [SeenAndDue],
    odds: &[f64],
    dealt: usize,
    cell: impl Fn(usize) -> usize,
) -> f64 {
    let weighted =
        odds.iter().enumerate().map(|(piece, chance)| chance * cells[cell(piece)].weight);
    let scale = weighted.sum::<f64>().recip();
    odds.iter().enumerate().for_each(|(piece, chance)| cells[cell(piece)].due += chance * scale);
    cells[cell(dealt)].seen += 1.0;
    cells[cell(dealt)].weight * scale
}
