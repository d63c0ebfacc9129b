//! Rule files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    nextpiece_fuzz::check_rule(nextpiece::Randomizer::from_toml("fuzz.toml", text));
});
