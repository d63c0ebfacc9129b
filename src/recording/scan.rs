//! A stretch of text that should hold only pieces and their decoration: a line, a cell or a string.

use super::limits::{MAX_RECORDED_PIECES, check_count};
use super::order::ORDER_NEEDED;
use super::vocabulary::{Vocabulary, narrow};
use crate::error::{Error, Result};
use crate::piece::{MAX_PIECES, Piece};
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Piece(Piece),
    Unknown,
    /// A piece's number in an [`Order`](super::order::Order).
    Number(u8),
    /// `|`, which parts bags or games.
    Bar,
}

const SEPARATORS: &str = ",;.-–—>=/*+'\"`´‘’‚“”„«»()[]{}→⇒⟶➔➜➝➞➡•·、。\u{1a}\u{ad}\u{200b}\u{200e}\u{2060}\u{fe0f}\u{feff}";

/// Words that may follow a piece and say nothing, as in `T-piece, then J`.
const FILLERS: &[&str] = &["piece", "block", "mino", "shape", "tetromino", "pill", "then", "and"];

fn is_separator(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(character)
}

/// Replaces `tokens` with those of `text`.
pub(super) fn scan(text: &str, vocabulary: &Vocabulary, tokens: &mut Vec<Token>) -> Result<()> {
    tokens.clear();
    let mut scanner = Scanner { vocabulary, tokens, half_pill: None, has_digit_runs: false };
    // Dots at either end say only that the game goes on.
    let mut rest = text.trim_matches(|c: char| c == '…' || c == '.' || c.is_whitespace());
    while let Some(first) = rest.chars().next() {
        if first.is_alphanumeric() {
            let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            rest = scanner.word(&rest[..end], &rest[end..])?;
            continue;
        }
        match narrow(first) {
            _ if first == '…' || rest.starts_with("...") => {
                return Err(Error::new(
                    "the dots hide how many pieces are left out; write ? for each, or begin \
                     another game with a --- line",
                ));
            }
            '?' if vocabulary.is_pills() && rest.starts_with("??") => {
                scanner.mark(Token::Unknown)?;
                rest = &rest[1..];
            }
            '?' => scanner.mark(Token::Unknown)?,
            '|' => scanner.mark(Token::Bar)?,
            character if is_separator(character) => {}
            _ => return Err(scanner.stray(&rest[..first.len_utf8()])),
        }
        rest = &rest[first.len_utf8()..];
    }
    scanner.check_whole_pill()
}

/// Whether `text` holds pieces and nothing else.
pub(super) fn holds_pieces(text: &str, vocabulary: &Vocabulary) -> bool {
    let mut tokens = Vec::new();
    scan(text, vocabulary, &mut tokens).is_ok()
        && tokens.iter().any(|token| matches!(token, Token::Piece(_) | Token::Number(_)))
}

struct Scanner<'a> {
    vocabulary: &'a Vocabulary,
    tokens: &'a mut Vec<Token>,
    half_pill: Option<char>,
    has_digit_runs: bool,
}

impl Scanner<'_> {
    /// Takes a word, and returns what is left of the text after it.
    fn word<'t>(&mut self, word: &str, after: &'t str) -> Result<&'t str> {
        check_count(self.tokens.len() + word.len() / 3, MAX_RECORDED_PIECES, "pieces")?;
        let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(rest) = self.after_numbering(after).filter(|_| is_digits) {
            return Ok(rest);
        }
        let is_filler = || FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
        if self.vocabulary.is_pieces(word) {
            self.letters(word)?;
        } else if is_digits {
            self.digits(word, after)?;
        } else if self.tokens.is_empty() || !is_filler() {
            return Err(self.stray(word));
        }
        Ok(after)
    }

    /// The text after the mark that makes a number a place in a list, as in `1. T` or `12: T`.
    fn after_numbering<'t>(&self, after: &'t str) -> Option<&'t str> {
        let rest = after.strip_prefix(['.', ')', ':'])?;
        let next = rest.chars().find(|&character| !is_separator(character))?;
        if !next.is_ascii_digit() {
            return Some(rest);
        }
        // Among digits only the first of a line can be numbering: `(3) (4)` is two pieces.
        let is_alone = || !rest.contains(&after[..1]);
        (self.tokens.is_empty() && rest.starts_with([' ', '\t']) && is_alone()).then_some(rest)
    }

    fn letters(&mut self, word: &str) -> Result<()> {
        let is_run = word.chars().nth(1).is_some();
        if is_run {
            self.check_whole_pill()?;
        }
        for character in word.chars() {
            let piece = match (self.vocabulary.colour(character), self.half_pill.take()) {
                (Some(right), Some(left)) => self.vocabulary.pill(left, right),
                (colour, _) => {
                    self.half_pill = colour;
                    self.vocabulary.piece(character)
                }
            };
            self.tokens.extend(piece.map(Token::Piece));
        }
        if is_run { self.check_whole_pill() } else { Ok(()) }
    }

    fn digits(&mut self, word: &str, after: &str) -> Result<()> {
        let Some(order) = &self.vocabulary.order else {
            let is_alone = self.tokens.is_empty() && !after.contains(char::is_alphabetic);
            if !is_alone || self.vocabulary.has_digits() {
                return Err(self.stray(word));
            }
            return Err(Error::new(format!("{} is a number, and {ORDER_NEEDED}", quoted(word))));
        };
        if after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_numeric)) {
            return Err(Error::new("a piece's number is whole, but this one has a decimal point"));
        }
        if !self.has_digit_runs && order.is_one_number(word) {
            let number = word.parse().ok().filter(|&number| usize::from(number) < MAX_PIECES);
            self.tokens.push(Token::Number(number.ok_or_else(|| self.stray(word))?));
        } else {
            self.has_digit_runs |= word.len() > 2;
            self.tokens.extend(word.bytes().map(|digit| Token::Number(digit - b'0')));
        }
        Ok(())
    }

    fn mark(&mut self, token: Token) -> Result<()> {
        check_count(self.tokens.len(), MAX_RECORDED_PIECES, "pieces")?;
        self.tokens.push(token);
        self.check_whole_pill()
    }

    fn check_whole_pill(&self) -> Result<()> {
        match self.half_pill {
            None => Ok(()),
            Some(_) => Err(Error::new(format!(
                "pill {} has one colour; write two of Y, R and B, or ? for a pill that is not known",
                self.tokens.len() + 1
            ))),
        }
    }

    fn stray(&self, word: &str) -> Error {
        let strays = || word.chars().enumerate().filter(|&(_, c)| !self.vocabulary.is_letter(c));
        let what = match strays().next() {
            Some((index, character)) if strays().count() * 3 <= word.chars().count() => {
                let character = quoted(character.encode_utf8(&mut [0; 4]));
                format!("{character}, letter {} of {},", index + 1, quoted(word))
            }
            Some(_) => quoted(word),
            None => format!("{} is written like a word, so it", quoted(word)),
        };
        Error::new(format!(
            "{what} is not one of {}; correct it, write ? for a piece that is not known, or put # \
             before a remark",
            self.vocabulary.set
        ))
    }
}
