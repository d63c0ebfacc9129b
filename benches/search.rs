//! Counting seeds with `search`, beside a loop that deals each seed in turn.

mod support;

use nextpiece::Tetromino::{I, S, Z};
use nextpiece::game::{GymVersion, NesGym};
use nextpiece::{Randomizer, SearchOptions};
use support::{cpu_seconds, report_ratio};

/// The plain loop knows about twins, so it deals one live seed in four.
fn count_gym_seeds(fits: impl Fn(NesGym) -> bool) -> u64 {
    let seeds = (0x200..1 << 24).filter(|seed| seed & 0x108 == 0);
    4 * seeds.filter(|&seed| fits(NesGym::new(GymVersion::V5, seed))).count() as u64
}

/// How many times less CPU time the search takes. Both have to give the same count.
fn race(label: &str, id: &str, options: SearchOptions, plain: impl Fn() -> u64) -> f64 {
    let (game, options) = (Randomizer::new(id).unwrap(), options.all(true).limit(0));
    let (mut expected, mut counted) = (0, None);
    let slow = cpu_seconds(|| expected = plain());
    let fast = cpu_seconds(|| counted = game.search(&options).unwrap().count);
    assert_eq!(counted, Some(expected), "{label}");
    let ratio = slow / fast;
    println!("{id}, {label}: {expected} seeds; {slow:.2} s plain, {fast:.3} s, {ratio:.1} times");
    ratio
}

fn main() {
    let rich = SearchOptions::new(100).count("I:24..");
    let ratio = race("24 or more I in 100", "nes-gym", rich, || {
        count_gym_seeds(|game| game.take(100).filter(|&piece| piece == I).count() >= 24)
    });
    report_ratio("Counting TetrisGYM seeds", ratio, 20.0);

    // These plain loops leave a seed at the first piece that rules it out.
    let mild = SearchOptions::new(600).max_drought("I:20");
    race("no I drought over 20 in 600", "nes-gym", mild, || {
        count_gym_seeds(|game| longest_run_is_at_most(game.take(600).map(|piece| piece != I), 20))
    });
    let calm = SearchOptions::new(100).avoid("[SZ]{5}");
    race("no five snakes in a row in 100", "nes-gym", calm, || {
        let snakes = |game: NesGym| game.take(100).map(|piece| piece == S || piece == Z);
        count_gym_seeds(|game| longest_run_is_at_most(snakes(game), 4))
    });
}

fn longest_run_is_at_most(mut marks: impl Iterator<Item = bool>, most: u32) -> bool {
    let mut run = 0;
    marks.all(|is_marked| {
        run = if is_marked { run + 1 } else { 0 };
        run <= most
    })
}
