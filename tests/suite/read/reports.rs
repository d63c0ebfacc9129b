//! Small made-up files that were once misread, each with its model-labelled answer.

use serde_json::json;

use crate::support::{assert_refused, json, run};

const ORDER: [&str; 2] = ["--order", "IJLOSTZ"];

fn path(name: &str) -> String {
    format!("tests/data/reports/reading/{name}")
}

#[track_caller]
fn read(name: &str, options: &[&str]) -> serde_json::Value {
    json(&[&["read", &path(name)], options].concat())
}

#[test]
fn every_notation_of_one_sound_game_gives_that_game() {
    let plain = std::fs::read_to_string(path("game-over.log")).unwrap();
    let game: String = plain.lines().take(210).collect();
    let java = "LineShape,MirroredLShape,LShape,SquareShape,SShape,TShape,ZShape";
    for (name, options) in [
        ("game-over.log", &[][..]),
        ("heading-struct.log", &[]),
        ("heading-words.log", &[]),
        ("heading-digits.log", &ORDER),
        ("label-digits-mixed.log", &["--order", "IJLOSTZ", "--column", "piece"]),
        ("baglist-digits.log", &ORDER),
        ("baglist-digits.log", &["--order", "IJLOSTZ", "--lines", "wrap"]),
        ("events.csv", &[]),
        ("current-next-lines.log", &["--column", "Current"]),
        ("current-next.log", &["--match", r"Current: (\w)"]),
        ("padded-digits.txt", &ORDER),
        ("names-block.txt", &[]),
        ("names-java.txt", &["--order", java]),
        ("key-value.log", &["--column", "piece"]),
        ("savetxt.txt", &ORDER),
    ] {
        assert_eq!(read(name, options)["games"], json!([game]), "{name}");
    }
    for (name, options, expected) in [
        ("current-next.log", &["--column", "Next"][..], format!("{}J", &game[1..])),
        ("current-next-lines.log", &["--column", "Next"], format!("{}J", &game[1..])),
        ("queue-window.log", &[], format!("{game}JIOL")),
    ] {
        assert_eq!(read(name, options)["games"], json!([expected]), "{name}");
    }
    assert!(read("game-over.log", &[])["notes"][0].as_str().unwrap().contains("line 211"));
}

#[test]
fn sound_games_pass_their_audit() {
    for (name, option) in [
        ("heading-struct.log", "--start"),
        ("events.csv", "--start"),
        ("queue-window.log", "--start"),
        ("blank-line-games.txt", "--lines=paragraphs"),
    ] {
        let audit = json(&["audit", &path(name), "--expect", "bag7", "--exact", option]);
        assert_eq!(audit["verdict"], "ok", "{name}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused() {
    for (name, options, parts) in [
        ("label-digits-mixed.log", &ORDER[..], &["--column piece", "--column lines"][..]),
        ("current-next-lines.log", &[], &["line 1", "--column Current", "--column Next"]),
        ("names-java.txt", &[], &["--order"]),
        ("frames.json", &[], &["frames", "67 ms apart"]),
        ("minus-one.csv", &ORDER, &["line 52", "'-1'"]),
        ("one-doubled-cell.csv", &[], &["line 702"]),
        ("jstris-pentomino.json", &[], &["pentominoes"]),
        ("jstris-map-queue.json", &[], &["TTTTIIII"]),
        ("jstris-v1.json", &[], &["version 1"]),
        ("tetrio-map-queue.ttr", &[], &["TTTTIIII"]),
    ] {
        assert_refused(&[&["audit", &path(name)], options].concat(), parts);
    }
    let doubled = path("one-doubled-cell.csv");
    assert_eq!(run(&["audit", &doubled, "--expect", "bag7", "--lines", "wrap"]).status, 1);
}

#[test]
fn pills_and_odd_files_give_their_pieces() {
    for (name, options, opening, count) in [
        ("pill-pairs.jsonl", &["--column", "pill", "--order", "YRB"][..], "BY RB BR BB", 20),
        ("seed-then-pills.txt", &[], "YY BB RR RY", 60),
        ("multiline-cell.csv", &[], "TJZO", 4),
        ("one-bad-byte.txt", &[], "TJZOSLIJTZLOSITZ", 16),
        ("jstris-old-sprint.json", &[], "LSTZIJO", 140),
        ("jstris-big-sprint.json", &[], "SLTZIJO", 140),
    ] {
        let read = read(name, options);
        assert!(read["games"][0].as_str().unwrap().starts_with(opening), "{name}: {read}");
        assert_eq!(read["pieces"], count, "{name}");
    }
    assert_eq!(read("seed-then-pills.txt", &[])["seeds"], json!(["2", "4", "6"]));
    let dealt = run(&["deal", "nullpomino-bag-noszo", "--seed", "0x1a2b3c4d5e6f7081", "-n", "140"]);
    assert_eq!(run(&["read", &path("nullpomino.rep")]).stdout, dealt.stdout);
}

#[test]
fn times_keep_their_size_and_pass_midnight() {
    assert_eq!(read("german-ms.csv", &[])["seconds"][0][0], 1.234);
    let seconds: Vec<f64> = (86_392..86_408).map(f64::from).collect();
    assert_eq!(read("midnight.csv", &[])["seconds"], json!([seconds]));
}
