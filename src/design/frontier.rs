//! The most entropy for each longest drought, and where known games stand against it.
//!
//! For seven pieces both take seconds to work out, and every report shows them. So they are
//! stored, and tests work them out again.

use crate::figure::LimitStatus;
use crate::odds::Stats;
use crate::piece::PieceSet;
use crate::randomizer::Randomizer;

/// A rule's longest drought of any piece, if it has one, and its entropy in bits a piece.
pub(crate) type Position = (Option<u64>, f64);

#[rustfmt::skip]
const BOUNDS_FOR_SEVEN: [(u64, f64); 15] = [
    (6, 0.0000), (7, 0.9942), (8, 1.5399), (9, 1.8837), (10, 2.1150),
    (11, 2.2776), (12, 2.3953), (13, 2.4827), (14, 2.5487), (15, 2.5995),
    (16, 2.6390), (18, 2.6949), (20, 2.7307), (24, 2.7702), (28, 2.7887),
];

const KNOWN_GAMES: [(&str, Position); 10] = [
    ("bag7", (Some(12), 1.76)),
    ("bag8", (Some(14), 2.14)),
    ("bag14", (Some(24), 2.10)),
    ("new-tetris", (Some(108), 2.55)),
    ("nes", (None, 2.65)),
    ("game-boy", (None, 2.66)),
    ("tgm1", (None, 2.13)),
    ("tgm2", (None, 1.83)),
    ("sega", (None, 2.81)),
    ("tetrio-7+2", (Some(16), 2.35)),
];

/// For other sets, the curve ends where the freest rule would have more states than this.
const QUICKLY_SOLVED: u64 = 10_000;

/// Where a rule stands. `None` if its entropy is not known, or a longest drought was only seen.
pub(crate) fn position(stats: &Stats) -> Option<Position> {
    let (bits, mut longest) = (stats.entropy.as_ref()?.value(), Some(0));
    for drought in &stats.drought.values {
        match drought.as_ref().map(|drought| (drought.max.status, drought.max.value)) {
            Some((LimitStatus::Proved, length)) => {
                longest = longest.zip(length).map(|(a, b)| a.max(b))
            }
            Some((LimitStatus::Seen, _)) => longest = None,
            _ => return Some((None, bits)),
        }
    }
    Some((Some(longest?), bits))
}

/// The ids and positions of well-known randomizers of these pieces.
pub(crate) fn known_games(pieces: PieceSet) -> &'static [(&'static str, Position)] {
    if pieces == PieceSet::TETROMINOES { &KNOWN_GAMES } else { &[] }
}

/// The most entropy that so many pieces allow, for longest droughts up to four times their number.
pub(crate) fn bounds(count: usize) -> Vec<(u64, f64)> {
    if count == 7 {
        return BOUNDS_FOR_SEVEN.to_vec();
    }
    let others = count as u64 - 1;
    // A state is the different waits of the pieces other than the last, from 0 to the limit.
    let states =
        |limit: u64| (1..=limit + 1 - others).fold(1, |ways, more| ways * (others + more) / more);
    let limits = (others..=4 * count as u64).take_while(|&limit| states(limit) <= QUICKLY_SOLVED);
    limits.map_while(|limit| Some((limit, bound(count, limit)?))).collect()
}

fn bound(count: usize, limit: u64) -> Option<f64> {
    let pieces =
        PieceSet::new(&String::from_iter(('A'..='Z').chain('0'..='9').take(count))).ok()?;
    let freest = Randomizer::from_spec(&format!("freest:max-drought={limit}"), pieces);
    Some(freest.ok()?.spec().bound?.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Progress;

    fn check_stored_bounds(limits: impl std::ops::RangeBounds<u64>) {
        for (limit, stored) in BOUNDS_FOR_SEVEN.into_iter().filter(|(at, _)| limits.contains(at)) {
            let found = bound(7, limit).unwrap();
            assert!((found - stored).abs() < 1e-4, "({limit}, {found:.4})");
        }
    }

    #[test]
    fn the_stored_bounds_are_fresh() {
        check_stored_bounds(..=16);
    }

    #[test]
    #[ignore = "slow"]
    fn slow_the_stored_bounds_of_long_droughts_are_fresh() {
        check_stored_bounds(17..);
    }

    #[test]
    fn the_stored_games_are_fresh() {
        for (id, (longest, bits)) in KNOWN_GAMES {
            let stats = Randomizer::new(id).unwrap().quick_stats(&Progress::new()).unwrap();
            let found = position(&stats).unwrap();
            assert!(found.0 == longest && (found.1 - bits).abs() < 0.01, "{id}: {found:?}");
        }
    }

    #[test]
    fn two_pieces_have_the_bounds_of_run_length_codes() {
        let golden_ratio = (1.0 + 5f64.sqrt()) / 2.0;
        let [(1, alternating), (2, fibonacci), .., (8, _)] = bounds(2)[..] else { panic!() };
        assert!(alternating < 1e-5 && (fibonacci - golden_ratio.log2()).abs() < 1e-5);
    }
}
