//! How dealt pieces become noted ones: the choices of a player with hold, and the slips of whoever
//! notes. Each choice has a number and a chance, and the chances can be fitted to a recording.

use crate::piece::Piece;

/// The order that a recording's pieces are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// As the game dealt them.
    Dealt,
    /// As placed by a player with one hold slot.
    Hold,
    /// As dealt, but with each run of one piece noted once.
    LostRepeats,
}

/// A kind of [`Mistake`](crate::Mistake).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MistakeKind {
    /// One piece was noted for another.
    Wrong,
    /// A piece was dealt and not noted.
    Missing,
    /// A piece was noted and never dealt.
    Extra,
}

/// The number of a choice.
pub(super) type Choice = u32;

pub(super) const NO_CHOICE: Choice = 0;
/// Before each noted piece, one may be missing.
pub(super) const NONE_MISSING: Choice = 1;
pub(super) const MISSING: Choice = 2;
/// A wrong piece is any piece, so now and then the right one after all.
pub(super) const RIGHT: Choice = 3;
pub(super) const WRONG: Choice = 4;
pub(super) const EXTRA: Choice = 5;
/// An extra piece that is the last one again.
pub(super) const DOUBLED: Choice = 6;
const MISTAKES: [Choice; 4] = [WRONG, MISSING, EXTRA, DOUBLED];
/// From here on, two for each situation: to place the current piece, and to hold it.
const PLAYER: usize = 7;

/// Before any fitting, the share of pieces at which the player presses hold.
const HOLD_RATE: f64 = 0.25;

#[derive(Clone)]
pub(crate) struct Channel {
    pub(super) notation: Notation,
    /// The most mistakes a piece that a fit may assume.
    most_mistakes: f64,
    /// Whether it must tell which piece was really dealt at a mistake.
    pub(crate) names_mistakes: bool,
    /// By choice.
    pub(super) chances: Vec<f64>,
    kinds: usize,
}

impl Channel {
    /// With `most_mistakes` at 0, the pieces are taken as written.
    pub(crate) fn new(notation: Notation, kinds: usize, most_mistakes: f64) -> Self {
        let situations =
            if notation == Notation::Hold { 4 * kinds * (kinds + 1).pow(2) } else { 0 };
        let chances = [vec![1.0; PLAYER], [1.0 - HOLD_RATE, HOLD_RATE].repeat(situations)].concat();
        let mut channel = Self { notation, most_mistakes, names_mistakes: false, chances, kinds };
        channel.set_mistakes([0.45, 0.15, 0.15, 0.08].map(|share| share * most_mistakes));
        channel
    }

    pub(crate) fn exact(kinds: usize) -> Self {
        Self::new(Notation::Dealt, kinds, 0.0)
    }

    /// Sets the rates of wrong, missing, extra and doubled pieces.
    pub(crate) fn set_mistakes(&mut self, [wrong, missing, extra, doubled]: [f64; 4]) {
        let chances =
            [1.0 - missing, missing, 1.0 - wrong - extra - doubled, wrong, extra, doubled];
        self.chances[NONE_MISSING as usize..PLAYER].copy_from_slice(&chances);
    }

    /// The mistakes that it makes a piece.
    pub(crate) fn mistake_rate(&self) -> f64 {
        self.rate_of(MISTAKES.map(|choice| self.chances[choice as usize]))
    }

    fn rate_of(&self, [wrong, missing, extra, doubled]: [f64; 4]) -> f64 {
        wrong * (1.0 - 1.0 / self.kinds as f64) + missing + extra + doubled
    }

    #[inline]
    pub(super) fn has_mistakes(&self) -> bool {
        self.chances[RIGHT as usize] < 1.0
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.has_mistakes() || self.notation == Notation::Hold
    }

    /// The choice to place `current`, given the piece in hold and the last three placed, latest first.
    /// The next is the choice to hold it.
    #[inline]
    pub(super) fn placing(
        &self,
        current: Piece,
        held: Option<Piece>,
        placed: [Option<Piece>; 3],
    ) -> Choice {
        let index = |piece: Option<Piece>| piece.map_or(self.kinds, Piece::index);
        let pair = current.index() * (self.kinds + 1) + index(held);
        let is_recent =
            |piece: Option<Piece>| usize::from(piece.is_some() && placed.contains(&piece));
        let situation = 4 * (pair * (self.kinds + 1) + index(placed[0]))
            + 2 * is_recent(held)
            + is_recent(Some(current));
        (PLAYER + 2 * situation) as Choice
    }

    /// The M-step of Baum-Welch: chances to match how often each choice was expected to be made.
    /// `prior` is the number of imagined choices that hold each estimate back.
    pub(super) fn fit(&mut self, counts: &[f64], prior: f64) {
        if self.most_mistakes > 0.0 {
            let pieces = counts[NONE_MISSING as usize] + counts[MISSING as usize];
            let rates =
                MISTAKES.map(|choice| (counts[choice as usize] + 0.01 * prior) / (pieces + prior));
            let scale = (self.most_mistakes / self.rate_of(rates)).min(1.0);
            self.set_mistakes(rates.map(|rate| rate * scale));
        }
        if self.notation == Notation::Hold {
            self.fit_player(counts[PLAYER..].as_chunks().0, prior);
        }
    }

    /// Most situations are met seldom, so each leans on those with the same current and held piece,
    /// and on those in which the same choice would repeat a recent piece.
    fn fit_player(&mut self, counts: &[[f64; 2]], prior: f64) {
        let sides = self.kinds + 1;
        // For the situations of one pair, in order.
        let repeats = |pair: usize| {
            let (current, held) = (pair / sides, pair % sides);
            (0..4 * sides).map(move |situation| {
                let is_last = |piece: usize| usize::from(piece == situation / 4);
                4 * (is_last(current) + 2 * is_last(held)) + situation % 4
            })
        };
        let (mut all, mut by_repeat) = ([0.0; 2], [[0.0; 2]; 16]);
        let mut by_pair = vec![[0.0; 2]; self.kinds * sides];
        for (pair, counts) in counts.chunks(4 * sides).enumerate() {
            for (repeats, count) in repeats(pair).zip(counts).filter(|(_, n)| **n != [0.0; 2]) {
                for sum in [&mut all, &mut by_repeat[repeats], &mut by_pair[pair]] {
                    *sum = [sum[0] + count[0], sum[1] + count[1]];
                }
            }
        }
        // The odds of holding, given these counts and the odds without them.
        let odds = |[placed, held]: [f64; 2], prior: f64, usual: f64| {
            let imagined = prior / (1.0 + usual);
            ((held + imagined * usual) / (placed + imagined)).clamp(1e-3, 1e3)
        };
        let usual = odds(all, 1.0, HOLD_RATE / (1.0 - HOLD_RATE));
        let by_repeat = by_repeat.map(|counts| odds(counts, prior / 8.0, usual) / usual);
        let chances = self.chances[PLAYER..].as_chunks_mut().0.chunks_mut(4 * sides);
        for (pair, (chances, counts)) in chances.zip(counts.chunks(4 * sides)).enumerate() {
            let of_pair = odds(by_pair[pair], prior, usual);
            let fit = |count: [f64; 2], repeats: usize| {
                let odds = odds(count, 4.0 * prior, of_pair * by_repeat[repeats]);
                [1.0 / (1.0 + odds), odds / (1.0 + odds)]
            };
            // A large set has over 100,000 situations, and nearly all are never met.
            let unmet: [_; 16] = std::array::from_fn(|repeats| fit([0.0; 2], repeats));
            for ((chances, &count), repeats) in chances.iter_mut().zip(counts).zip(repeats(pair)) {
                *chances = if count == [0.0; 2] { unmet[repeats] } else { fit(count, repeats) };
            }
        }
    }
}
