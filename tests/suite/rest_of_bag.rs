//! What `next` says is left in the bag, against every sequence that the rule can deal.

use std::collections::BTreeMap;

use nextpiece::{AnyTracker, DealOptions, Method, NextOdds, OddsOptions, Piece, Randomizer};

fn next(spec: &str, start: bool, after: &str) -> NextOdds {
    Randomizer::new(spec).unwrap().next_odds(&OddsOptions::new().start(start).after(after)).unwrap()
}

/// Every sequence of this many more pieces that agrees with `known`, with its chance.
fn sequences(tracker: &AnyTracker, known: &[Option<Piece>]) -> Vec<(Vec<Piece>, f64)> {
    let Some((wanted, later)) = known.split_first() else { return vec![(Vec::new(), 1.0)] };
    let mut all = Vec::new();
    for piece in (0..tracker.odds().len()).map(Piece::new) {
        let mut next = tracker.clone();
        if wanted.is_none_or(|wanted| wanted == piece) && next.see(piece).is_ok() {
            all.extend(sequences(&next, later).into_iter().map(|(rest, chance)| {
                ([&[piece], &rest[..]].concat(), chance * tracker.chance(piece))
            }));
        }
    }
    all
}

/// Holds the answer to the games in which `after` begins at one of `places`, and bags end at `ends`.
fn check(spec: &str, start: bool, after: &str, places: std::ops::Range<usize>, ends: &[usize]) {
    let randomizer = Randomizer::new(spec).unwrap();
    let (set, mut expected) = (randomizer.pieces(), BTreeMap::<String, f64>::new());
    for place in places {
        let mut known = vec![None; place];
        known.extend(set.read(after).unwrap().into_iter().map(Some));
        let now = known.len();
        known.resize(*ends.iter().find(|&&end| end >= now).unwrap(), None);
        for (mut pieces, chance) in sequences(&randomizer.tracker().unwrap(), &known) {
            pieces[now..].sort();
            *expected.entry(set.write(&pieces[now..])).or_default() += chance;
        }
    }
    let (bag, total) = (next(spec, start, after).bag.expect(spec), expected.values().sum::<f64>());
    assert_eq!(bag.len(), expected.len(), "{spec} after {after}");
    assert!(bag.is_sorted_by(|a, b| a.chance.value() >= b.chance.value()));
    for rest in bag {
        assert_eq!(rest.chance.method(), Method::Exact);
        let gap = rest.chance.value() - expected[&rest.left] / total;
        assert!(gap.abs() < 1e-12, "{spec} after {after}: {rest:?}");
    }
}

#[test]
fn from_the_start_it_is_what_every_sequence_gives() {
    for (keys, ends) in [
        ("copies=2", &[0, 6][..]),
        ("copies=I:3/1", &[0, 5]),
        ("extra=2", &[0, 5]),
        ("extra=2,from=bag", &[0, 5]),
        ("extra=1/2/0,from=bag", &[0, 4, 9]),
        ("copies=2,extra=1,deal=4", &[0, 4, 8]),
        ("extra=1,first=IJ,opening=rotate", &[0, 4, 8]),
        ("copies=2,max-run=1", &[0, 6]),
    ] {
        let spec = format!("bag:pieces=IJL,{keys}");
        let game = Randomizer::new(&spec).unwrap().deal(&DealOptions::new().seed("1"));
        let pieces = game.unwrap().take_game(5).pieces;
        for length in 0..=5 {
            check(&spec, true, &pieces[..length], 0..1, ends);
        }
    }
}

#[test]
fn in_a_long_game_it_is_what_every_place_in_a_bag_gives() {
    for (keys, size) in
        [("copies=1", 3), ("copies=2", 6), ("copies=I:2/1", 4), ("extra=1", 4), ("deal=2", 2)]
    {
        for after in ["", "I", "II", "IJL"] {
            let ends = [0, size, 2 * size];
            check(&format!("bag:pieces=IJL,{keys}"), false, after, 0..size, &ends);
        }
    }
}

#[test]
fn at_a_place_with_unseen_pieces_every_choice_from_the_rest_is_as_likely() {
    let options = OddsOptions::new().at(13).after("T?J");
    let bag = Randomizer::new("bag7").unwrap().next_odds(&options).unwrap().bag.unwrap();
    let left: Vec<&str> = bag.iter().map(|rest| &*rest.left).collect();
    assert_eq!(left, ["IL", "IO", "IS", "IZ", "LO", "LS", "LZ", "OS", "OZ", "SZ"]);
    assert!(bag.iter().all(|rest| rest.chance.fraction().unwrap() == "1/10"));
}

#[test]
fn a_bag_too_large_to_solve_agrees_with_its_odds() {
    for after in ["", "TTS"] {
        let answer = next("bag14", false, after);
        let bag = answer.bag.unwrap();
        assert!(!after.is_empty() || bag.len() == 2_186);
        for (name, chance) in answer.next.iter() {
            let share = |left: &str| match left.len() {
                0 => 1.0 / 7.0,
                length => left.matches(name).count() as f64 / length as f64,
            };
            let sum: f64 = bag.iter().map(|rest| rest.chance.value() * share(&rest.left)).sum();
            assert!((sum - chance.value()).abs() < 1e-12, "{name} after {after}");
        }
    }
}

#[test]
fn too_many_possibilities_are_listed_by_length() {
    let bag = next("bag63", false, "").bag.unwrap();
    assert_eq!(bag.len(), 63);
    assert!(bag.iter().all(|rest| rest.chance.fraction().unwrap() == "1/63"));
    let longest = &bag.iter().max_by_key(|rest| rest.left.len()).unwrap().left;
    assert_eq!((longest.matches('I').count(), longest.matches('?').count()), (8, 6));

    let huge = next("bag:copies=100000000", true, "T");
    assert!(huge.bag.is_none() && huge.notes[0].contains("more than 1,000"));
    assert!(next("nes", false, "T").bag.is_none());
}

#[test]
fn the_report_says_it_in_words() {
    for (start, after, words) in [
        (true, "", "Place: a new bag is next."),
        (false, "TTJZOS", "Place: this bag has 2 pieces left (IL)."),
        (false, "", "Place: any of 7 in the bag, all equally likely."),
        (false, "TST", "50.00% chance that this bag has 5 pieces left (IJLOZ);"),
    ] {
        let report = next("bag7", start, after).to_string();
        assert!(report.contains(words), "{report}");
    }
}
