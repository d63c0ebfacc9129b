//! Timing for the benchmarks. Every figure is a ratio to a peer measured in the same run.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ProcessTime;

/// The CPU seconds that one call of `job` takes, all threads together.
///
/// It is the best of several rounds, since other load on a machine only ever adds time.
pub fn cpu_seconds<T>(mut job: impl FnMut() -> T) -> f64 {
    let mut time = |calls: u32| {
        let began = ProcessTime::now();
        for _ in 0..calls {
            black_box(job());
        }
        began.elapsed()
    };
    let mut calls = 1;
    let mut best = time(calls);
    while best < Duration::from_millis(20) {
        calls *= 2;
        best = time(calls);
    }
    let more_rounds = (1.0 / best.as_secs_f64()).min(9.0) as u32;
    for _ in 0..more_rounds {
        best = best.min(time(calls));
    }
    best.as_secs_f64() / f64::from(calls)
}

/// Prints a ratio beside its target, and whether the target is met.
pub fn report_ratio(label: &str, ratio: f64, target: f64) {
    let verdict = if ratio >= target { "met" } else { "MISSED" };
    println!("{label}: {ratio:.1} times (target {target}: {verdict})");
}
