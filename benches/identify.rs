//! `identify --json` as a whole process beside another build of the program, and a kept `Identifier`.
//!
//! `NEXTPIECE_BASELINE` names that build, such as the last release. Without it, there are only times.

mod children;
mod support;

use std::path::Path;
use std::process::Command;

use nextpiece::{DealOptions, Identifier, Randomizer, Recording};
use support::{cpu_seconds, report_ratio};

const RULES: [&str; 7] = ["bag7", "bag14", "uniform", "nes", "game-boy", "tgm2", "tgm3"];
/// The games, their length, the rules that are tried, and how many times as fast we mean to be.
const JOBS: [(u64, usize, &[&str], f64); 3] = [
    (1, 1_000, &RULES, 10.0),
    (300, 60, &["bag7", "uniform", "nes", "tgm2"], 20.0),
    (1, 1_000_000, &["bag7", "uniform", "nes", "tgm2"], 20.0),
];

/// One game a line, each from its sixth piece on.
fn text(id: &str, games: u64, length: usize) -> String {
    let randomizer = Randomizer::new(id).unwrap();
    let game = |number: u64| {
        let options = DealOptions::new().entropy(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let pieces = randomizer.deal(&options).unwrap().skip(5).take(length);
        randomizer.pieces().write(&Vec::from_iter(pieces)) + "\n"
    };
    (1..=games).map(game).collect()
}

/// The least CPU seconds of several runs.
fn seconds(program: &str, path: &Path) -> f64 {
    let (began, mut least) = (children::seconds(), f64::INFINITY);
    while children::seconds() - began < 1.5 {
        let before = children::seconds();
        let mut command = Command::new(program);
        let output = command.args(["identify", "--json", "--lines", "games"]).arg(path).output();
        assert!(output.unwrap().status.success());
        least = least.min(children::seconds() - before);
    }
    least
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut timed = Vec::new();
    for (games, length, ids, _) in JOBS {
        let time = |id: &&str| {
            let path = folder.path().join(format!("{id}-{length}.txt"));
            std::fs::write(&path, text(id, games, length)).unwrap();
            (seconds(env!("CARGO_BIN_EXE_nextpiece"), &path), path)
        };
        timed.push(Vec::from_iter(ids.iter().map(time)));
    }
    // The system keeps one peak for all children, so this must come before the baseline runs.
    let peak = children::peak_mib();
    report_ratio(&format!("150 MiB to the peak of {peak:.0} MiB"), 150.0 / peak, 1.0);
    let baseline = std::env::var("NEXTPIECE_BASELINE").ok();
    for ((games, length, ids, target), timed) in JOBS.into_iter().zip(timed) {
        let mut log_ratios = 0.0;
        for (id, (ours, path)) in ids.iter().zip(timed) {
            let theirs = baseline.as_ref().map_or(f64::NAN, |program| seconds(program, &path));
            println!("  {id}: {:.0} ms against {:.0}", 1e3 * ours, 1e3 * theirs);
            log_ratios += (theirs / ours).ln();
        }
        let label = format!("{games} of {length} pieces, the geometric mean");
        report_ratio(&label, (log_ratios / ids.len() as f64).exp(), target);
    }
    for tries_seeds in [true, false] {
        let mut identifier = Identifier::new().seeds(tries_seeds);
        let times = RULES.map(|id| {
            let recording = Recording::parse(&text(id, 1, 40)).unwrap();
            format!("{id} {:.0}", 1e3 * cpu_seconds(|| identifier.identify(&recording).unwrap()))
        });
        println!("40 pieces, kept, seeds {tries_seeds}, in ms: {}", times.join(", "));
    }
}
