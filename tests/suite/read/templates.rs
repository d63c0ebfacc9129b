//! Known pieces, printed through random templates and layouts, give those pieces or an error.

use nextpiece::ReadOptions;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{advised, fill, read_with};

const PREFIXES: &[&str] = &[
    "",
    "",
    "",
    "[{time}] ",
    "{time} INFO ",
    "01-15 {time} 812 812 I Tetris: ",
    "I/Game(812): ",
    "2026-03-01T{time}Z DEBUG bag: ",
    "\x1b[32m[info]\x1b[0m ",
    "main.lua:{i}: ",
    "{i}. ",
    "#{i} ",
    "[{i}] ",
    "t={i}.25 ",
    "S1 | ",
    "(0x7ffe{i}) ",
    "Mon Mar 2 {time} ",
    "> ",
    "[T] ",
];
const LABELS: &[(&str, &str)] = &[
    ("", ""),
    ("spawn ", ""),
    ("New piece ", ""),
    ("piece=", " x=4"),
    ("Next: ", ""),
    ("it is ", " now"),
    ("", " spawned"),
    ("Piece { kind: ", ", x: 4, z: 0 }"),
    ("{'shape': '", "', 'y': -1}"),
    ("Tetromino(", ")"),
    ("got \"", "\"!"),
    ("<p k='", "'/>"),
    ("drew ", " ({colour})"),
    ("Bag {i}: [", "]"),
    ("dealt ", " in {i} s"),
    ("slot 0 -> ", ""),
];
const LETTERS: &[&str] = &[
    "{p}",
    "{p}",
    "{p}",
    "'{p}'",
    "{p}Block",
    "PieceType.{p}",
    "MINO_{p}",
    "Kind::{p}",
    "{p}-piece",
];
const NUMBERS: &[&str] = &["{n}", "{n}", "0{n}", "{n}.0", "{n}.000e+00"];
const SEPARATORS: &[&str] = &[", ", " ", ",", " -> ", "\t", ";"];
const BANNERS: &[&str] = &[
    "Engine 4.2.1 - https://example.org",
    "Loading...",
    "I think it is broken",
    "=== TETRIS ===",
    "Seed: 123456",
    "Controls: Z to turn",
    "New piece generator ready",
    "Level 18",
    "# T J Z",
];
const NOISE: &[&str] = &[
    "Score: {i}00",
    "Lines cleared: {random}",
    "T-Spin!",
    "Hold: {next}",
    "fps 60",
    "Move L",
    "Paused",
];
const ENDINGS: &[&str] = &["Game over", "GAME OVER - you lost", "Process exited with code 0"];
const COLUMNS: &[(&str, &str)] = &[
    ("move", "{i}"),
    ("time_ms", "{i}00"),
    ("stamp", "2026-03-01T{time}Z"),
    ("level", "I"),
    ("colour", "{colour}"),
    ("x", "{random}"),
    ("note", ""),
    ("score", "{i}40"),
    ("z", "0"),
];

struct Case {
    pieces: String,
    text: String,
    options: ReadOptions,
}

fn case(seed: u64) -> Case {
    let random = &mut SmallRng::seed_from_u64(seed);
    let mut pieces: Vec<u8> = b"IJLOSTZ".repeat(random.random_range(4..20));
    let shuffled = if random.random_bool(0.5) { 7 } else { pieces.len() };
    pieces.chunks_mut(shuffled).for_each(|bag| bag.shuffle(random));
    let pieces = String::from_utf8(pieces).unwrap();
    let (item, options) = match random.random_range(0..8) {
        0 | 1 => (*NUMBERS.choose(random).unwrap(), ReadOptions::new().order("IJLOSTZ")),
        2 => ("{colour}", ReadOptions::new().order("cyan,blue,orange,yellow,green,purple,red")),
        _ => (*LETTERS.choose(random).unwrap(), ReadOptions::new()),
    };
    let write = if random.random_bool(0.3) { table } else { log };
    let lines = write(&pieces, item, random);
    Case { text: lines.join(["\n", "\r\n"].choose(random).unwrap()), pieces, options }
}

fn log(pieces: &str, item: &str, random: &mut SmallRng) -> Vec<String> {
    let (prefix, separator) =
        (*PREFIXES.choose(random).unwrap(), SEPARATORS.choose(random).unwrap());
    let (before, after) = *LABELS.choose(random).unwrap();
    let width = if after.contains("colour") { 1 } else { *[1, 1, 7].choose(random).unwrap() };
    let after = if item == "{colour}" { after.replace("{colour}", "ok") } else { after.into() };
    let noise = NOISE.choose(random).filter(|_| random.random_bool(0.4));
    let banners = random.random_range(0..3);
    let mut lines: Vec<String> = BANNERS.sample(random, banners).map(|&line| line.into()).collect();
    for (at, row) in pieces.as_bytes().chunks(width).enumerate() {
        let items: Vec<String> = row.iter().map(|&piece| fill(item, piece.into(), at)).collect();
        let line = format!("{prefix}{before}{}{after}", items.join(separator));
        lines.push(fill(&line, row[0].into(), at));
        let noise = noise.filter(|_| random.random_bool(0.3));
        lines.extend(noise.map(|noise| fill(&format!("{prefix}{noise}"), row[0].into(), at)));
    }
    lines.extend(ENDINGS.choose(random).filter(|_| random.random_bool(0.4)).map(|&end| end.into()));
    lines
}

fn table(pieces: &str, item: &str, random: &mut SmallRng) -> Vec<String> {
    let count = random.random_range(1..5);
    let others = COLUMNS.sample(random, count).filter(|(_, value)| *value != item);
    let mut columns: Vec<(&str, &str)> = others.copied().collect();
    columns.push((["piece", "Type", "what", "Stein"].choose(random).unwrap(), item));
    columns.shuffle(random);
    let delimiter = *[",", ";", "\t", " | ", "  "].choose(random).unwrap();
    let quote = if random.random_bool(0.2) { "\"" } else { "" };
    let join = |cells: Vec<&str>| {
        cells.iter().map(|cell| format!("{quote}{cell}{quote}")).collect::<Vec<_>>().join(delimiter)
    };
    let (names, values): (Vec<&str>, Vec<&str>) = columns.into_iter().unzip();
    let (heading, row) = (random.random_bool(0.7).then(|| join(names)), join(values));
    let rows = pieces.chars().enumerate().map(|(at, piece)| fill(&row, piece, at));
    heading.into_iter().chain(rows).collect()
}

#[test]
fn any_template_gives_its_pieces_or_an_error() {
    let cases = std::env::var("NEXTPIECE_CASES").map_or(3000, |cases| cases.parse().unwrap());
    let (mut refused, mut settled, mut wrong) = (0, 0, Vec::new());
    for seed in 0..cases {
        let Case { pieces, text, options } = case(seed);
        let read = |options: &ReadOptions| {
            read_with(&text, options).map(|read| read.to_string().replace('\n', ""))
        };
        let head = || text.chars().take(150).collect::<String>();
        match read(&options) {
            Ok(found) if found == pieces => {}
            Ok(found) => wrong.push(format!("{seed}: {:?} gave {found:.30}", head())),
            Err(error) => {
                assert!(error.contains("line "), "{seed}: {error}");
                let numbers =
                    (1..=6).filter(|_| error.contains("a number") || error.contains("its number"));
                let columns = numbers.map(|number| options.clone().column(&number.to_string()));
                let works = advised(&error, &options)
                    .chain(columns)
                    .any(|told| read(&told).as_ref() == Ok(&pieces));
                if !works && std::env::var("SHOW").is_ok() {
                    println!("{seed}: {:?}\n     {error:.170}", head());
                }
                refused += 1;
                settled += u64::from(works);
            }
        }
    }
    println!("of {cases}, {refused} were refused, and the advice settled {settled} of those");
    assert!(wrong.is_empty(), "{} were misread:\n{}", wrong.len(), wrong.join("\n"));
    assert!(refused * 10 < cases && (refused - settled) * 50 < cases);
}
