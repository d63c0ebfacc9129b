//! Ids and specs.

#![no_main]

libfuzzer_sys::fuzz_target!(|spec: &str| {
    nextpiece_fuzz::check_rule(nextpiece::Randomizer::new(spec));
});
