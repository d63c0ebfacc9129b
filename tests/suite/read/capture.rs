//! NESTrisChamps captures, made here from a known game.

use super::{assert_noted, games, gzip, read};

const GAME: &str = "TTJZOOOSLIITJ";
const FRAMES_A_PIECE: usize = 10;

#[derive(Clone)]
struct Frame {
    game: u8,
    next: u8,
    counters: [u16; 7],
}

fn play(pieces: &str, game: u8) -> Vec<Frame> {
    let indices: Vec<usize> = pieces.chars().map(|c| "TJZOSLI".find(c).unwrap()).collect();
    let mut counters = [0; 7];
    let frames = indices.iter().enumerate().flat_map(|(at, &index)| {
        counters[index] += 1;
        let next = indices.get(at + 1).map_or(7, |&next| next as u8);
        vec![Frame { game, next, counters }; FRAMES_A_PIECE]
    });
    frames.collect()
}

fn capture(frames: &[Frame], version: usize) -> Vec<u8> {
    let (next_at, bits) = (if version == 1 { 11 } else { 12 }, 7 + version);
    let write = |(index, frame): (usize, &Frame)| {
        let mut bytes = vec![0; 70 + version];
        (bytes[0], bytes[2], bytes[next_at]) = ((version as u8) << 5, frame.game, frame.next);
        bytes[3..7].copy_from_slice(&((index as u32 * 50) << 4).to_be_bytes());
        let add = |all: u128, &count: &u16| all << bits | u128::from(count) & ((1 << bits) - 1);
        let packed = frame.counters.iter().fold(0, add) << (128 - 7 * bits);
        bytes[next_at + 2..][..9].copy_from_slice(&packed.to_be_bytes()[..9]);
        bytes
    };
    gzip(&frames.iter().enumerate().flat_map(write).collect::<Vec<u8>>())
}

#[test]
fn every_version_gives_the_pieces_with_their_repeats_and_times() {
    for version in 1..=3 {
        let bytes = capture(&play(GAME, 1), version);
        assert_eq!(games(&bytes), GAME);
        assert_eq!(read(&bytes).games()[0].times().unwrap()[..3], [0.0, 0.5, 1.0]);
    }
}

#[test]
fn a_counter_that_jumps_and_returns_adds_nothing() {
    for frame in (3..GAME.len() * FRAMES_A_PIECE).step_by(FRAMES_A_PIECE) {
        for (counter, misread) in (0..7).flat_map(|counter| [0, 1, 8, 1023].map(|m| (counter, m))) {
            let mut frames = play(GAME, 1);
            let count = &mut frames[frame].counters[counter];
            *count = if misread == 1 { *count + 1 } else { misread };
            assert_eq!(games(capture(&frames, 3)), GAME, "frame {frame}, counter {counter}");
        }
    }
}

#[test]
fn lost_frames_leave_unknown_pieces_and_a_note() {
    let without = |pieces: std::ops::Range<usize>| {
        let mut frames = play(GAME, 1);
        frames.drain(pieces.start * FRAMES_A_PIECE..pieces.end * FRAMES_A_PIECE);
        capture(&frames, 3)
    };
    assert_eq!(games(without(2..3)), GAME);
    assert_eq!(games(without(2..4)), "TTJ??OOSLIITJ");
    assert_noted(without(2..4), "piece 3 of game 1, the counters jump");
    assert_eq!(games(without(0..4)), GAME[5..]);
}

#[test]
fn games_are_parted_by_their_id_or_by_counters_that_begin_again() {
    for id in [1, 2] {
        let frames = [play(GAME, 1), play("LSZO", id)].concat();
        assert_eq!(games(capture(&frames, 2)), format!("{GAME}/LSZO"));
    }
}

#[test]
fn a_capture_that_was_stopped_is_read_and_one_without_counters_refused() {
    let bytes = capture(&play(GAME, 1), 3);
    assert_noted(&bytes[..bytes.len() - 8], "cut short");
    let blank = vec![Frame { game: 1, next: 0, counters: [1023; 7] }; 9];
    assert!(games(capture(&blank, 3)).contains("statistics on the screen"));
}
