//! Text, tables and JSON, under each option of the reader.

#![no_main]

use nextpiece::{Lines, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = ReadOptions::new();
    let options = match bytes.len() % 16 {
        0 => plain.order("TJZOSLI"),
        1 => plain.column("piece"),
        2 => plain.column("2"),
        3 => plain.lines(Lines::Players),
        4 => plain.lines(Lines::Wrap),
        5 => plain.lines(Lines::Paragraphs),
        6 => plain.order("cyan=I,long bar=L,a=T,70=Z"),
        7 => plain.order("YRB"),
        8 => plain.matching(r"[:=] ?([^,]*)"),
        9 | 10 => plain.order("IJLOSTZ"),
        _ => plain,
    };
    nextpiece_fuzz::check_recording(bytes, &options);
});
