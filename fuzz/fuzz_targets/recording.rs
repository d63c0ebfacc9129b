//! Text, tables and JSON, under each option of the reader.

#![no_main]

use nextpiece::{Lines, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = ReadOptions::new();
    let options = match bytes.len() % 8 {
        0 => plain.order("TJZOSLI"),
        1 => plain.column("piece"),
        2 => plain.column("2"),
        3 => plain.lines(Lines::Players),
        4 => plain.lines(Lines::Wrap),
        _ => plain,
    };
    nextpiece_fuzz::check_recording(bytes, &options);
});
