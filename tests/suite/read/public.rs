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
