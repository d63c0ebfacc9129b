//! `nextpiece design`.

use crate::support::{assert_refused, json};

#[test]
fn limits_may_be_given_one_by_one() {
    let found =
        json(&["design", "--set=ABC", "--max-drought=A:3", "--max-drought=5", "--max-run=2"]);
    assert_eq!(found["limits"], "max-drought=A:3/5,max-run=2");
    assert_eq!(found["bound"]["method"], "numeric");
    for design in found["designs"].as_array().unwrap() {
        let stats = &json(&["stats", design["spec"].as_str().unwrap()])["randomizers"][0];
        let [ours, theirs] = [design, stats].map(|of| of["entropy"]["value"].as_f64().unwrap());
        assert!((ours - theirs).abs() < 1e-9, "{design}");
        assert!(stats["drought"]["A"]["max"]["value"].as_u64().unwrap() <= 3);
    }
}

#[test]
fn bad_wishes_are_refused() {
    assert_refused(&["design", "--max-drought", "5"], &["--max-drought", "6 can be kept"]);
    assert_refused(&["design", "--max-run", "SZ:3"], &["--max-run", "[SZ]:3"]);
    assert_refused(&["design", "--max-drought", "Q:9"], &["--max-drought", "'Q'"]);
}
