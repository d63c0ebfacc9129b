//! Rows that are not one piece each, and generators that only look so.

use nextpiece::{DealOptions, Lines, Randomizer, ReadOptions};

use super::{BAGS, assert_noted, games, games_with, log, read};

fn dealt(id: &str, seed: u64, count: usize) -> String {
    let options = DealOptions::new().entropy(seed);
    Randomizer::new(id).unwrap().deal(&options).unwrap().take_game(count).pieces
}

fn one_a_line(pieces: &str) -> String {
    pieces.chars().flat_map(|piece| [piece, '\n']).collect()
}

fn windows(pieces: &str, width: usize) -> Vec<String> {
    let windows = pieces.as_bytes().windows(width);
    windows.map(|window| format!("queue: {}\n", str::from_utf8(window).unwrap())).collect()
}

#[test]
fn only_the_spawns_among_events_are_read() {
    for text in [
        format!("event,piece\n{}", log("spawn,{p}\nlock,{p}")),
        format!("what,piece\n{}", log("born,{p}\nmoved,{p}\nlanded,{p}")),
        log(
            "{\"event\": \"spawn\", \"piece\": \"{p}\"}\n{\"event\": \"hold\", \"piece\": \"{next}\"}",
        ),
    ] {
        assert_eq!(games(&text), BAGS, "{text}");
        assert_noted(&text, "read only the rows with");
    }
    let timed =
        read("ms,event,piece\n0,spawn,T\n5,lock,T\n9,spawn,T\n12,lock,T\n20,spawn,J\n21,lock,J");
    let game = &timed.games()[0];
    assert_eq!((game.times().unwrap(), game.place(2).line), (&[0.0, 0.009, 0.02][..], Some(6)));
}

#[test]
fn frames_and_doubled_rows_are_refused_with_the_cause() {
    for (template, cause) in [
        (["{p}"; 2].join("\n"), "line 2: every piece is written twice"),
        (["got {p}"; 3].join("\n"), "3 times"),
        ("{p}\n{next}".to_owned(), "line 3: every piece is written twice"),
        (["{i},{p}"; 19].join("\n"), "frames"),
        ("{p}\n{next}\n{later}".to_owned(), "line 4: a queue of 3"),
    ] {
        let text = log(&template);
        assert!(games(&text).contains(cause), "{}", games(&text));
        let told = games_with(&text, &ReadOptions::new().lines(Lines::Wrap));
        assert_eq!(told.len(), text.lines().count());
    }
    let frame = |(at, piece)| format!("{},{piece}\n", at * 200);
    let slow = BAGS.chars().zip(0..).flat_map(|(piece, at)| vec![piece; 3 + at % 3]);
    let slow: String = slow.enumerate().map(frame).collect();
    assert!(games(format!("ms,piece\n{slow}")).contains("200 ms apart"));
}

#[test]
fn frames_are_seen_in_a_list_and_by_their_numbers() {
    let frames = |most: usize| {
        BAGS.chars().zip(0..).flat_map(move |(piece, at)| vec![(at, piece); 1 + at * at % most])
    };
    let items: Vec<String> = frames(29).map(|(_, piece)| piece.to_string()).collect();
    for text in [items.join(" "), format!("{items:?}")] {
        assert!(games(text).contains("look like frames"));
    }
    let rows: String = frames(3).map(|(at, piece)| format!("{at},{piece}\n")).collect();
    assert!(games(format!("n,piece\n{rows}")).starts_with("line 4: the piece and its number"));
}

#[test]
fn a_generator_that_repeats_or_sticks_is_read_as_it_is() {
    let stuck = ["O".repeat(300), format!("{BAGS}{}", "O".repeat(900)), "TZ".repeat(99)];
    let repeating = (0..40).map(|seed| dealt("jstris-repeat", seed, 30 + 20 * seed as usize));
    for pieces in repeating.chain(stuck) {
        assert_eq!(games(one_a_line(&pieces)), pieces);
    }
    for template in ["[{time}] Spawned O", "I/Tetris(12): piece=O x=4", "{i},O", "O spawned"] {
        assert_eq!(games(log(template)), "O".repeat(BAGS.len()), "{template}");
    }
    let stuck = games_with(log("piece=3 turns={random}"), &ReadOptions::new().order("IJLOSTZ"));
    assert_eq!(stuck, "O".repeat(BAGS.len()));
    let doubled: String = BAGS.chars().flat_map(|piece| [piece; 2]).collect();
    assert_eq!(games(&doubled), doubled);
    let players = games(format!("player,piece\n{}", log("a,{p}\nb,{p}")));
    assert_eq!(players, format!("{BAGS}/{BAGS}"));
    assert_eq!(games("TJZOSLI\n".repeat(9)), "TJZOSLI".repeat(9));
    assert_eq!(games("TJZOSLIJ\n".repeat(9)).matches('/').count(), 8);
}

#[test]
fn a_queue_that_slides_gives_each_piece_once() {
    let pieces = dealt("uniform", 1, 200);
    for width in [2, 3, 5, 7, 14] {
        assert_eq!(games(windows(&pieces, width).concat()), pieces, "{width}");
    }
    assert_noted(windows(&pieces, 5).concat(), "moved on");
    let left = (0..BAGS.len()).map(|at| format!("left: {}\n", &BAGS[at..at / 7 * 7 + 7]));
    assert_eq!(games(left.collect::<String>()), BAGS);
    let growing = (1..=BAGS.len()).map(|end| format!("{}\n", &BAGS[..end]));
    assert_eq!(games(growing.collect::<String>()), BAGS);
    let told = games_with(windows("TJZOSLIJ", 5).concat(), &ReadOptions::new().lines(Lines::Games));
    assert_eq!(told, "TJZOS/JZOSL/ZOSLI/OSLIJ");
}

#[test]
fn a_queue_may_be_popped_refilled_or_follow_other_pieces() {
    let lines = |count: usize, line: &dyn Fn(usize) -> String| {
        games((0..count).map(|at| line(at) + "\n").collect::<String>())
    };
    assert_eq!(lines(56, &|at| BAGS[at..at / 7 * 7 + 7].chars().rev().collect()), BAGS);
    assert_eq!(lines(53, &|at| BAGS[at..][..4].chars().rev().collect()), BAGS);
    let left =
        |at: usize| "IJLOSTZ".chars().filter(|&p| BAGS[at..at / 7 * 7 + 7].contains(p)).collect();
    assert!(lines(56, &left).contains("what is left in a bag"));
    assert_eq!(lines(7, &|bag| BAGS[bag * 7..][..14].to_owned()), BAGS);
    assert_eq!(lines(52, &|at| format!("{} | {}", &BAGS[at..=at], &BAGS[at + 1..][..4])), BAGS);
    assert_eq!(lines(52, &|at| format!("[{}]{}", &BAGS[at / 5..][..1], &BAGS[at..][..5])), BAGS);
}

#[test]
fn a_queue_that_cannot_be_followed_is_refused() {
    let mut lines = windows(BAGS, 5);
    lines.drain(20..26);
    assert!(games(lines.concat()).starts_with("line 21: the lines are a queue"));
    lines.insert(20, "---\n".into());
    assert_eq!(games(lines.concat()), format!("{}/{}", &BAGS[..24], &BAGS[26..]));
    let twice: String =
        windows(&format!("{BAGS}TTT"), 2).iter().map(|line| line.repeat(2)).collect();
    assert!(games(twice).contains("a repeat here cannot be seen"));
    let held =
        BAGS.chars().zip(BAGS.chars().rev()).map(|(one, other)| format!("{one} {other} 4\n"));
    assert!(games(held.collect::<String>()).contains("each line has 2 pieces"));
}

#[test]
fn rows_that_were_never_dealt_are_refused() {
    let options = ReadOptions::new().order("IJLOSTZ");
    let one_hot = |piece| format!("{:?}\n", b"IJLOSTZ".map(|each| u8::from(each == piece)));
    assert!(
        games_with(BAGS.bytes().map(one_hot).collect::<String>(), &options).contains("one-hot")
    );
    let shuffles: String =
        (0..8).map(|bag| format!("IOTSZJL\n{}\n", &BAGS[bag * 7..][..7])).collect();
    assert!(games(&shuffles).contains("before its shuffle"));
    assert_eq!(games_with(&shuffles, &ReadOptions::new().lines(Lines::Wrap)).len(), 112);
    assert_eq!(games("TJZOSLI\nLOSZITJ\n".repeat(9)), "TJZOSLILOSZITJ".repeat(9));
    assert!(games_with("0 1 0 1 0 1 0\n1 0 1 0 1 0 1\n".repeat(9), &options).starts_with("IJIJ"));
}
