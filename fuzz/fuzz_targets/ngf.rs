//! NESTrisChamps captures. The input is cut into frames of one version, so that it reaches the reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A frame's fields come first, and the board that fills the rest is never read.
    const FIELDS: usize = 23;
    let Some((version, fields)) = bytes.split_first() else { return };
    let version = 1 + version % 3;
    let mut capture = Vec::new();
    for fields in fields.chunks(FIELDS) {
        let mut frame = fields.to_vec();
        frame.resize(70 + usize::from(version), 0);
        // The low bits say how long the frame is held, since a counter has to settle.
        let repeats = 1 + usize::from(frame[0] & 31);
        frame[0] = version << 5;
        capture.extend(frame.repeat(repeats));
    }
    nextpiece_fuzz::check_recording(&capture, &nextpiece::ReadOptions::new());
});
