//! How long pieces wait to come again. A rule whose own games are far from a recording in this can
//! be ruled out in microseconds, mistakes and all, where following it would take milliseconds.

use std::ops::Range;

use super::sequence::{Dataset, Sequence};
use crate::dice::{Dice, FairDice};
use crate::piece::{MAX_PIECES, Piece};
use crate::randomizer::Randomizer;

/// The longest wait in each bin but the last. A repeat has waited 1.
const BINS: [usize; 8] = [1, 2, 3, 4, 5, 6, 7, 13];
const LONGEST: usize = 13;
/// Chi-square with 9 degrees of freedom reaches this once in 10^9.
pub(super) const TOO_FAR: f64 = 60.0;
const SAMPLES: [usize; 3] = [256, 1_024, 4_096];
/// The players that are tried only roughly span all habits, so with hold no more pieces count than this.
const MOST_WITH_HOLD: usize = 1_500;
/// Games this long show hardly a trace of how they were entered.
const LONG_GAME: usize = 256;

/// What may have happened to the pieces between dealing and noting, at its worst.
#[derive(Clone, Copy)]
pub(super) enum Noise {
    Wrong,
    Missing,
    Extra,
    /// A player who holds at random.
    Hold,
    /// One who places whichever piece has waited longer.
    Spreading,
    /// One who places whichever came last.
    Clumping,
}

impl Noise {
    pub(super) const MISTAKES: [Self; 3] = [Self::Wrong, Self::Missing, Self::Extra];

    pub(super) const WITH_HOLD: [Self; 4] =
        [Self::Wrong, Self::Hold, Self::Spreading, Self::Clumping];

    /// A mistake comes once in every 14 pieces.
    pub(super) fn applied(self, game: &[Piece], kinds: usize, dice: &mut FairDice) -> Vec<Piece> {
        const SPACING: usize = 14;
        if let Self::Hold | Self::Spreading | Self::Clumping = self {
            let (mut held, mut placed_at) = (None::<Piece>, [0; MAX_PIECES]);
            let place = |(now, &piece): (usize, &Piece)| {
                let holds = held.is_none_or(|held| match self {
                    Self::Hold => dice.roll(2) == 0,
                    Self::Spreading => placed_at[held.index()] < placed_at[piece.index()],
                    _ => placed_at[held.index()] > placed_at[piece.index()],
                });
                let placed = if holds { held.replace(piece)? } else { piece };
                placed_at[placed.index()] = now;
                Some(placed)
            };
            return game.iter().enumerate().filter_map(place).collect();
        }
        let mut noted = Vec::with_capacity(game.len() + game.len() / SPACING + 1);
        for stretch in game.chunks(SPACING) {
            let (at, any) = (noted.len() + dice.roll(SPACING), Piece::new(dice.roll(kinds)));
            noted.extend(stretch);
            match self {
                _ if at >= noted.len() => {}
                Self::Wrong => noted[at] = any,
                Self::Missing => _ = noted.remove(at),
                _ => noted.insert(at, any),
            }
        }
        noted
    }
}

#[derive(Clone, Default)]
pub(super) struct Waits {
    /// By wait. The last entry is for all longer ones.
    counts: [usize; LONGEST + 2],
    /// The pieces, by how many were known just before them, which is the longest wait they can show.
    known: [usize; LONGEST + 1],
    pub(super) by_piece: [usize; MAX_PIECES],
}

impl Waits {
    pub(super) fn of(sequence: &Sequence) -> Self {
        let mut waits = Self::default();
        for stretch in sequence.each_game().flat_map(|game| game.split(|s| s.fresh().is_none())) {
            waits.add(stretch.iter().filter_map(|seen| seen.piece()));
        }
        waits
    }

    fn add(&mut self, pieces: impl Iterator<Item = Piece>) {
        let mut last = [0; MAX_PIECES];
        for (known, piece) in pieces.enumerate() {
            let now = known + LONGEST + 1;
            let wait = (now - std::mem::replace(&mut last[piece.index()], now)).min(LONGEST + 1);
            self.counts[wait] += usize::from(wait <= BINS[6] || known >= LONGEST);
            self.known[known.min(LONGEST)] += 1;
            self.by_piece[piece.index()] += 1;
        }
    }

    /// The pieces in a bin, and those that could have been.
    pub(super) fn bin(&self, bin: usize) -> (f64, f64) {
        let shortest = bin.checked_sub(1).map_or(0, |before| BINS[before]) + 1;
        let longest = BINS.get(bin).copied().unwrap_or(LONGEST + 1);
        let sum = |counts: &[usize]| counts.iter().sum::<usize>() as f64;
        (sum(&self.counts[shortest..=longest]), sum(&self.known[longest.min(LONGEST)..]))
    }

    pub(super) const REPEATS: Range<usize> = 0..1;
    pub(super) const WITHIN_FOUR: Range<usize> = 0..4;
    pub(super) const LONG_DROUGHTS: Range<usize> = BINS.len()..BINS.len() + 1;

    /// Chi-square, for how far these waits lie outside the range of the samples'.
    fn distance(&self, samples: &[Self], most_trials: f64) -> f64 {
        let term = |bin: usize| {
            // Square roots give counts a spread of about a half, whatever their size.
            let deviations = |sample: &Self| {
                let ((count, trials), (own, own_trials)) = (sample.bin(bin), self.bin(bin));
                let difference = (own / own_trials).sqrt() - (count / trials).sqrt();
                let deviations =
                    2.0 * difference / (1.0 / trials + 1.0 / own_trials.min(most_trials)).sqrt();
                if deviations.is_nan() { 0.0 } else { deviations }
            };
            let (least, most) = samples
                .iter()
                .map(deviations)
                .fold((f64::MAX, f64::MIN), |(l, m), d| (l.min(d), m.max(d)));
            least.max(-most).max(0.0).powi(2)
        };
        (0..=BINS.len()).map(term).sum()
    }
}

/// A recording's waits, and the shape of its games.
pub(super) struct Screen {
    pub(super) waits: Waits,
    pieces: usize,
    /// The length of the game that the middle piece is in.
    game_length: usize,
    from_start: bool,
}

impl Screen {
    pub(super) fn new(data: &Dataset) -> Self {
        let most = if data.recording.has_hold() { MOST_WITH_HOLD } else { usize::MAX };
        let (sequence, pieces) = (&data.sequence, data.fresh_count().min(most));
        let mut lengths: Vec<usize> = sequence.games.iter().map(|game| game.len()).collect();
        lengths.sort_unstable();
        let mut shorter = 0;
        let middle = lengths.into_iter().find(|length| {
            shorter += length;
            2 * shorter >= sequence.seen.len()
        });
        let (game_length, from_start) = (middle.unwrap_or(1), data.recording.is_from_start());
        Self { waits: Waits::of(sequence), pieces, game_length, from_start }
    }

    /// The waits in about `size` pieces of the rule's own games: for each way to enter them, as dealt
    /// and then with each noise.
    pub(super) fn samples(&self, rule: &Randomizer, noises: &[Noise], size: usize) -> Vec<Waits> {
        let (length, dice) = (self.game_length.min(size), &mut FairDice::new(size as u64));
        let entries = [self.from_start || length < LONG_GAME, !self.from_start];
        let (mut samples, size) =
            (Vec::new(), if entries == [true; 2] && !noises.is_empty() { size / 2 } else { size });
        for (entry, _) in entries.into_iter().enumerate().filter(|&(_, is_tried)| is_tried) {
            let (first, mut stream) = (samples.len(), rule.rule().stream(0));
            samples.resize(first + 1 + noises.len(), Waits::default());
            stream.take_pieces(entry * 48);
            for seed in 0..size.div_ceil(length) {
                if entry == 0 {
                    stream = rule.rule().stream(seed as u64);
                }
                let game = stream.take_pieces(length);
                for (waits, noise) in samples[first + 1..].iter_mut().zip(noises) {
                    waits.add(noise.applied(&game, rule.pieces().count(), dice).into_iter());
                }
                samples[first].add(game.into_iter());
            }
        }
        samples
    }

    /// How far the recording is from the rule, with no noise or any of these. The sample grows only
    /// while that might yet be too far.
    pub(super) fn distance(&self, rule: &Randomizer, noises: &[Noise]) -> f64 {
        let mut distance = 0.0;
        for size in SAMPLES.into_iter().take_while(|&size| size <= 5 * self.pieces) {
            distance = self.waits.distance(&self.samples(rule, noises, size), self.pieces as f64);
            let noise = 1.0 + self.pieces as f64 / size as f64;
            if distance > TOO_FAR {
                return distance * noise;
            } else if (distance + 5.0) * noise.min(4_096.0 / size as f64) < TOO_FAR {
                break;
            }
        }
        distance
    }
}
