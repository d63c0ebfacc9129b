//! NESTrisChamps captures. The input is cut into frames of one version, so that it reaches the reader.

#![no_main]

/// Each kind of frame's first byte, and its size without the board.
const KINDS: [(u8, usize); 6] =
    [(0x20, 21), (0x40, 22), (0x60, 23), (0x90, 14), (0x91, 24), (0x92, 15)];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, frames)) = bytes.split_first() else { return };
    let (header, size) = KINDS[usize::from(kind) % KINDS.len()];
    let mut capture = Vec::new();
    for frame in frames.chunks_exact(size + 1) {
        // The first byte says how long the frame is held, and the last how full the board is.
        let (repeats, filled) = (1 + usize::from(frame[0] & 31), usize::from(frame[size] % 51));
        let frame = [&[header], &frame[1..size], &vec![0; 50 - filled], &vec![0x55; filled]];
        capture.extend(frame.concat().repeat(repeats));
    }
    nextpiece_fuzz::check_recording(&capture, &nextpiece::ReadOptions::new());
});
