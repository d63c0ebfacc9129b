//! `odds` for queues, and at a game's Nth piece.

use nextpiece::{Method, Odds, OddsOptions, Randomizer};

use crate::support::{assert_refused, data, json, json_lines, run};

fn odds(rule: &str, queue: &str, options: &OddsOptions) -> Odds {
    Randomizer::new(rule).unwrap().queue_odds(queue, options).unwrap()
}

#[test]
fn queues_have_their_exact_odds() {
    for case in json_lines("queues.jsonl") {
        let text = |key: &str| case[key].as_str();
        let options = OddsOptions::new().hold(case["hold"] == true);
        let options = case["at"].as_u64().into_iter().fold(options, OddsOptions::at);
        let options = text("held").into_iter().fold(options, OddsOptions::held);
        let odds = odds(text("randomizer").unwrap(), text("queue").unwrap(), &options);
        assert_eq!(odds.queues, case["count"].as_u64(), "{case}");
        assert_eq!(odds.probability.fraction().as_deref(), text("fraction"), "{case}");
    }
}

#[test]
fn millions_of_queues_are_answered_exactly() {
    for (queue, at, count) in [("*p7,*p4", 1, 4_233_600), ("*p2,*p7,*p2", 41, 8_890_560)] {
        let in_bags = odds("bag7", queue, &OddsOptions::new().at(at));
        assert_eq!((in_bags.queues, in_bags.probability.value()), (Some(count), 1.0));
        let at_random = odds("uniform", queue, &OddsOptions::new()).probability;
        assert_eq!(at_random.method(), Method::Exact);
        assert!((at_random.value() * 7_f64.powi(11) - count as f64).abs() < 1e-3);
    }
}

#[test]
fn a_place_is_as_many_unknown_pieces_from_the_start() {
    for rule in ["bag7", "nes", "tgm1"] {
        let rule = Randomizer::new(rule).unwrap();
        let chance = |pattern, options| rule.odds(pattern, &options).unwrap().probability;
        let (start, at) = (OddsOptions::new().start(true), OddsOptions::new().at(7));
        assert_eq!(chance("[SZ]T", at.clone()), chance(".{6}[SZ]T", start.clone()));
        let given = chance("....L.T", start.clone()).value() / chance("....L", start).value();
        assert!((chance("T", at.clone().after("L?")).value() - given).abs() < 1e-12);
        let next = rule.next_odds(&at.after("L?")).unwrap().next;
        assert!((next.get("T").unwrap().value() - given).abs() < 1e-12);
    }
}

#[test]
fn a_late_place_keeps_its_precision() {
    let [late, long_run] = [OddsOptions::new().at(20_000), OddsOptions::new()]
        .map(|place| odds("nes", "TT", &place).probability);
    let (low, high) = late.bounds().unwrap();
    assert!(high - low < 1e-9 && (low..=high).contains(&long_run.value()), "{late}");
}

#[test]
fn sampling_agrees_with_the_chain() {
    for options in [
        OddsOptions::new().at(13).after("T?").hold(true),
        OddsOptions::new().after("?S").held("T"),
        OddsOptions::new().at(6).within(5),
    ] {
        let odds = odds("bag14", "[TSZ]p2,[^O]", &options.simulate(400_000));
        let (low, high) = odds.simulated.unwrap().probability.bounds().unwrap();
        assert!((low..=high).contains(&odds.probability.value()), "{}", odds.question);
        assert!(high - low < 0.06);
    }
}

#[test]
fn a_result_file_is_weighted_and_its_share_is_told() {
    // It lists the 42 pairs of different pieces, and those with an L or a J succeed.
    let cover = data("cover.csv");
    let arguments = ["odds", "bag14", "--queues", cover.to_str().unwrap(), "--at", "1"];
    let found = json(&arguments);
    assert_eq!((&found["queues"], &found["listed"]), (&22.into(), &42.into()));
    assert_eq!(found["probability"]["fraction"], "44/91");
    assert_eq!(found["covered"]["fraction"], "12/13");
    assert_refused(&[&arguments[..], &["--hold"]].concat(), &["allow for hold already"]);

    let utf_16 = format!("\u{feff}{}", std::fs::read_to_string(cover).unwrap());
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    let again = json(&["odds", "bag14", "--queues", saved.path().to_str().unwrap(), "--at", "1"]);
    assert_eq!(again["probability"], found["probability"]);
}

#[test]
fn a_regular_expression_that_looks_like_queues_gets_a_hint() {
    assert_refused(&["odds", "bag7", "*p7"], &["--queue '*p7'"]);
    assert!(run(&["odds", "bag7", "TI*O"]).stderr.contains("--queue 'TI*O'"));
    assert!(!run(&["odds", "bag7", "T.*O"]).stderr.contains("--queue"));
}

#[test]
fn bad_questions_are_refused() {
    assert_refused(&["odds", "bag7", "T", "--hold"], &["--queue"]);
    assert_refused(&["odds", "bag7", "T", "--queue", "T"], &["either a pattern"]);
    assert_refused(&["odds", "bag7", "--queue", "T", "--held", "Q"], &["--held: 'Q'"]);
    let slow = ["odds", "pool:size=255,tries=255,copies=255", "T", "--at", "100000"];
    assert_refused(&slow, &["--at: this rule deals too slowly"]);
    assert_refused(&["next", "bag7", "--at", "0"], &["--at: give 1 to 100,000"]);
    assert_refused(&["next", "bag7", "--at", "2", "--after", "TS"], &["1 piece before it"]);
    assert_refused(&["next", "bag7", "--at", "5", "--after", "T?T"], &["piece 3 (T)", "after T?"]);
}
