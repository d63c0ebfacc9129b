//! Real captures and replays, which belong to other people.

use crate::support::{json, public_file};

#[test]
#[ignore = "needs third-party files"]
fn the_capture_reads_to_its_pieces_and_times() {
    let read = |name| json(&["read", &public_file(name)]);
    let (capture, table) = (read("nes-capture.ngf"), read("nes-capture-timed.csv"));
    assert_eq!(capture["pieces"], 590);
    assert_eq!(capture["games"], read("nes-capture.txt")["games"]);
    assert_eq!(capture["games"], table["games"]);
    let time = |read: &serde_json::Value, index: usize| read["seconds"][0][index].as_f64().unwrap();
    for index in 0..590 {
        assert!((time(&capture, index) - time(&capture, 0) - time(&table, index)).abs() < 1e-6);
    }
}

#[test]
#[ignore = "needs third-party files"]
fn each_replay_gives_its_seeds() {
    let text = std::fs::read_to_string(public_file("replays-expected.json")).unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
    for (name, games) in expected {
        let seeds: Vec<_> =
            games.as_array().unwrap().iter().map(|game| game["seed"].clone()).collect();
        assert_eq!(
            json(&["read", &public_file(&name)])["seeds"],
            serde_json::json!(seeds),
            "{name}"
        );
    }
}

fn first_game(name: &str) -> String {
    json(&["read", &public_file(name)])["games"][0].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs third-party files"]
fn version_4_and_a_misread_digit_are_read() {
    let opening = first_game("nes-capture-v4.ngf");
    assert!(opening.len() > 60 && first_game("nes-capture.txt").starts_with(&opening));
    let misread = first_game("nes-capture-misread-digit.ngf");
    assert!(misread.contains("JZTIIZ") && !misread.contains('?'), "{misread}");
}

#[test]
#[ignore = "needs third-party files"]
fn the_board_alone_gives_99_pieces_in_100() {
    let mut frames = Vec::new();
    let file = std::fs::File::open(public_file("nes-capture.ngf")).unwrap();
    std::io::Read::read_to_end(&mut flate2::read::MultiGzDecoder::new(file), &mut frames).unwrap();
    // Version 3 as version 4's smallest kind, which has no counters.
    let minimal = frames.chunks(73).flat_map(|old| [&[0x90, 0], &old[1..13], &old[23..]].concat());
    let (found, truth) =
        (super::games(minimal.collect::<Vec<u8>>()), first_game("nes-capture.txt"));
    let right = found.chars().zip(truth.chars()).filter(|(found, truth)| found == truth).count();
    println!("{right} of {} are right, of {} found", truth.len(), found.len());
    assert!(right * 100 >= truth.len().max(found.len()) * 99);
}
