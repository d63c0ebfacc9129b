//! The luck of one game of 2,000 pieces, and of many games, beside sampling such games.

mod support;

use nextpiece::{DealOptions, LuckOptions, Randomizer, Recording};
use support::{cpu_seconds, report_ratio};

const PIECES: usize = 2_000;
const TARGET_SECONDS: f64 = 0.2;
/// This many games would give a chance of 1 in 100 to two digits.
const SAMPLED_GAMES: usize = 1_000_000;

fn recording(rule: &Randomizer, lengths: impl IntoIterator<Item = usize>) -> Recording {
    let games = (1..).zip(lengths).map(|(number, length): (u64, _)| {
        let options = DealOptions::new().entropy(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        rule.deal(&options).unwrap().take(length)
    });
    Recording::from_games(rule.pieces(), games).unwrap()
}

fn main() {
    for id in ["nes", "uniform", "bag7", "game-boy", "tgm2"] {
        let rule = Randomizer::new(id).unwrap();
        let (game, options) = (recording(&rule, [PIECES]), LuckOptions::new().expect(rule.clone()));
        let seconds = cpu_seconds(|| game.luck(&options).unwrap());
        let verdict = if seconds < TARGET_SECONDS { "met" } else { "MISSED" };
        println!("{id}, {PIECES} pieces: {seconds:.3} s (target {TARGET_SECONDS}: {verdict})");
        if id != "nes" {
            continue;
        }
        let dealing = cpu_seconds(|| recording(&rule, [PIECES])) * SAMPLED_GAMES as f64;
        report_ratio("  against dealing a million such games", dealing / seconds, 100.0);
        println!(
            "  identified too: {:.3} s",
            cpu_seconds(|| game.luck(&LuckOptions::new()).unwrap())
        );
        let season = recording(&rule, (1..=100).map(|number| 10 * number));
        println!(
            "  100 games of 10 to 1,000: {:.3} s",
            cpu_seconds(|| season.luck(&options).unwrap())
        );
    }
}
