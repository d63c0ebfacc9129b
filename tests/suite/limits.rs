//! Every command on rules with limits, from specs and from rule files.

use nextpiece::{DealOptions, Randomizer};
use serde_json::json;

use crate::support::{assert_refused, json};

#[test]
fn stats_prove_the_limits_even_where_they_sample() {
    let stats = &json(&["stats", "nes:max-drought=I:20,max-run=[SZ]:3"])["randomizers"][0];
    for (limit, most) in [(&stats["drought"]["I"]["max"], 20), (&stats["longest_snake_run"], 3)] {
        assert_eq!((&limit["value"], &limit["status"]), (&json!(most), &json!("proved")));
    }
    assert_eq!(stats["drought"]["T"]["max"]["status"], "unbounded");

    let sampled = &json(&["stats", "uniform:max-drought=I:9,max-run=S:99", "--simulate", "20000"])
        ["randomizers"][0]["simulated"];
    assert_eq!(sampled["drought"]["I"]["max"], json!({"value": 9, "status": "proved"}));
    assert_eq!(sampled["longest_run"]["S"]["status"], "seen");
}

#[test]
fn odds_are_exact() {
    let fraction = |arguments: &[&str]| {
        json(&[&["odds"], arguments].concat())["probability"]["fraction"].clone()
    };
    assert_eq!(fraction(&["bag:max-run=1", "I", "--start", "--after", "IJLOSTZ"]), "1/6");
    assert_eq!(fraction(&["bag:copies=I:2/1", "I"]), "1/4");
    // A wait of 0, 1 or 2 comes in the ratio 4 : 2 : 1, and an A follows the last for certain.
    assert_eq!(fraction(&["uniform:max-drought=A:2,pieces=AB", "A"]), "4/7");
}

#[test]
fn a_tracker_knows_when_a_piece_is_forced() {
    let rule = Randomizer::new("history:max-drought=I:3").unwrap();
    let mut tracker = rule.tracker().unwrap();
    rule.pieces().read("SZT").unwrap().into_iter().for_each(|piece| tracker.see(piece).unwrap());
    assert_eq!(tracker.odds()[0], 1.0);
}

#[test]
fn rule_files_take_limits() {
    let deal = |rule: Randomizer| {
        Vec::from_iter(rule.deal(&DealOptions::new().seed_number(3)).unwrap().take(500))
    };
    let file = |text: &str| Randomizer::from_toml("limits.toml", &format!("version = 1\n{text}"));
    let family = "family = 'bag'\ncopies = { I = 2 }\nmax-drought = 11\nmax-run = { '[SZ]' = 1, others = 2 }";
    let spec = Randomizer::new("bag:copies=I:2/1,max-drought=11,max-run=[SZ]:1/2").unwrap();
    assert_eq!(deal(file(family).unwrap()), deal(spec));

    // An S leads to a state that deals two Z, so it is left out long before a limit breaks.
    let states = "start = 'a'\n[states]\na = [{ pieces = 'IT' }, { pieces = 'S', next = 'b' }]\n\
                  b = [{ pieces = 'Z', next = 'c' }]\nc = [{ pieces = 'Z', next = 'a' }]";
    let limited = file(&format!("max-run = 'Z:1'\n{states}")).unwrap();
    let text = limited.pieces().write(&deal(limited));
    assert!(text.contains("IT") && !text.contains(['S', 'Z']));
    let error = file(&format!("max-drought = 'O:5'\n{states}")).unwrap_err().to_string();
    assert!(
        error.starts_with("limits.toml, line 2: this rule cannot keep max-drought=O:5"),
        "{error}"
    );
}

#[test]
fn an_id_with_a_limit_is_shown_its_spec() {
    assert_refused(&["deal", "bag14:max-run=1"], &["write bag:copies=2,max-run=1"]);
}
