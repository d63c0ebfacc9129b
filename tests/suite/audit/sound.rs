//! How often a sound randomizer is blamed, by seeded simulation.

use nextpiece::{AuditVerdict, Randomizer};

use super::{audit_at, dealt, recording};

const MAIN_RULES: [&str; 10] =
    ["bag7", "bag14", "uniform", "reroll", "nes", "game-boy", "tgm1", "tgm2", "tetrio", "tengen"];

/// Recordings alternate between many games from their start and one from an unknown place.
fn blamed(rule: &str, runs: u64, alpha: f64) -> usize {
    let is_blamed = |&run: &u64| {
        let recording = match run % 2 {
            0 => recording((0..8).map(|game| dealt(rule, run * 8 + game, 40))).with_start(true),
            _ => recording([dealt(rule, run * 8, 400).split_off(run as usize % 50)]),
        };
        audit_at(&recording.with_exact(true), Some(rule), alpha).verdict == AuditVerdict::Fault
    };
    (0..runs).filter(is_blamed).count()
}

#[test]
fn no_main_rule_is_blamed_in_a_few_recordings() {
    for rule in MAIN_RULES {
        assert_eq!(blamed(rule, 2, 0.001), 0, "{rule}");
    }
}

#[test]
#[ignore = "slow"]
fn slow_a_bag_is_blamed_less_often_than_alpha() {
    assert!(blamed("bag7", 400, 0.05) <= 20);
}

#[test]
#[ignore = "slow"]
fn slow_every_main_rule_is_blamed_less_often_than_alpha() {
    let runs = std::env::var("NEXTPIECE_RUNS").map_or(50, |runs| runs.parse().unwrap());
    for rule in MAIN_RULES {
        let count = blamed(rule, runs, 0.2);
        println!("{rule}: {count} of {runs}");
        assert!(count as f64 <= 0.2 * runs as f64, "{rule}");
    }
}

#[test]
fn the_bias_that_ok_claims_to_see_is_seen() {
    let bag = Randomizer::new("bag7").unwrap();
    let claimed = bag.audit(dealt("bag7", 1, 2100)).unwrap().sensitivity.unwrap();
    let forced = claimed.shift / (1.0 - claimed.fair);
    let is_seen = |&seed: &u64| {
        let mut pieces = dealt("bag7", seed, 2100);
        for bag in pieces.chunks_mut(7).take((300.0 * forced).round() as usize) {
            let slot = bag.iter().position(|piece| piece.index() == 0).unwrap();
            bag.swap(0, slot);
        }
        bag.audit(pieces).unwrap().verdict == AuditVerdict::Fault
    };
    assert!((0..40).filter(is_seen).count() >= 34);
}
