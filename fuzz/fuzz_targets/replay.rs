//! Replays, plain and packed. Its seeds are what part it from `recording`.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    nextpiece_fuzz::check_recording(text.as_bytes(), &nextpiece::ReadOptions::new());
});
