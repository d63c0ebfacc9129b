//! Patterns, as far as their odds.

#![no_main]

use nextpiece::{OddsOptions, Randomizer};
use nextpiece_fuzz::{accepted, assert_printable};

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    let rule = if pattern.len().is_multiple_of(4) { "dr-mario" } else { "reroll" };
    let odds = Randomizer::new(rule).unwrap().odds(pattern, &OddsOptions::new().start(true));
    if let Some(odds) = accepted(odds) {
        assert!((0.0..=1.0).contains(&odds.probability.value()));
        assert_printable(&odds.to_string());
    }
});
