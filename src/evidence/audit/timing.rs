//! Whether pieces and their times lock onto the NES's generator.
//!
//! The generator steps once a frame and once more at each reroll, so the times say how far it
//! moved between picks. The forward algorithm follows all its positions at once.

use serde::Serialize;

use crate::error::Result;
use crate::game::nintendo::{PERIOD, POWER_ON, Register};
use crate::infer::{largest, log2_mean, log2_sum};
use crate::piece::Piece;
use crate::progress::Progress;
use crate::recording::{NES_FRAME_RATE, Recording};
use crate::rule::nes::pick;

const POSITIONS: usize = PERIOD as usize;
/// The chance that a pick came 2 frames before its noted time, 1 before, and so on to 2 after.
const JITTER: [f32; 5] = [0.1, 0.25, 0.3, 0.25, 0.1];
/// The chance, each way, that the capture's clock has drifted by a frame since the last piece.
const DRIFT: f32 = 0.08;
/// The chance that a time or a piece is simply wrong, and that the position is then lost.
const SLIP: f32 = 0.02;
const LOST: f32 = 0.002;
/// Each stretch locks afresh, so that a missed piece spoils only one.
const STRETCH: usize = 300;
const SHORTEST_STRETCH: usize = 10;
/// More pieces than this add time, and nothing to the verdict.
const MOST_STRETCHES: usize = 8;
/// Phases of the pick counter that are this many bits less likely than the best are not followed.
const PHASE_MARGIN: f64 = 5.0;

/// How well a recording's times fit the generator of NES Tetris.
///
/// A fit shows that the real generator dealt those pieces at those times. It does not show that a
/// person played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TimingLock {
    /// How much better the generator foresees the pieces than `nes` with fair dice. Numeric.
    pub bits: f64,
    /// Whether luck would gain so many bits less often than alpha.
    pub fits: bool,
    /// How many pieces were followed.
    pub pieces: usize,
}

/// A pick: what it gave, what the one before gave, and at which frame.
#[derive(Clone, Copy)]
struct TimedPick {
    piece: Piece,
    previous: Piece,
    frame: f64,
}

pub(super) fn lock(
    recording: &Recording,
    alpha: f64,
    progress: &Progress,
) -> Result<Option<TimingLock>> {
    let mut timed: Vec<Vec<(Piece, f64)>> = Vec::new();
    for game in recording.games() {
        let pieces = game.pieces().iter().zip(game.times().unwrap_or_default());
        let pieces: Vec<_> =
            pieces.map(|(piece, time)| Some(((*piece)?, time * NES_FRAME_RATE))).collect();
        let stretches = pieces.split(Option::is_none).flat_map(|known| known.chunks(STRETCH));
        let stretches = stretches.filter(|stretch| stretch.len() >= SHORTEST_STRETCH);
        let room = MOST_STRETCHES - timed.len();
        timed.extend(
            stretches.take(room).map(|stretch| stretch.iter().flatten().copied().collect()),
        );
    }
    if timed.is_empty() {
        return Ok(None);
    }
    let mut register = Register(POWER_ON);
    let randoms: Vec<u8> = (0..POSITIONS + JITTER.len())
        .map(|_| {
            register.advance(1);
            register.high_byte() % 16
        })
        .collect();
    // A piece is picked when the one before it appears, but some logs give the picks' own times.
    let mut by_convention = [0.0; 2];
    progress.begin(2 * timed.len() as u64);
    for (own_time, bits) in by_convention.iter_mut().enumerate() {
        for stretch in &timed {
            let picks = stretch.windows(2).map(|pair| TimedPick {
                piece: pair[1].0,
                previous: pair[0].0,
                frame: pair[own_time].1,
            });
            *bits += gain(&Vec::from_iter(picks), &randoms);
            progress.advance(1)?;
        }
    }
    let bits = log2_mean(&by_convention);
    Ok(Some(TimingLock {
        bits,
        fits: bits >= -alpha.log2(),
        pieces: timed.iter().map(Vec::len).sum(),
    }))
}

/// For each value of the generator's four bits, whether it gives the pick directly or by a reroll.
fn outcomes(at: TimedPick, counter: usize) -> [[f32; 2]; 16] {
    std::array::from_fn(|random| match pick(random as u8, counter as u8, Some(at.previous)) {
        (piece, _) if piece != at.piece => [0.0, 0.0],
        (_, false) => [1.0, 0.0],
        (_, true) => [0.0, 1.0],
    })
}

/// The pick's chance with fair dice, and a little more so that one misread is not the end.
fn fair_chance(outcomes: &[[f32; 2]; 16]) -> f32 {
    outcomes.as_flattened().iter().sum::<f32>() / 16.0 * 0.999 + 0.001 / 7.0
}

/// The bits that the generator gains over fair dice, over the phases of the pick counter.
fn gain(picks: &[TimedPick], randoms: &[u8]) -> f64 {
    let fair = |phase: usize| -> f64 {
        let chances =
            (phase..).zip(picks).map(|(counter, &at)| fair_chance(&outcomes(at, counter)));
        chances.map(|chance| f64::from(chance).log2()).sum()
    };
    let fair: [f64; 8] = std::array::from_fn(fair);
    let phases = (0..fair.len()).filter(|&phase| fair[phase] > largest(fair) - PHASE_MARGIN);
    log2_sum(phases.map(|phase| likelihood(picks, phase, randoms))) - log2_sum(fair)
}

fn likelihood(picks: &[TimedPick], phase: usize, randoms: &[u8]) -> f64 {
    let mut belief = vec![1.0 / POSITIONS as f32; POSITIONS];
    // Each end has a copy of the other, since the positions lie on a circle.
    let mut next = vec![0.0; POSITIONS + 2];
    let (mut bits, mut last_frame) = (0.0, 0.0);
    for (counter, &at) in (phase..).zip(picks) {
        let frame = (at.frame - picks[0].frame).round();
        belief.rotate_right((frame - last_frame).rem_euclid(POSITIONS as f64) as usize % POSITIONS);
        last_frame = frame;
        let outcomes = outcomes(at, counter);
        let slip = SLIP * fair_chance(&outcomes);
        next.fill(0.0);
        for (position, (&weight, window)) in
            belief.iter().zip(randoms.windows(JITTER.len())).enumerate()
        {
            let (mut direct, mut rerolled) = (0.0, 0.0);
            for (&random, chance) in window.iter().zip(JITTER) {
                direct += chance * outcomes[usize::from(random)][0];
                rerolled += chance * outcomes[usize::from(random)][1];
            }
            next[position + 1] += weight * (direct * (1.0 - SLIP) + slip);
            next[position + 2] += weight * rerolled * (1.0 - SLIP);
        }
        next[1] += next[POSITIONS + 1];
        (next[0], next[POSITIONS + 1]) = (next[POSITIONS], next[1]);
        let total: f64 = next[1..=POSITIONS].iter().map(|&weight| f64::from(weight)).sum();
        let (scale, floor) = ((1.0 - LOST) / total as f32, LOST / POSITIONS as f32);
        for (weight, near) in belief.iter_mut().zip(next.windows(3)) {
            *weight = (DRIFT * (near[0] + near[2]) + (1.0 - 2.0 * DRIFT) * near[1]) * scale + floor;
        }
        bits += total.log2();
    }
    bits
}
