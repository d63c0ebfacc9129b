//! What the name of a column, a JSON field or a line's label says about it.

use super::time::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pieces,
    /// A list whose items are games.
    Games,
    /// Tells one game from another.
    Game,
    Seed,
    /// The piece's number in its game.
    Count,
    Time(Option<Unit>),
    Other,
}

const PIECES: &[&str] = &[
    "piece",
    "pieces",
    "letter",
    "letters",
    "tetromino",
    "tetrominoes",
    "tetrimino",
    "mino",
    "pill",
    "pills",
    "capsule",
    "sequence",
];
const GAMES: &[&str] = &["game", "run", "round", "match", "session", "episode", "player"];
const COUNTS: &[&str] = &["move", "index", "turn", "n", "no", "nr", "num", "number"];
const TIMES: &[&str] = &["time", "times", "timestamp", "elapsed", "spawn", "t"];

/// The words of a name in small letters: `spawnMs`, `Spawn (ms)` and `spawn_ms` are the same.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for character in name.chars().take(100) {
        let is_new = !last.is_alphanumeric()
            || (last.is_lowercase() && character.is_uppercase())
            || last.is_numeric() != character.is_numeric();
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some(word) if !is_new => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        last = character;
    }
    words
}

pub(super) fn role(name: &str) -> Role {
    let words = words(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_id = |word: &str| word == "id" || COUNTS.contains(&word);
    match words[..] {
        [] if name.trim() == "#" => Role::Count,
        [word] | ["current", word] | [word, "type" | "id" | "name" | "letter"]
            if PIECES.contains(&word) =>
        {
            Role::Pieces
        }
        ["games" | "players" | "rounds" | "runs"] => Role::Games,
        ["seed"] => Role::Seed,
        ["gameid" | "runid"] => Role::Game,
        [word] if GAMES.contains(&word) => Role::Game,
        [word, id] if GAMES.contains(&word) && (is_id(id) || id == "name") => Role::Game,
        [word] | ["piece" | "move", word] if COUNTS.contains(&word) => Role::Count,
        [word] if Unit::named(word).is_some() && word != "s" => Role::Time(Unit::named(word)),
        [word] | ["spawn" | "game", word] if TIMES.contains(&word) => Role::Time(None),
        [.., word, unit] | [word, "in", unit] if TIMES.contains(&word) => {
            Unit::named(unit).map_or(Role::Other, |unit| Role::Time(Some(unit)))
        }
        _ => Role::Other,
    }
}

/// Whether a line or a name is of the kind `Game 2` or `Player B`, with or without more after it.
pub(super) fn names_a_game(label: &str) -> bool {
    match &words(label)[..] {
        [word] | [_, word] if word == "game" => true,
        [word, ..] if word == "seed" => true,
        [word, name, ..] => {
            GAMES.contains(&word.as_str()) && (name.len() == 1 || name.parse::<u64>().is_ok())
        }
        _ => false,
    }
}

/// Whether two names are the same but for case and punctuation.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    one.trim() == other.trim() || {
        let one = words(one).concat();
        !one.is_empty() && one == words(other).concat()
    }
}
