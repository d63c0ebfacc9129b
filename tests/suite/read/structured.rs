//! Tables and JSON.

use nextpiece::{Lines, ReadOptions};

use super::{
    BAGS, advised, assert_all_read, assert_all_refused, assert_noted, games, games_with, log, read,
};

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    assert_all_read(
        "TJZ/OS",
        &[
            "\"run_id\",\"move\",\"letter\",\"game_version\"\n7,1,\"T\",1.2\n7,2,J,1.2\n7,3,Z,1.2\n9,1,O,1.2\n9,2,S,1.2",
            "sep=;\nMy log;;\n;;\nGame;Piece;Note\n1;T;\"a;b\"\n;J;\n;Z;\n;;\n2;O;\n;S;\nTotal;5;",
            "player\twhat\nA\tT\nB\tO\nA\tJ\nB\tS\nA\tZ",
            "| game | piece |\n|---|---|\n| 1 | T |\n| 1 | J |\n| 1 | Z |\n| 2 | O |\n| 2 | S |",
            "#,piece,next\n1,T,J\n2,J,Z\n3,Z,O\n1,O,S\n2,S,L",
            "```\ngame,piece,time\n,,ms\n１,T,0\n1,J,1\nn/a,Z,2\n2,O,0\n2,S,1\n```",
            "seed,pieces\n12,TJZ\n34,OS",
            "Game 1,Game 2\nT,O\nJ,S\nZ,",
        ],
    );
    assert_all_read(
        "TJZ",
        &["1,T\n2,J\n3,Z", "i,t\n1,T\n2,J\n3,Z", "n,piece\n1,T\n2,J\nn,piece\n3,Z"],
    );
}

#[test]
fn columns_between_blanks_may_hold_words() {
    assert_all_read(
        "TJZOS",
        &[
            "true T 4\nfalse J 2\ntrue Z 4\nfalse O 1\ntrue S 0",
            "x shape note\n9 T\n7 J nice one\n4 Z\n6 O\n1 S nice one",
            "piece seed note\nT 42 nice one\nJ 42\nZ 42\nO 42\nS 42 nice one",
        ],
    );
    let numbered = "event shape dir\nspawn 5 left\nspawn 1 right\nspawn 6 left\nspawn 3 right";
    assert_eq!(games_with(numbered, &ReadOptions::new().order("IJLOSTZ")), "TJZO");
    let shifted = "piece note game\nT 1\nJ nice one 1\nZ 1\nO nice one 1\nS 1";
    assert!(games(shifted).starts_with("line "));
    let (labelled, options) =
        ("0:01 left T\n0:02 right J\n0:03 left Z\n0:04 right O", ReadOptions::new());
    let error = games(labelled);
    assert!(advised(&error, &options).any(|told| games_with(labelled, &told) == "TJZO"), "{error}");
}

#[test]
fn row_numbers_are_told_from_digits_that_rise_by_chance() {
    let options = ReadOptions::new().order("IJLOSTZ");
    let digits = log("{n}");
    let digits: Vec<&str> = digits.lines().collect();
    for (width, count) in [(7, 3), (7, 8), (5, 5)] {
        let rows = digits.chunks(width).take(count).zip(1..);
        let text: String = rows.map(|(row, n)| format!("{n} {}\n", row.join(" "))).collect();
        assert!(games_with(&text, &options).contains("--lines wrap if the rows"), "{text}");
        assert_eq!(games_with(&text, &options.clone().lines(Lines::Wrap)), BAGS[..width * count]);
    }
    let rising = "0,1,2,3,4,5,6\n1,0,3,2,5,6,4\n2,6,0,1,3,4,5\n3,5,1,0,6,2,4";
    assert_eq!(games_with(rising, &options), "IJLOSTZJIOLTZSLZIJOSTOTJIZLS");
}

#[test]
fn short_arrays_of_numbers_are_rows() {
    let options = ReadOptions::new().order("IJLOSTZ");
    let pairs = log("[{random}, {n}]");
    let list = format!("[{}]", pairs.trim().replace('\n', ","));
    for text in [format!("{{\"moves\": {list}}}"), list, pairs] {
        assert!(games_with(&text, &options).contains("by its number with --column"), "{text}");
        assert_eq!(games_with(&text, &options.clone().column("2")), BAGS);
    }
    assert_eq!(games_with(log("[{i}, \"{p}\"]"), &ReadOptions::new().column("2")), BAGS);
    assert_eq!(games_with(r#"{"1": [[0, 1]], "2": [[5, 6]]}"#, &options.column("2")), "TZ");
}

#[test]
fn json_is_read_in_any_plain_layout() {
    assert_all_read(
        "TJ?",
        &[
            r#"["T", "j", null]"#,
            r#""TJ?""#,
            "```json\n// a log\n{\"pieces\": \"TJ?\"}\n```",
            r#"{"name": "x", "pieces": "TJ?"}"#,
            r#"[{"type": "T", "x": 3}, {"x": 4, "type": "J"}, {"type": "?"}]"#,
            "{\"piece\":\"T\",\"next\":\"J\"}\n{\"event\":\"pause\"}\n{\"piece\":\"J\"}\n{\"piece\":null}",
            r#"{"log": {"moves": [{"piece": {"shape": "T"}}, {"piece": {"shape": "J"}}, {"piece": null}]}}"#,
        ],
    );
    assert_all_read(
        "TJZ/OS",
        &[
            r#"{"games": ["TJZ", "OS"]}"#,
            r#"[["T","J","Z"], ["O","S"]]"#,
            "{\"seed\":1,\"pieces\":\"TJZ\"}\n{\"seed\":2,\"pieces\":[\"O\",\"S\"]}",
            r#"{"player1": "TJZ", "player2": "OS"}"#,
            r#"[{"game":1,"piece":"T"},{"game":2,"piece":"O"},{"game":1,"piece":"J"},{"game":1,"piece":"Z"},{"game":2,"piece":"S"}]"#,
        ],
    );
    assert_eq!(read("[\n\"T\",\n\n\"J\"]").games()[0].place(1).line, Some(4));
}

#[test]
fn what_read_prints_reads_back() {
    for text in ["TJZOSLI\n---\nTJZOSLI\n---\nT", "YB ? RR\n---\nBY", "?"] {
        assert_eq!(games(serde_json::to_string(&read(text)).unwrap()), games(text));
    }
}

#[test]
fn an_ambiguous_or_damaged_file_names_its_cause() {
    assert_all_refused(&[
        ("dealt,held\nT,J\nZ,O", "--column"),
        ("n,piece\n1,3\n2,0", "--order TJZOSLI"),
        ("n,score\n1,300\n2,900", "--column"),
        ("1,X\n2,J\n3,Z", "line 1: column 2: 'X'"),
        ("piece,note\nT,\"oops\nJ,a\nZ,b", "quotation mark"),
        (r#"{"dealt": "TJZ", "placed": "JTZ"}"#, "--column"),
        (r#"[{"piece": "T"}, {"piece": "J"#, "cut short"),
        (r#"[{"piece": "T", "piece": "J"}]"#, "all hold pieces"),
        ("[0, 1, 2]", "--order TJZOSLI"),
        ("[\"T\",\n\"X\"]", "line 2: 'X'"),
        (r#"{"score": true}"#, "none of the fields 'score'"),
    ]);
    assert_eq!(games("n,piece\n1,T\n2,\n3,Z"), "T?Z");
    assert_noted("n,piece\n1,T\n2,\n3,Z", "line 3: a row has no piece");
}

#[test]
fn options_settle_what_is_ambiguous() {
    let options = ReadOptions::new;
    let table = "dealt,held\nT,J\nZ,O";
    assert_eq!(games_with(table, &options().column("Held")), "JO");
    assert_eq!(games_with(table, &options().column("1")), "TZ");
    assert_eq!(games_with(table, &options().lines(Lines::Players)), "TZ/JO");
    assert!(games_with(table, &options().column("next")).contains("only 'dealt', 'held'"));
    assert_eq!(games_with(r#"{"a": {"b": "TJ", "c": "ZO"}}"#, &options().column("c")), "ZO");
    for text in ["1,6\n2,0\n3,3\n4,0", "game,kind\n1,6\n1,0\n1,3.0\n1,0", "[6, 0, 3, 0]"] {
        assert_eq!(games_with(text, &options().order("TJZOSLI")), "ITOT", "{text}");
    }
}

#[test]
fn times_become_seconds() {
    for text in [
        "piece,spawn_ms\nT,0\nJ,1500",
        "piece;Time (s)\nT;0\nJ;1,500",
        "piece,time_ms\nT,0\nJ,\"1,500\"",
        "piece,time\nT,00:00.0\nJ,00:01.5",
        "piece,time\nT,0\nJ,1500",
        r#"{"pieces": "TJ", "frames": [0, 90.1482]}"#,
        r#"[{"piece": "T", "ms": 0}, {"piece": "J", "ms": 1500}]"#,
    ] {
        let recording = read(text);
        assert!((recording.games()[0].times().expect(text)[1] - 1.5).abs() < 1e-9, "{text}");
    }
    let backward = "piece,ms\nT,900\nJ,100";
    assert_eq!(read(backward).games()[0].times(), None);
    assert_noted(backward, "line 3: the time goes back");
}

#[test]
fn times_follow_dates_zones_and_thousands() {
    for (text, step) in [
        ("time,piece\n2026-12-31 23:59:59.5,T\n2027-01-01 00:00:01,J", 1.5),
        ("time,piece\n2026-10-25T02:59:59+02:00,T\n2026-10-25T02:00:01+01:00,J", 2.0),
        ("time,piece\n23:59:59,T\n00:00:02,J", 3.0),
        ("ms;piece\n900;T\n1.900;J", 1.0),
        ("ms;piece\n16.667;T\n1016.667;J", 1.0),
        ("ms,piece\n1.500,T\n2.500,J", 0.001),
    ] {
        let recording = read(text);
        let times = recording.games()[0].times().expect(text);
        assert!((times[1] - times[0] - step).abs() < 1e-9, "{text}: {times:?}");
    }
}
