//! Exact odds beside the Storm model checker, and simulation beside `rand`.
//!
//! `STORM_PYTHON` names a Python that has `stormpy==2.0.0`. Without it, Storm's part is left out.

mod children;
mod support;

use std::hint::black_box;
use std::process::{Command, Stdio};

use nextpiece::{OddsOptions, Randomizer, StatsOptions};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use support::{cpu_seconds, report_ratio};

const PATTERN: &str = "[SZ]{3}";
/// Storm's model of each question, and our spec.
const MODELS: [(&str, &str); 5] = [
    ("bag7", "bag:copies=1"),
    ("bag14", "bag:copies=2"),
    ("bag21", "bag:copies=3"),
    ("hist4r4", "history:size=4,tries=4"),
    ("hist4r6", "history:size=4,tries=6"),
];

fn main() {
    match std::env::var("STORM_PYTHON") {
        Ok(python) => beside_storm(&python),
        Err(_) => println!("set STORM_PYTHON to compare with Storm"),
    }
    simulation_beside_rand();
    millions_of_queues();
}

/// Beside a small pattern of the same rule. The target for each is under a second.
fn millions_of_queues() {
    println!("rule   queues              ms   times *p4");
    for id in ["bag7", "bag14", "nes", "tgm2"] {
        let rule = Randomizer::new(id).unwrap();
        let time =
            |queues| 1e3 * cpu_seconds(|| rule.queue_odds(queues, &OddsOptions::new()).unwrap());
        let small = time("*p4");
        for queues in ["*p7,*p4", "*p2,*p7,*p2"] {
            let large = time(queues);
            println!("{id:<6} {queues:<12} {large:>9.1} {:>11.1}", large / small);
        }
    }
}

fn beside_storm(python: &str) {
    let (mut call_ratios, mut process_ratios, mut storms_7_bag) = (1.0, 1.0, None);
    println!("model      Storm ms   call ms   process ms");
    for (model, spec) in MODELS {
        let ours = || {
            Randomizer::new(spec)
                .unwrap()
                .odds(PATTERN, &OddsOptions::new())
                .unwrap()
                .probability
                .fraction()
        };
        let (fraction, storm) = storm(python, model);
        assert_eq!(ours(), Some(fraction), "{model}");
        let (call, process) = (cpu_seconds(ours), process_seconds(&["odds", spec, PATTERN]));
        println!("{model:9} {:9.1} {:9.3} {:12.2}", 1e3 * storm, 1e3 * call, 1e3 * process);
        call_ratios *= storm / call;
        process_ratios *= storm / process;
        storms_7_bag.get_or_insert(storm);
    }
    let geometric_mean = |product: f64| product.powf(1.0 / MODELS.len() as f64);
    report_ratio("library call against Storm", geometric_mean(call_ratios), 300.0);
    report_ratio("whole process against Storm", geometric_mean(process_ratios), 50.0);
    let bag63 = process_seconds(&["stats", "bag63"]);
    println!("stats bag63: {:.1} ms", 1e3 * bag63);
    report_ratio("stats bag63 against Storm's 7-bag", storms_7_bag.unwrap() / bag63, 1.0);
}

/// Storm's answer, and its best CPU time of three, without Python's start-up.
fn storm(python: &str, model: &str) -> (String, f64) {
    let solve = |_| {
        let arguments = ["benches/storm/solve.py", &format!("benches/storm/{model}_snake3.pm")];
        let output =
            Command::new(python).args(arguments).stderr(Stdio::inherit()).output().unwrap();
        let last_line =
            String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned();
        let result: serde_json::Value = serde_json::from_str(&last_line).unwrap();
        (result["fraction"].as_str().unwrap().to_owned(), result["cpu_seconds"].as_f64().unwrap())
    };
    (0..3).map(solve).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

/// The CPU time of the whole program, from its start to its exit.
fn process_seconds(arguments: &[&str]) -> f64 {
    let run = |_| {
        let before = children::seconds();
        let status = Command::new(env!("CARGO_BIN_EXE_nextpiece"))
            .args(arguments)
            .stdout(Stdio::null())
            .status();
        assert!(status.unwrap().success());
        children::seconds() - before
    };
    (0..20).map(run).fold(f64::INFINITY, f64::min)
}

fn simulation_beside_rand() {
    const PIECES: u64 = 70_000_000;
    let shuffled = cpu_seconds(|| {
        let (mut generator, mut bag) = (SmallRng::seed_from_u64(1), Vec::new());
        for _ in 0..PIECES {
            if bag.is_empty() {
                bag.extend(0..7u8);
                bag.shuffle(&mut generator);
            }
            black_box(bag.pop());
        }
    });
    println!("rand's shuffle and pop: {:.2} ns a piece", 1e9 * shuffled / PIECES as f64);
    for id in ["bag7", "uniform", "nes", "tgm2"] {
        let randomizer = Randomizer::new(id).unwrap();
        let simulated =
            cpu_seconds(|| randomizer.stats(&StatsOptions::new().simulate(PIECES)).unwrap());
        println!("--simulate {id}: {:.2} ns a piece", 1e9 * simulated / PIECES as f64);
        if id == "bag7" {
            report_ratio("simulating bag7 against rand's dealing", shuffled / simulated, 1.0);
        }
    }
}
