//! `audit`: each fault is named, and sound randomizers are not blamed.

mod faults;
mod recorded;
mod sound;
mod timing;

use nextpiece::{Audit, AuditOptions, DealOptions, Piece, PieceSet, Randomizer, Recording};

fn dealt(id: &str, seed: u64, count: usize) -> Vec<Piece> {
    let options = DealOptions::new().entropy(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    Randomizer::new(id).unwrap().deal(&options).unwrap().take(count).collect()
}

fn recording(games: impl IntoIterator<Item = Vec<Piece>>) -> Recording {
    Recording::from_games(PieceSet::TETROMINOES, games).unwrap()
}

fn audit_at(recording: &Recording, expect: Option<&str>, alpha: f64) -> Audit {
    let expected = expect.map(|id| Randomizer::new(id).unwrap());
    let options = expected.into_iter().fold(AuditOptions::new().alpha(alpha), AuditOptions::expect);
    recording.audit(&options).unwrap()
}

fn audit(recording: &Recording, expect: Option<&str>) -> Audit {
    audit_at(recording, expect, 0.001)
}
