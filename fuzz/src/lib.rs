//! What must hold for any input, beyond that nothing panics or hangs.

use nextpiece::{DealOptions, Error, Randomizer, ReadOptions, Recording};

/// The value, after checking that a refusal says something and cannot steer a terminal.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| assert_printable(&error.to_string())).ok()
}

pub fn assert_printable(text: &str) {
    assert!(!text.is_empty());
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
}

/// A recording that is accepted reads back from its own JSON to the same games.
pub fn check_recording(bytes: &[u8], options: &ReadOptions) {
    let Some(recording) = accepted(Recording::read("fuzz", bytes, options)) else { return };
    recording.notes().iter().for_each(|note| assert_printable(note));
    for game in recording.games() {
        let length = game.pieces().len();
        assert!(game.times().is_none_or(|times| times.len() == length));
        assert_printable(&game.place(length - 1).to_string());
    }
    if recording.piece_count() < 10_000 {
        let json = serde_json::to_string(&recording).unwrap();
        let same_set = ReadOptions::new().piece_set(recording.piece_set());
        let again = Recording::read("json", json.as_bytes(), &same_set).unwrap();
        assert_eq!(again.to_string(), recording.to_string());
    }
}

/// A rule that is accepted can be described, and deals only its own pieces.
pub fn check_rule(rule: Result<Randomizer, Error>) {
    let Some(rule) = accepted(rule) else { return };
    assert_printable(&rule.describe().to_string());
    let dealing = rule.deal(&DealOptions::new().entropy(1)).unwrap();
    assert!(dealing.take(100).all(|piece| piece.index() < rule.pieces().count()));
}
