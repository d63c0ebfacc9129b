//! Logs as programs print them, and the options that settle the ambiguous ones.

use nextpiece::{Lines, ReadOptions};

use super::{BAGS, advised, assert_all_read, assert_noted, games, games_with, log, read_with};

fn numbered() -> ReadOptions {
    ReadOptions::new().order("IJLOSTZ")
}

#[track_caller]
fn assert_logs_read(options: &ReadOptions, templates: &[&str]) {
    let results = templates.iter().map(|template| (template, games_with(log(template), options)));
    let wrong: Vec<_> = results.filter(|(_, games)| games != BAGS).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_is_constant_is_decoration() {
    assert_logs_read(
        &ReadOptions::new(),
        &[
            "Spawned: {p}\nUnityEngine.Debug:Log (object)\nSpawner:Spawn () (at Spawner.cs:42)\n",
            "{p}\nUnityEngine.Debug:Log (object)\nSpawner:Spawn () (at Spawner.cs:42)\n",
            "{ \"piece\": \"{p}\", \"pos\": (4, 0) }",
            "01-15 {time}  1234  1234 I Tetris  : spawn {p}\n01-15 {time}  1234  1250 I View: drawn in {i} ms",
            "I/Tetris( 1234): {p}",
            "[I] {p}",
            "[D] {p}",
            "I0115 {time} 1234 main.cc:12] piece {p}",
            "2026-01-01 {time} - game - INFO - Spawned piece: PieceType.{p}",
            "2026-01-01 {time} | INFO     | __main__:spawn:42 - {p}",
            "<Shape.{p}: {n}>",
            "{'t': {i}.5, 'shape': '{p}', 'color': '{colour}', 'x': 4, 'y': 0, 'z': 0}",
            "Piece(kind='{p}', x=3, y=0, r=0, b=True)",
            "[src/main.rs:12:5] piece = Some({p})",
            "\x1b[2m2026-01-01T{time}Z\x1b[0m \x1b[32m INFO\x1b[0m \x1b[3mpiece\x1b[0m={p}",
            "Piece {\n    kind: {p},\n    x: 4,\n}",
            "game.js:42 {type: '{p}', x: 3, y: -1}",
            "Jan 15, 2026 {time} PM tetris.Board spawn\nINFO: Tetromino{type={p}, rotation=0}",
            "tetris.{p}Piece@1b6d35{i}",
            "piece {i}: {p} (x=4, y=0)",
            "MINO_{p}",
            "spawn TET_{p}",
            "The next piece is {p}.",
            "Adding {p} to queue",
            "{p} spawned at {i}.4 s",
            "Spawned {colour} {p}",
            "piece={p} next={next}",
            "Next: {p}\nMove L\nT-Spin!\nScore: {i}",
            "----------\nNext: {p}",
            "- piece: {p}\n  time: {i}",
            "{\"level\": \"I\", \"msg\": \"spawn {p}\"}",
            "次のミノ：{p}",
            "#<Piece:0x00007f{i} @shape=:{p}, @x=4>",
            "{ id: 'abcdef01-00{random}{random}-cafe-1234-00000000000{random}', type: '{p}' }",
            "{p} {colour} {random}",
        ],
    );
}

#[test]
fn numbers_in_logs_follow_the_order() {
    assert_logs_read(
        &numbered(),
        &[
            "01-15 {time}  1234  1234 I Tetris  : piece {n}",
            "piece {i}: {n}",
            "Piece #{i} is {n}",
            "[{i}] type={n} rot=0",
            "piece={n} x={random}",
            "{i} {n}",
            "{i}.25\t{n}.0",
            "00{n}",
            "{n}.000000000000000000e+00",
            "tensor({n})",
            "piece=0x0{n}",
            "move{i} {n}",
        ],
    );
}

#[test]
fn a_list_may_follow_words() {
    let bags = |item: &str| {
        let bag = |bag: &[u8]| {
            let items = bag.iter().map(|&piece| super::fill(item, piece.into(), 0));
            format!("bag.js:17 shuffled (7) [{}]\n", items.collect::<Vec<_>>().join(", "))
        };
        BAGS.as_bytes().chunks(7).map(bag).collect::<String>()
    };
    for item in ["'{p}'", "Some({p})", "<Piece.{p}: {n}>", "Piece { kind: {p} }", "{p}Block"] {
        assert_eq!(games(bags(item)), BAGS, "{item}");
    }
    for item in ["{n}", "{n}.", "np.int64({n})"] {
        assert_eq!(games_with(bags(item), &numbered()), BAGS, "{item}");
    }
    assert_eq!(games("Bag 1: T | J | Z\nBag 2: O | S | L\nBag 3: I | T"), "TJZOSLIT");
    assert_all_read("TJZOS", &["[\n  'T', 'J', 'Z',\n  'O', 'S'\n]", "Bag 1: TJZ\nBag 2: OS"]);
}

#[test]
fn lists_and_tables_are_read_as_other_programs_print_them() {
    assert_all_read(
        "TJZOS",
        &[
            r#"[1] "T" "J" "Z" "O" "S""#,
            "(:T :J :Z :O :S)",
            "array(['T', 'J', 'Z',\n 'O', 'S'], dtype='<U1')",
            r#"{"piece": {"0": "T", "1": "J", "2": "Z", "3": "O", "4": "S"}}"#,
            "+---+-------+\n| n | piece |\n| 1 | T |\n| 2 | J |\n| 3 | Z |\n| 4 | O |\n| 5 | S |\n+---+-------+",
            "T west\nJ east\nZ west\nO east\nS west",
        ],
    );
    for text in ["5, 1, then 6, 3 and 4", "Bag #1 - 5 1 6\nBag #2 - 3 4", "5\n1\n6\n3\n4..."] {
        assert_eq!(games_with(text, &numbered()), "TJZOS", "{text}");
    }
}

#[test]
fn a_few_lines_may_have_more_words() {
    for (usual, first) in [("{p}", "Queue: "), ("next {p}", "Seed? "), ("piece: {p}", "First ")] {
        assert_eq!(games(first.to_owned() + &log(usual)), BAGS, "{first}");
    }
    assert_eq!(games(log("next {p}").replace("I\n", "I at last\n")), BAGS);
    let with_ids = log("{i} 7e{random}f0a1c {p}");
    assert_eq!(games(with_ids.replace("7e4f0a1c", "70400010")), BAGS);
    assert_eq!(games(with_ids.replace("7e4f0a1c", "debdfacd")), BAGS);
    assert!(
        games(log("{i} {p} 7e{random}f0a1c") + "57 T nice one 7e1f0a1c").starts_with("line 57")
    );
    assert_eq!(games(log("now={p} hold={next}").replace("hold=S", "hold=-")), BAGS);
    assert!(games(log("{time} {p}") + "12:59:00 (2) T").starts_with("line 57"));
    assert!(games("How many? ".to_owned() + &log("{p}")).starts_with("line 1:"));
}

#[test]
fn a_seed_that_lasts_parts_games() {
    let two = |first: String, second: String| games(first + &second);
    for found in [
        two(log("seed=1 piece={p}"), log("seed=2 piece={p}")),
        two(format!("seed,piece\n{}", log("a1,{p}")), log("b2,{p}")),
        two(log(r#"{"seed": 1, "piece": "{p}"}"#), log(r#"{"seed": 2, "piece": "{p}"}"#)),
        two(log("next {p}") + "Seed: 77\n", log("next {p}")),
        two(log("next {p}") + "Topped out!\n", log("next {p}")),
    ] {
        assert_eq!(found, format!("{BAGS}/{BAGS}"));
    }
    assert_logs_read(&ReadOptions::new(), &["seed={i}7 piece={p}", "seed {i}7\nnext {p}"]);
}

#[test]
fn lines_that_were_folded_into_a_count_are_explained() {
    let text = log("next {p}");
    let folded = |with: &str| {
        games(
            text.replace("next Z\nnext Z", with).replace("next S\nnext S", &with.replace('Z', "S")),
        )
    };
    assert!(folded("2 next Z").contains("turn its grouping off"));
    assert!(folded("next Z\nlast message repeated 1 times").contains("lines that were left out"));
}

#[test]
fn some_advice_reads_every_piece() {
    let in_bag = |(at, piece)| super::fill(&format!("piece {}: {{n}}\n", at % 7), piece, at);
    let timed = BAGS.chars().enumerate().map(|(at, piece)| format!("{piece} ({at}.5s), "));
    for (text, options) in [
        (BAGS.chars().enumerate().map(in_bag).collect(), numbered()),
        (timed.collect(), ReadOptions::new()),
        (log("{p} placed, {random} lines").replace("1 lines", "1 line"), ReadOptions::new()),
        (
            log("now={p} then={next} hold={next}")
                .replace("hold=S", "hold=-")
                .replace("hold=L", "hold=-"),
            ReadOptions::new(),
        ),
        (log("got {p}").replace("S\ngot S", "S\ngot S again"), ReadOptions::new()),
    ] {
        let error = read_with(&text, &options).unwrap_err();
        assert!(advised(&error, &options).any(|told| games_with(&text, &told) == BAGS), "{error}");
    }
}

#[test]
fn a_list_of_the_shapes_is_not_taken_for_a_game() {
    let bags: String = (0..8).map(|bag| format!("{}\n", &BAGS[bag * 7..][..7])).collect();
    for text in [
        format!("Available: I, O, T, S, Z, J, L\n{BAGS}"),
        format!("Shapes: I O T S Z J L\nDealt: {BAGS}"),
        format!("Pieces: I J L O S T Z\n{bags}"),
    ] {
        let (error, options) = (games(&text), ReadOptions::new());
        assert!(advised(&error, &options).any(|told| games_with(&text, &told) == BAGS), "{error}");
    }
    assert_eq!(games(format!("Pieces: TJZOSLI\n{bags}")), format!("TJZOSLI{BAGS}"));
    assert_eq!(games(format!("Game 1: IJLOSTZ\nGame 2: {BAGS}")), format!("IJLOSTZ/{BAGS}"));
}

#[test]
fn a_log_says_where_its_games_end() {
    assert_all_read(
        "TJZ/OS",
        &[
            "Tetris 1.0\n[1] got T\n[2] got J\n[3] got Z\n[3] Game over! Score: 12\n[4] got O\n[5] got S\nBye",
            "game=1 piece=T\ngame=2 piece=O\ngame=1 piece=J\ngame=2 piece=S\ngame=1 piece=Z",
            "Piece 1: T\nPiece 2: J\nPiece 3: Z\nPiece 1: O\nPiece 2: S",
            "Game1: TJZ\nGame2: OS",
            "17\nT\nJ\nZ\n\n18\nO\nS",
        ],
    );
    assert_noted(log("{p}") + "You lost", "line 57: skipped 'You lost'");
    let paragraphs = ReadOptions::new().lines(Lines::Paragraphs);
    for text in ["T\nJ\nZ\n\n \nO\nS", "\nTJ\nZ\n\nOS\n", "n,piece\n1,T\n2,J\n3,Z\n,\n4,O\n5,S"] {
        assert_eq!(games_with(text, &paragraphs), "TJZ/OS", "{text}");
    }
}

#[test]
fn an_ambiguous_log_is_refused_with_advice_that_works() {
    for (template, options) in [
        ("Current: {p}, Next: {next}", ReadOptions::new()),
        ("Current piece: {p}\nNext piece: {next}", ReadOptions::new()),
        ("cur=Kind.{p} nxt=Kind.{next}", ReadOptions::new()),
        ("[{time}] spawn {p}\n[{time}] lock {p}", ReadOptions::new()),
        ("event=spawn piece={p}\nevent=lock piece={p}", ReadOptions::new()),
        ("{p}\nPreview: {next}", ReadOptions::new()),
        ("{p}\nPaused", ReadOptions::new()),
        ("{i} {p} {i} {next}", ReadOptions::new()),
        ("piece: {n}\nlines: {random}", numbered()),
        ("DEBUG:game:{n}", numbered()),
    ] {
        let text = log(template);
        let error = read_with(&text, &options).unwrap_err();
        assert!(error.starts_with("line "), "{error}");
        let first = advised(&error, &options).next().expect(&error);
        assert_eq!(games_with(&text, &first), BAGS, "{error}");
    }
}

#[test]
fn a_value_that_is_no_piece_is_never_skipped() {
    let with = |template: &str, odd: &str| {
        let text = log(template);
        let mut lines: Vec<&str> = text.lines().collect();
        lines.insert(9, odd);
        lines.join("\n")
    };
    for odd in ["-1", "12", "255", "2.5", "1e3", "-0"] {
        for (template, line) in [("{n}", "{}"), ("piece: {n}", "piece: {}"), ("{i},{n}", "9,{}")] {
            let error = games_with(with(template, &line.replace("{}", odd)), &numbered());
            assert!(error.starts_with("line 10") && error.contains(odd), "{odd}: {error}");
        }
        for text in [format!("0 1 {odd} 3"), format!("[0, 1, {odd}]")] {
            assert!(games_with(&text, &numbered()).contains(odd), "{text}");
        }
    }
    assert!(read_with("[2, 0, 12, 1]", &ReadOptions::new().order("YRB")).is_err());
    for (template, odd) in [
        ("piece: {p}", "piece: None"),
        ("piece: {p}", "piece: X"),
        ("Spawned {p}", "Spawned T (from hold)"),
        ("{p}Shape", "MirroredLShape"),
        ("{p}", "ZZ"),
    ] {
        assert!(games(with(template, odd)).starts_with("line 10"), "{odd}");
    }
    assert!(games(log("I Tetris: piece {n}")).contains("--order TJZOSLI"));
    assert!(games(log("I Tetris: piece {colour}")).contains("your names"));
}

#[test]
fn the_order_may_give_names() {
    let named = |text: &str, order: &str| games_with(text, &ReadOptions::new().order(order));
    let colours = "cyan,blue,orange,yellow,green,purple,red";
    let paired = "red=Z, green=S, cyan=I, blue=J, orange=L, yellow=O, purple=T";
    for template in ["{colour}", "I Tetris: got {colour}", "{i},{colour}", "{\"c\": \"{colour}\"}"]
    {
        assert_eq!([named(&log(template), colours), named(&log(template), paired)], [BAGS; 2]);
    }
    assert_eq!(named("Long bar, T, box, long", "long bar=I,long=L,box=O"), "ITOL");
    assert_eq!(named("GFAB", "A,B,C,D,E,F,G"), "ZTIJ");
    assert_eq!(named("70 10 20", "10,20,30,40,50,60,70"), "ZIJ");
    assert_eq!(named("0 1 6", "T,J,Z,O,S,L,I"), "TJI");
    assert_eq!(named("red blue, red red", "yellow=Y,red=R,blue=B"), "RB RR");
    assert!(named("cyan pink", colours).contains("'pink'"));
    assert!(named("T", "cyan,blue").contains("one name for each"));
    assert!(named("T", "a=I,A=J").contains("twice"));
}

#[test]
fn a_pattern_says_what_to_read() {
    let matched = |text: &str, pattern| games_with(text, &ReadOptions::new().matching(pattern));
    let text = "+T -J\nnoise Z\n+O +S\n--- \n+L";
    assert_eq!(matched("x +T\n-J\n+O", r"\+(\w)"), "TO");
    assert_eq!(matched(text, r"(?:\+|^)(\b[TOSL]|---)"), "TOS/L");
    assert_eq!(games_with("a 3\nb 4\na 6", &numbered().matching(r"a (\d)")), "OZ");
    assert!(matched(text, r"\+\w").contains("put ( ) around"));
    assert!(matched(text, r"(\w").contains("unclosed group"));
    assert!(matched(text, r"spawn (\w)").contains("line 1 is '+T -J'"));
    assert!(matched(text, r"(\w+) Z").starts_with("line 2: 'noise'"));
    let passed = read_with("+T\nGame over\n+J", &ReadOptions::new().matching(r"\+(\w)")).unwrap();
    assert!(passed.notes()[0].starts_with("line 2: passed over what may part two games"));
    assert!(games_with(text, &ReadOptions::new().column("Next")).contains("no label 'Next'"));
}
