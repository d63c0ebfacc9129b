//! What stands in braces.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::Range;

use super::cursor::Cursor;
use super::filter::{Filter, Formula, MOST_TERMS, Test};
use crate::error::Result;

const MOST_TESTS: usize = 500;
const MOST_REGEXES: usize = 20;

/// Longer signs come first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Equal, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Reads a filter for queues of this length, up to its closing brace.
pub(super) fn read(cursor: &mut Cursor, length: usize) -> Result<Filter> {
    let mut parser = Parser { tests: Vec::new() };
    let formula = parser.any(cursor, &(0..length))?;
    Ok(Filter { formula, tests: parser.tests })
}

struct Parser {
    tests: Vec<(Test, Range<usize>)>,
}

impl Parser {
    fn any(&mut self, cursor: &mut Cursor, slice: &Range<usize>) -> Result<Formula> {
        let mut choices = vec![self.all(cursor, slice)?];
        while cursor.take("||") {
            choices.push(self.all(cursor, slice)?);
        }
        Ok(Formula::Any(choices))
    }

    fn all(&mut self, cursor: &mut Cursor, slice: &Range<usize>) -> Result<Formula> {
        let mut parts = vec![self.one(cursor, slice)?];
        while cursor.take("&&") {
            parts.push(self.one(cursor, slice)?);
        }
        Ok(Formula::All(parts))
    }

    fn one(&mut self, cursor: &mut Cursor, slice: &Range<usize>) -> Result<Formula> {
        let opened = *cursor;
        if cursor.take("!") {
            Ok(Formula::Not(Box::new(cursor.nested(|cursor| self.one(cursor, slice))?)))
        } else if cursor.take("(") {
            let group = cursor.nested(|cursor| self.any(cursor, slice))?;
            cursor.close(")", opened).map(|()| group)
        } else if cursor.take("/") {
            self.regex(cursor, opened, slice)
        } else if let Some(part) = part_of(slice, cursor)? {
            cursor.nested(|cursor| self.one(cursor, &part))
        } else {
            self.comparison(cursor, slice)
        }
    }

    fn regex(
        &mut self,
        cursor: &mut Cursor,
        opened: Cursor,
        slice: &Range<usize>,
    ) -> Result<Formula> {
        let unclosed = || opened.error("this regular expression is never closed; add a '/'");
        let (text, rest) = cursor.rest.split_once('/').ok_or_else(unclosed)?;
        cursor.rest = rest;
        let regexes = self.tests.iter().filter(|(test, _)| matches!(test, Test::Regex(_)));
        if regexes.count() == MOST_REGEXES {
            return Err(
                opened.error(format!("braces hold at most {MOST_REGEXES} regular expressions"))
            );
        }
        let remedy = "this regular expression is wrong or too large, or looks around or back; \
                      keep to letters and . [] {} * + ? | () ^ $";
        self.add(Test::regex(text).ok_or_else(|| opened.error(remedy))?, slice, opened)
    }

    fn comparison(&mut self, cursor: &mut Cursor, slice: &Range<usize>) -> Result<Formula> {
        let (begun, left) = (*cursor, terms(cursor)?);
        let at_sign = *cursor;
        let Some(&(sign, allowed)) = COMPARISONS.iter().find(|(sign, _)| cursor.take(sign)) else {
            return Err(
                cursor.error("compare these pieces with a count or others, as in T=1 or T<S")
            );
        };
        match (cursor.number(), sign) {
            (Some(number), _) => {
                let mut of_term = |mask: &u32| {
                    let pieces = begun.pieces.iter().filter(|piece| mask & piece.bit() != 0);
                    let count =
                        |piece| self.add(Test::Count { piece, allowed, number }, slice, begun);
                    Ok(Formula::Any(pieces.map(count).collect::<Result<_>>()?))
                };
                Ok(Formula::All(left.iter().map(&mut of_term).collect::<Result<_>>()?))
            }
            (None, "<") if left.len() > MOST_TERMS => {
                Err(begun.error(format!("at most {MOST_TERMS} pieces can stand before a <")))
            }
            (None, "<") => {
                let right = terms(cursor)?;
                if cursor.peek() == Some('<') {
                    return Err(cursor.error("write a chain as its links, as in T<S&&S<Z"));
                }
                self.add(Test::Before { left, right }, slice, begun)
            }
            (None, ">") => {
                Err(at_sign.error("write which comes first with <, as in T<S for T before S"))
            }
            (None, _) => Err(cursor.error("a count has to come here, as in T=1")),
        }
    }

    fn add(&mut self, test: Test, slice: &Range<usize>, place: Cursor) -> Result<Formula> {
        if self.tests.len() == MOST_TESTS {
            return Err(
                place.error(format!("braces hold at most {MOST_TESTS} tests; split them up"))
            );
        }
        self.tests.push((test, slice.clone()));
        Ok(Formula::Test(self.tests.len() - 1))
    }
}

/// The part of a slice that `3:` or `1-3:` leaves, if such comes next.
fn part_of(slice: &Range<usize>, cursor: &mut Cursor) -> Result<Option<Range<usize>>> {
    let mut ahead = *cursor;
    let Some(first) = ahead.number() else { return Ok(None) };
    let ends =
        if ahead.take("-") { ahead.number().map(|end| (first, end)) } else { Some((0, first)) };
    match ends.filter(|_| ahead.take(":")) {
        Some((from, to)) if from <= to => {
            *cursor = ahead;
            Ok(Some(slice.start + from.min(slice.len())..slice.start + to.min(slice.len())))
        }
        // A set may name its pieces with digits.
        None if { *cursor }.piece().is_some() => Ok(None),
        _ => {
            Err(cursor
                .error("write a slice as 3: for the first three, or as 1-3: from index 1 to 2"))
        }
    }
}

/// One side of a comparison: a mask for each letter, and one for each pair of brackets.
fn terms(cursor: &mut Cursor) -> Result<Vec<u32>> {
    let mut terms = Vec::new();
    while terms.len() <= MOST_TESTS {
        let opened = *cursor;
        if cursor.take("*") {
            terms.extend(cursor.each(u32::MAX));
        } else if cursor.take("[*]") {
            terms.push(cursor.pieces.mask());
        } else if cursor.take("[") {
            terms.push(cursor.mask(opened)?);
        } else if let Some(piece) = cursor.piece() {
            terms.push(piece.bit());
        } else {
            break;
        }
    }
    if terms.is_empty() { Err(cursor.not_a_piece()) } else { Ok(terms) }
}
