//! Saved state: what is accepted saves to the same state again.

#![no_main]

use nextpiece::rule::{Bag, History};
use nextpiece::{Bag7, Dealer, Saved};
use nextpiece_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(saved) = serde_json::from_slice::<Saved>(bytes) else { return };
    if let Some(dealer) = accepted(Dealer::restore(History::TGM2, &saved)) {
        assert_eq!(dealer.save(), saved);
    }
    let bag = accepted(Dealer::restore(Bag::SEVEN, &saved));
    assert_eq!(serde_json::from_slice::<Bag7>(bytes).is_ok(), bag.is_some());
});
