//! Telling words from pieces, so that a title is skipped but a line with a typo is not.

use crate::recording::scan::holds_pieces;
use crate::recording::vocabulary::{Vocabulary, is_english};

/// A sentence may name a piece or two, as in "no I for ages". More than this is a recording.
const MOST_NAMED: usize = 2;

/// Each word without its punctuation, and the offset just past it.
fn words(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let parts = text.split_inclusive(|c: char| c.is_whitespace() || ",;:>|".contains(c));
    let words = parts.scan(0, |end, part| {
        *end += part.len();
        Some((part.trim_matches(|c: char| !c.is_alphanumeric()), *end))
    });
    words.filter(|(word, _)| !word.is_empty())
}

fn is_pieces(word: &str, vocabulary: &Vocabulary) -> bool {
    !is_english(word) && !word.contains(char::is_numeric) && holds_pieces(word, vocabulary)
}

/// How many letters of a text are pieces. The `I` of "I got" is not one.
pub(super) fn piece_letters(text: &str, vocabulary: &Vocabulary) -> usize {
    let mut words = words(text).map(|(word, _)| word).peekable();
    let mut count = 0;
    while let Some(word) = words.next() {
        let is_pronoun = word.eq_ignore_ascii_case("I")
            && words.peek().is_some_and(|next| next.len() > 1 && !is_pieces(next, vocabulary));
        if !is_pronoun && is_pieces(word, vocabulary) {
            count += word.chars().filter(|&c| vocabulary.is_letter(c)).count();
        }
    }
    count
}

/// Whether skipping this text as words could lose pieces.
pub(super) fn hides_pieces(text: &str, vocabulary: &Vocabulary) -> bool {
    let is_mistyped = |word: &str| {
        let strays = word.chars().filter(|&c| !vocabulary.is_letter(c)).count();
        let is_one_case = !(word.contains(char::is_uppercase) && word.contains(char::is_lowercase));
        strays > 0
            && word.len() >= 7
            && strays * 5 <= word.len()
            && (is_one_case || word.len() > 12)
    };
    piece_letters(text, vocabulary) > MOST_NAMED * vocabulary.set.name_length()
        || words(text).any(|(word, _)| is_mistyped(word))
}

/// Splits a line into a title and the pieces after it, if any. `None` if it has no clear title.
pub(super) fn split_title<'t>(
    line: &'t str,
    vocabulary: &Vocabulary,
) -> Option<(&'t str, &'t str)> {
    let is_word = |word: &str| {
        word.contains(char::is_alphabetic) && (is_english(word) || !holds_pieces(word, vocabulary))
    };
    let Some((_, end)) = words(line).filter(|(word, _)| is_word(word)).last() else {
        return is_date(line).then_some((line, ""));
    };
    let (title, rest) = line.split_at(end);
    let has_pieces = piece_letters(rest, vocabulary) > MOST_NAMED * vocabulary.set.name_length();
    let (title, rest) = if has_pieces { (title.trim_end(), rest) } else { (line, "") };
    (reads_as_words(title, vocabulary) && !hides_pieces(title, vocabulary)).then_some((title, rest))
}

/// Whether a text is more like words than like a few pieces with a slip, such as `T X` or `TJX`.
fn reads_as_words(text: &str, vocabulary: &Vocabulary) -> bool {
    words(text).any(|(word, _)| {
        let is_stray = |&c: &char| c.is_alphabetic() && !vocabulary.is_letter(c);
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let strays = word.chars().filter(is_stray).count();
        is_capitalised
            || strays >= 2
            || (strays == 1
                && word.len() > 1
                && !word.contains(char::is_uppercase)
                && !word.contains(['j', 'z']))
    })
}

fn is_date(line: &str) -> bool {
    let date = line.split(' ').next().unwrap_or_default();
    let parts: Vec<&str> = date.splitn(4, ['-', '/', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| part.parse::<u16>().is_ok())
        && parts.iter().any(|part| part.len() == 4)
        && !line.contains(char::is_alphabetic)
}
