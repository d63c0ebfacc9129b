//! Large and hostile files.

use nextpiece::{Bag7, PieceSet, ReadOptions, Recording};
use proptest::prelude::*;

use super::{games, gzip, read_with};

#[test]
fn each_limit_is_named() {
    assert!(games(vec![0; Recording::MAX_BYTES + 1]).contains("limit of 128 MiB"));
    let bomb = gzip(&vec![b'T'; 1 << 20]).repeat(129);
    assert!(games(bomb).contains("unpacks to more than the limit"));
    assert!(games("[".repeat(100_000)).contains("limit of 32"));
}

#[test]
fn an_endless_dealer_is_refused() {
    let error = Recording::from_pieces(PieceSet::TETROMINOES, Bag7::new(1)).unwrap_err();
    assert!(error.to_string().contains("limit of 20,000,000 pieces"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics(
        text in r##"(T|j|YB|0|12|é|piece|game|ms|N4I|null|[-\n\n\r,,;|:.#?"\\\[\]{} \t])*"##,
        order in prop::option::of(prop::sample::select(&["TJZOSLI", "YRB"][..])),
        column in prop::option::of(prop::sample::select(&["piece", "2"][..])),
    ) {
        let options = order.into_iter().fold(ReadOptions::new(), ReadOptions::order);
        let options = column.into_iter().fold(options, ReadOptions::column);
        if let Ok(recording) = read_with(&text, &options) {
            prop_assert!(recording.games().iter().all(|game| !game.pieces().is_empty()));
        }
    }
}
