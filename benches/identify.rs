//! `identify` against the whole catalog: its time for 1,000 pieces, and how time and memory grow.
//!
//! `cargo bench --bench identify -- 100000` stops at that length.

mod support;

use nextpiece::{DealOptions, Identifier, Piece, Randomizer, Recording};
use support::{cpu_seconds, report_ratio};

/// One game from its sixth piece on.
fn recording(id: &str, length: usize, has_typo: bool) -> Recording {
    let randomizer = Randomizer::new(id).unwrap();
    let dealing = randomizer.deal(&DealOptions::new().entropy(0x9e37_79b9_7f4a_7c15)).unwrap();
    let mut pieces: Vec<Piece> = dealing.skip(5).take(length).collect();
    if has_typo {
        pieces.remove(length / 2);
    }
    Recording::from_pieces(randomizer.pieces(), pieces).unwrap()
}

fn seconds_waited(recording: &Recording) -> f64 {
    let began = std::time::Instant::now();
    recording.identify().unwrap();
    began.elapsed().as_secs_f64()
}

/// The most memory that this process has held, where the system tells.
fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().ok()? / 1024.0)
}

fn main() {
    let longest = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1_000_000);
    for (id, has_typo) in [("bag7", false), ("nes", true), ("bag63", false), ("tgm3", false)] {
        let recording = recording(id, 1_000, has_typo);
        let first = cpu_seconds(|| recording.identify().unwrap());
        let waited = (0..3).map(|_| seconds_waited(&recording)).fold(f64::INFINITY, f64::min);
        let mut identifier = Identifier::new();
        identifier.identify(&recording).unwrap();
        let again = cpu_seconds(|| identifier.identify(&recording).unwrap());
        let typo = if has_typo { " with a typo" } else { "" };
        println!(
            "1,000 pieces of {id}{typo}: {waited:.2} s, {first:.2} s of CPU, {again:.2} when asked again"
        );
    }
    let [short, long] = [longest / 10, longest].map(|length| {
        let recording = recording("bag7", length, false);
        let seconds = cpu_seconds(|| recording.identify().unwrap());
        println!("{length} pieces of bag7: {seconds:.2} s of CPU");
        seconds / length as f64
    });
    report_ratio("Pieces a second, at ten times the length", short / long, 0.8);
    if let Some(peak) = peak_mib() {
        report_ratio(&format!("256 MiB to the peak of {peak:.0} MiB"), 256.0 / peak, 1.0);
    }
}
