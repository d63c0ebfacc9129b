//! What a word is by its spelling alone, whichever pieces are read.

/// English words that are spelt in piece letters.
const ENGLISH: &[&str] = &[
    "is", "it", "its", "list", "lists", "lol", "loss", "lost", "lot", "lots", "slot", "slots",
    "so", "solo", "still", "to", "too", "tool", "tools", "by",
];

/// Words that say nothing beside a piece, as in `T-piece, then J` and `PieceType.T`.
const FILLERS: &[&str] = &[
    "piece",
    "block",
    "mino",
    "shape",
    "tetromino",
    "tetrimino",
    "pill",
    "type",
    "kind",
    "then",
    "and",
    "_",
];

pub(super) fn is_english(word: &str) -> bool {
    (2..=5).contains(&word.len())
        && ENGLISH.iter().any(|english| english.eq_ignore_ascii_case(word))
}

pub(super) fn is_filler(mut word: &str) -> bool {
    while let Some(filler) = FILLERS
        .iter()
        .find(|filler| word.get(..filler.len()).is_some_and(|w| w.eq_ignore_ascii_case(filler)))
    {
        word = &word[filler.len()..];
    }
    word.is_empty()
}

/// The ASCII twin of a full-width character, as Japanese and Chinese keyboards type them.
pub(super) fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        _ => character,
    }
}

/// The value of a decimal number, or of one byte in hex. Longer hex is an address.
pub(super) fn number(word: &str) -> Option<f64> {
    match word.strip_prefix("0x").filter(|digits| digits.len() <= 2) {
        Some(digits) => u8::from_str_radix(digits, 16).ok().map(f64::from),
        None => word.parse().ok(),
    }
}

pub(super) fn has_dots(text: &str) -> bool {
    text.contains("...") || text.contains('…')
}
