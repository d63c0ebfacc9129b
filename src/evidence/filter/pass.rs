//! One rule's run over a recording: what is asked, and what comes of it.

use super::notation::Notation;
use crate::evidence::bits::{NEVER, largest, log2_mean};
use crate::evidence::rivals::Tilts;
use crate::evidence::tape::{Position, Tape, fresh_count};

/// The chance of each kind of mistake, at each piece.
pub(crate) const MISTAKE_RATE: f64 = 1e-3;
/// Passes are compared once in this many pieces.
const STRIDE: usize = 8;

/// How a recording is taken.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) notation: Notation,
    /// 0 takes it as written.
    pub(crate) mistake_rate: f64,
    /// Whether the pass may stop once it is hopelessly behind.
    pub(crate) may_give_up: bool,
}

impl Reading {
    pub(crate) fn as_written(notation: Notation) -> Self {
        Self { notation, mistake_rate: 0.0, may_give_up: false }
    }

    pub(crate) fn with_mistakes(notation: Notation, mistake_rate: f64) -> Self {
        Self { notation, mistake_rate, may_give_up: true }
    }
}

/// The best likelihood that any pass has had, all along a recording.
#[derive(Default)]
pub(crate) struct Pace {
    best: Vec<f64>,
    /// A pass this many bits behind is hopeless.
    margin: f64,
}

impl Pace {
    pub(crate) fn with_margin(margin: f64) -> Self {
        Self { best: Vec::new(), margin }
    }

    /// Takes in the marks of a pass, which has no further use for them.
    pub(crate) fn keep_up_with(&mut self, pass: &mut Pass) {
        self.best.resize(self.best.len().max(pass.marks.len()), NEVER);
        let marks = std::mem::take(&mut pass.marks);
        self.best.iter_mut().zip(marks).for_each(|(best, mark)| *best = best.max(mark));
    }

    /// How many pieces `pass` followed, and how many bits behind it was by then.
    pub(crate) fn lead_over(&self, pass: &Pass) -> Option<(usize, f64)> {
        let (last, (best, mark)) = self.best.iter().zip(&pass.marks).enumerate().next_back()?;
        Some(((last + 1) * STRIDE, best - mark))
    }
}

/// What a pass found. Likelihoods are base-2 logarithms, and minus infinity unless it finished.
pub(crate) struct Pass {
    /// Under the likeliest way of entering the games: what the rule is defended by.
    pub(crate) likeliest: f64,
    /// Averaged over the ways. Only this is a distribution, so only this may accuse another rule.
    pub(crate) average: f64,
    /// The piece that no state which was followed could deal.
    pub(crate) dead_at: Option<Position>,
    /// Whether every state was followed, so that nothing was sampled or dropped.
    pub(crate) is_exact: bool,
    /// The bits by which sampling may have left `likeliest` too low.
    pub(crate) doubt: f64,
    /// Copies of the rule that learned from its errors on the way.
    pub(in crate::evidence) tilts: Option<Tilts>,
    marks: Vec<f64>,
}

impl Pass {
    pub(in crate::evidence) fn new(is_exact: bool) -> Self {
        let (likeliest, average, marks) = (NEVER, NEVER, Vec::new());
        Self { likeliest, average, dead_at: None, is_exact, doubt: 0.0, tilts: None, marks }
    }

    /// The first piece that the rule provably cannot deal.
    pub(crate) fn impossible_at(&self) -> Option<Position> {
        self.dead_at.filter(|_| self.is_exact)
    }

    /// Notes the likelihood after the piece at `index`, if a mark is due, and tells whether the
    /// pass is then hopelessly behind even with `grace` bits more.
    #[inline]
    pub(super) fn falls_behind(
        &mut self,
        index: usize,
        likelihood: impl FnOnce() -> f64,
        grace: f64,
        pace: &Pace,
    ) -> bool {
        if !(index + 1).is_multiple_of(STRIDE) {
            return false;
        }
        let likelihood = likelihood();
        self.marks.push(likelihood);
        pace.best.get(index / STRIDE).is_some_and(|best| likelihood + grace < best - pace.margin)
    }

    pub(in crate::evidence) fn ended_at(self, position: Position) -> Self {
        Self { dead_at: Some(position), ..self }
    }

    pub(super) fn given_up(self) -> Self {
        Self { is_exact: false, ..self }
    }

    /// Extrapolates the likelihood up to the piece at `index` to the whole tape. Such an estimate may
    /// defend a rule, but never accuses another.
    pub(super) fn extrapolated(self, so_far: f64, tape: &Tape, index: usize) -> Self {
        let followed = fresh_count(&tape.seen[..=index]).max(1);
        let likeliest = so_far * fresh_count(&tape.seen) as f64 / followed as f64;
        Self { likeliest, ..self.given_up() }
    }

    pub(super) fn finished(self, by_entry: &[f64], tilts: Option<Tilts>) -> Self {
        let likeliest = largest(by_entry.iter().copied());
        Self { likeliest, average: log2_mean(by_entry), tilts, ..self }
    }
}
