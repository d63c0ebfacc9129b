//! Rule files. Those of version 1 must load, and mean the same, for ever.

use nextpiece::Randomizer;

use crate::support::{assert_refused, json};

fn fixture(name: &str) -> String {
    format!("tests/data/rules/version-1/{name}.toml")
}

fn pieces(randomizer: &str) -> serde_json::Value {
    json(&["deal", randomizer, "--seed", "1", "-n", "2500"])["pieces"].take()
}

#[test]
fn a_family_in_a_file_deals_what_its_spec_deals() {
    for (name, spec) in [
        ("tgm2", "history:size=4,tries=6,start=ZSSZ,first=IJLT"),
        ("schedule", "bag:extra=3/2/1/1/0,from=bag,pieces=FILNPTUVWXYZ,loop=1000"),
        ("drought", "drought:power=2.5,cap=16,start=O:2/SZ:0/3"),
        ("after", "table:after-S=Z:0/1,after-SS=IT,else=I:2/1"),
    ] {
        assert_eq!(pieces(&fixture(name)), pieces(spec), "{name}");
    }
}

#[test]
fn a_table_of_states_has_the_odds_that_it_spells_out() {
    let file = fixture("states");
    let fraction = |arguments: &[&str]| {
        json(&[&["odds", &file], arguments].concat())["probability"]["fraction"].take()
    };
    // 3/4 x 1/5 + 1/4 x 2/3, and in the long run 5/8 x 1/5 + 3/8 x 2/3.
    assert_eq!(
        [fraction(&["R", "--start"]), fraction(&["R"]), fraction(&["RB"])],
        ["19/60", "3/8", "0/1"]
    );
    assert!(pieces(&file).as_str().unwrap().starts_with("RGGBGRRGBRRGBBBGGRRGGBGBGBRRRR"));
}

#[test]
fn errors_give_the_file_the_line_and_the_remedy() {
    for (text, expected) in [
        ("", "line 1: the format's version is missing"),
        ("\nversion = 2\nshape = 1", "line 2: this nextpiece reads version 1, not '2'"),
        ("version = 1", "line 1: there is no rule"),
        ("version = 1\n\nfamily = bag", "line 3: "),
        (
            "\u{feff}version = 1\r\nfamily = 'bga'",
            "line 2: unknown family 'bga'; did you mean 'bag'?",
        ),
        ("version = 1\nfamily = 'bag'\nz = 1\ncopys = 2", "line 3: bag has no key 'z'"),
        ("version = 1\nfamily = 'bag'\ncopies = -1", "line 3: copies takes a whole number"),
        ("version = 1\nfamily = 'bag'\ncopies = true", "line 3: expected a number or text"),
        ("version = 1\nfamily = 'shares'", "line 2: weights is missing"),
        ("version = 1\nfamily = 'table'\n[after]\nI = 'J'\nX = 'I'", "line 5: in 'X', piece 1"),
        ("version = 1\nfamily = 'bag'\n[states]", "line 2: a file has a family or [states]"),
        ("version = 1\n[states]", "line 2: [states] needs a state"),
        ("version = 1\n[states]\na = []", "line 3: give some piece a weight"),
        ("version = 1\n[states]\na = 'I'", "line 3: a state is a list of moves"),
        ("version = 1\n[states]\na = ['I']", "line 3: a move needs its pieces"),
        ("version = 1\n[states]\na = [{ piece = 'I' }]", "line 3: a move has no key 'piece'"),
        (
            "version = 1\n[states]\ncalm = [\n{ pieces = 'I', next = 'clam' }]",
            "line 4: there is no state 'clam'; did you mean 'calm'?",
        ),
        (
            "version = 1\n[states]\na = [{ pieces = 'I' }]\nb = [{ pieces = 'I' }]",
            "line 2: start is missing",
        ),
        (
            "version = 1\nstart = { a = 0 }\n[states]\na = [{ pieces = 'I' }]",
            "line 2: give some state a weight",
        ),
    ] {
        let message = Randomizer::from_toml("my.toml", text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("my.toml, {expected}")), "{text:?}: {message}");
    }
    assert_refused(&["stats", "nowhere.toml"], &["nowhere.toml", "check the path"]);
}
