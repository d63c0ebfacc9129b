//! Refusals of a text. Each shows the first line concerned, and an option that settles it.

use super::choice::{is_one_field, labelled};
use super::survey::{Shapes, Slot};
use crate::error::Error;
use crate::piece::PieceSet;
use crate::recording::scan::Scanner;
use crate::recording::vocabulary::Vocabulary;
use crate::text::quoted;

const MOST_OFFERS: usize = 6;

pub(super) fn rivals(slots: &[Slot<'_>], rivals: &[Slot<'_>]) -> Error {
    let (first, shown) = (rivals[0], &rivals[..rivals.len().min(MOST_OFFERS)]);
    let (line, text) = (first.shape.line, quoted(first.shape.text));
    let mut message =
        format!("line {line} is {text}, and more than one field could be the pieces; pick one:");
    for slot in shown {
        let (option, value) = (option(slots, slot, shown), quoted(slot.value()));
        message += &format!("\n  {option}   for {value} on line {}", slot.shape.line);
    }
    if is_one_field(rivals) && !first.label().is_empty() {
        message += &format!("\n  --column {}   for them all", quoted(first.label()));
    }
    let cell = |slot: &Slot<'_>| slot.shape.text[..slot.field.span.end].split_whitespace().count();
    if rivals.len() > 2
        && rivals.iter().all(|slot| cell(slot) == cell(&first) && !slot.follows_colon())
    {
        message +=
            &format!("\n  --column {}   for them all, as the column of a table", cell(&first));
    }
    Error::new(message)
}

pub(super) fn no_field(
    shapes: &Shapes<'_>,
    slots: &[Slot<'_>],
    vocabulary: &Vocabulary,
    column: Option<&str>,
) -> Error {
    let Some((_, first)) = shapes.iter().find(|(key, _)| !key.is_empty()) else {
        return Error::new("there are no pieces; write them as letters, such as TJZOSLI");
    };
    let (set, line, text) = (vocabulary.set, first.line, quoted(first.text));
    let mut flawed = slots.iter().filter(|slot| slot.is_bare() || slot.tally.looks_numbered());
    let flaw = flawed.find_map(|slot| Some((slot.shape, slot.field.flaw.clone()?)));
    let likeliest = slots.iter().rev().filter(|slot| slot.tally.is_mostly_pieces());
    let likeliest = likeliest.max_by_key(|slot| (slot.tally.varies, slot.tally.pieces));
    Error::new(match (column, flaw, likeliest) {
        (Some(name), ..) => {
            format!("--column: there is no label {}; line {line} is {text}", quoted(name))
        }
        (_, Some((shape, flaw)), _) => {
            format!("line {}: {}", shape.line, vocabulary.refusal(&shape.text[flaw], 0))
        }
        (.., Some(slot @ Slot { shape, .. })) => {
            let stray = Scanner::new(vocabulary).only_pieces(shape.text).err();
            let why = match stray.filter(|_| shape.count == 1) {
                Some(stray) => format!("{stray}. To read only {}", quoted(slot.value())),
                None => format!(
                    "nothing in {} is clearly a piece; list your names for {set} in --order, or if {} is one",
                    quoted(shape.text),
                    quoted(slot.value())
                ),
            };
            format!("line {}: {why}, use {}", shape.line, option(slots, slot, &[]))
        }
        _ if set != PieceSet::TETROMINOES && PieceSet::TETROMINOES.read(first.text).is_ok() => {
            format!("{text} is Tetris pieces, but this randomizer deals {set}; name another")
        }
        _ => format!(
            "there are no pieces, only words, as on line {line}: {text}; write the pieces with \
             {set}, all in one case, or list your names for them, in that order, in --order"
        ),
    })
}

pub(super) fn odd_line(text: &str, main: &Slot<'_>, vocabulary: &Vocabulary) -> Error {
    let (line, usual, set) = (main.shape.line, quoted(main.shape.text), vocabulary.set);
    match Scanner::new(vocabulary).only_pieces(text) {
        Err(error) if main.is_bare() && main.is_list() || main.shape.count == 1 => error,
        _ => Error::new(format!(
            "{} may hold a piece, but is not like line {line}, {usual}; correct it, list your \
             names for {set} in --order, or read only the lines like line {line} with {}",
            quoted(text),
            pattern(main),
        )),
    }
}

/// An option that reads this field and none of its rivals. A label is tried before it is offered.
fn option(slots: &[Slot<'_>], slot: &Slot<'_>, rivals: &[Slot<'_>]) -> String {
    let is_right = |name: &&str| {
        let found = labelled(slots, name);
        let has = |wanted: &Slot<'_>| found.iter().any(|slot| slot.place == wanted.place);
        let mut others = rivals.iter().filter(|rival| rival.place != slot.place);
        has(slot) && is_one_field(&found) && !others.any(has)
    };
    let words = slot.label().rsplit(' ').chain(slot.key.split(' '));
    let words = words.filter(|word| word.starts_with(char::is_alphabetic) && !word.contains('\''));
    let name = words.take(8).find(is_right);
    name.map_or_else(|| pattern(slot), |name| format!("--column {name}"))
}

/// The `--match` that reads this field in the lines of its shape.
fn pattern(slot: &Slot<'_>) -> String {
    let (text, mut at) = (slot.shape.text, 0);
    let mut pattern = String::from(if slot.shape.is_numbered { r"^\W*\w+\W" } else { "^" });
    let literal = |text: &str| {
        let words =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty());
        words.take(40).map(|word| format!(r"\W*{word}")).collect::<String>() + r"\W*"
    };
    for (index, (field, tally)) in slot.shape.fields.iter().enumerate().take(40) {
        let is_word = text[field.span.clone()].chars().all(char::is_alphanumeric);
        pattern += &literal(&text[std::mem::replace(&mut at, field.span.end)..field.span.start]);
        pattern += match (index == slot.place.1, is_word) {
            (true, true) if field.is_number => r"?(-?\d+)",
            (true, _) if field.span.len() == 1 && tally.pieces == tally.lines => r"?([\w?])",
            (true, _) if field.is_number => r"?(-?\d.*?)",
            (true, _) if !slot.value().contains(char::is_lowercase) => "?([^a-z]+?)",
            (true, _) => "?(.+?)",
            (false, true) => r"\w+",
            (false, false) => ".+?",
        };
    }
    format!("--match '{pattern}{}$'", literal(&text[at..]))
}
