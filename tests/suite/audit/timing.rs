//! The lock of times onto the NES's generator.

use nextpiece::{Recording, TimingLock};

use super::audit;
use crate::support::json_lines;

fn lock(pieces: &str, seconds: impl Iterator<Item = f64>) -> TimingLock {
    let rows: String =
        pieces.chars().zip(seconds).map(|(piece, at)| format!("{piece},{at}\n")).collect();
    audit(&Recording::parse(&format!("piece,time_s\n{rows}")).unwrap(), Some("nes")).timing.unwrap()
}

/// The same waits in another order.
fn scrambled(seconds: &[f64]) -> impl Iterator<Item = f64> {
    seconds.iter().rev().map(|time| 1e4 - time)
}

#[test]
fn a_cartridges_times_lock_through_a_video_and_scrambled_ones_do_not() {
    let games = json_lines("recordings/games/nes-timed.jsonl");
    let game = games.iter().find(|game| game["pieces"].as_str().unwrap().len() > 120).unwrap();
    let pieces = &game["pieces"].as_str().unwrap()[..120];
    // A piece appears when the next is picked, and the video has every second frame.
    let frames =
        game["frames"].as_array().unwrap()[1..].iter().map(|frame| frame.as_u64().unwrap());
    let seconds: Vec<f64> = frames.map(|frame| (frame / 2 * 2) as f64 / 60.0988).collect();
    let (real, fake) = (lock(pieces, seconds.iter().copied()), lock(pieces, scrambled(&seconds)));
    assert!(real.fits && !fake.fits && fake.bits < 0.0, "{real:?} {fake:?}");
}

#[test]
#[ignore = "needs third-party files"]
fn the_public_capture_locks_and_scrambled_times_do_not() {
    let bytes = std::fs::read(crate::support::public_file("nes-capture.ngf")).unwrap();
    let capture = Recording::read("", &bytes, &Default::default()).unwrap();
    let result = audit(&capture, Some("nes"));
    result.assert_ok();
    let fake = lock(capture.to_string().trim(), scrambled(capture.games()[0].times().unwrap()));
    println!("{:?} {fake:?}", result.timing);
    assert!(result.timing.unwrap().bits > 300.0 && !fake.fits);
}
