//! NESTrisChamps captures, made here from a known game.

use super::{assert_noted, games, gzip, read};

const GAME: &str = "TTJZOOOSLIITJ";
const FRAMES_A_PIECE: usize = 10;

#[derive(Clone)]
struct Frame {
    game: u8,
    next: u8,
    counters: [u16; 7],
    cells: usize,
    lines: u16,
}

fn play(pieces: &str, game: u8) -> Vec<Frame> {
    let indices: Vec<usize> = pieces.chars().map(|c| "TJZOSLI".find(c).unwrap()).collect();
    let mut counters = [0; 7];
    let frames = indices.iter().enumerate().flat_map(|(at, &index)| {
        counters[index] += 1;
        let next = indices.get(at + 1).map_or(7, |&next| next as u8);
        let lines = at / 8 * 3;
        let (cells, lines) = (4 * (at + 1) - 10 * lines, lines as u16);
        vec![Frame { game, next, counters, cells, lines }; FRAMES_A_PIECE]
    });
    frames.collect()
}

fn capture(frames: &[Frame], version: usize) -> Vec<u8> {
    capture_of_kind(frames, version, 1)
}

/// In version 4, only kind 1 has room for counters.
fn capture_of_kind(frames: &[Frame], version: usize, kind: usize) -> Vec<u8> {
    let layout = version.min(3);
    let (next_at, bits) = (if version == 1 { 11 } else { 12 }, 7 + layout);
    let write = |(index, frame): (usize, &Frame)| {
        let mut bytes = vec![0; 20 + layout];
        (bytes[0], bytes[2], bytes[next_at]) = ((version as u8) << 5, frame.game, frame.next);
        bytes[3..7].copy_from_slice(&((index as u32 * 50) << 4).to_be_bytes());
        let (at, lines) = if version == 1 { (9, frame.lines << 6) } else { (6, frame.lines) };
        bytes[at] |= (lines >> 8) as u8;
        bytes[at + 1] |= lines as u8;
        let add = |all: u128, &count: &u16| all << bits | u128::from(count) & ((1 << bits) - 1);
        let packed = frame.counters.iter().fold(0, add) << (128 - 7 * bits);
        let room = bytes.len() - next_at - 2;
        bytes[next_at + 2..].copy_from_slice(&packed.to_be_bytes()[..room]);
        if version == 4 {
            bytes.splice(..1, [0x90 | kind as u8, 0]);
            bytes.truncate([14, 24, 15][kind]);
        }
        let mut board = [0; 50];
        (200 - frame.cells..200).for_each(|cell| board[cell / 4] |= 2 << (6 - cell % 4 * 2));
        bytes.into_iter().chain(board)
    };
    gzip(&frames.iter().enumerate().flat_map(write).collect::<Vec<u8>>())
}

fn without_counters(frames: &[Frame]) -> Vec<Frame> {
    frames.iter().map(|frame| Frame { counters: [1023; 7], ..*frame }).collect()
}

#[test]
fn every_version_gives_the_pieces_with_their_repeats_and_times() {
    for version in 1..=4 {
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
fn a_capture_that_was_stopped_is_read_and_one_without_spawns_refused() {
    let bytes = capture(&play(GAME, 1), 3);
    assert_noted(&bytes[..bytes.len() - 8], "cut short");
    let blank = vec![Frame { game: 1, next: 0, counters: [1023; 7], cells: 0, lines: 0 }; 9];
    assert!(games(capture(&blank, 3)).contains("statistics on the screen"));
}

#[test]
fn without_counters_the_board_shows_each_spawn() {
    let mut frames = without_counters(&play(GAME, 1));
    // A clear in progress, a misread number of lines, a pause, and the curtain at the end.
    frames[75..79].iter_mut().for_each(|frame| frame.cells -= 8);
    frames[43..47].iter_mut().for_each(|frame| frame.lines += 8);
    frames.splice(55..55, vec![Frame { next: 7, cells: 0, ..frames[55] }; 200]);
    frames.iter_mut().rev().take(FRAMES_A_PIECE).for_each(|frame| frame.next = 0);
    frames.extend(vec![Frame { cells: 200, ..frames[frames.len() - 1] }; 50]);
    for (version, kind) in [(1, 1), (2, 1), (3, 1), (4, 0), (4, 1), (4, 2)] {
        let bytes = capture_of_kind(&frames, version, kind);
        assert_eq!(games(&bytes), format!("?{}", &GAME[1..]), "version {version}, kind {kind}");
        assert_noted(&bytes, "there are no counters");
    }
}

#[test]
fn a_counter_that_jumps_by_ten_for_good_adds_nothing() {
    for (first, has_board) in [(43, true), (43, false), (50, true), (50, false)] {
        let mut frames = play(GAME, 1);
        frames[first..].iter_mut().for_each(|frame| frame.counters[3] += 10);
        frames.iter_mut().filter(|_| !has_board).for_each(|f| (f.cells, f.lines) = (0, 0));
        assert_eq!(games(capture(&frames, 4)), GAME, "from frame {first}");
        assert_noted(capture(&frames, 4), "taken as a misread");
    }
}
