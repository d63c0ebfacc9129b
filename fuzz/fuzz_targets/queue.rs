//! Patterns of queues and solution-finder's files, as far as their odds.

#![no_main]

use nextpiece::{OddsOptions, Randomizer};
use nextpiece_fuzz::{accepted, assert_printable};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule = if text.len().is_multiple_of(8) { "dr-mario" } else { "uniform" };
    let options = OddsOptions::new().start(true).hold(text.len().is_multiple_of(3));
    if let Some(odds) =
        accepted(Randomizer::new(rule).unwrap().queue_file_odds("file", text, &options))
    {
        assert!((0.0..=1.0).contains(&odds.probability.value()));
        assert_printable(&odds.to_string());
    }
});
