//! The shapes of a text's lines, and what each of their fields holds.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::error::Result;
use crate::recording::heading::{Role, has_words, is_same, names_a_game, role};
use crate::recording::limits::{MAX_FIELDS, check_count};
use crate::recording::scan::{FIELD, Field, Scanner};
use crate::recording::spelling::is_filler;
use crate::recording::tally::FieldTally;
use crate::recording::token::without_numbering;
use crate::recording::vocabulary::Vocabulary;

/// The lines that have the same words, with their fields in the same places.
pub(super) struct Shape<'t> {
    pub(super) line: u32,
    pub(super) text: &'t str,
    pub(super) is_numbered: bool,
    pub(super) last_line: u32,
    pub(super) count: usize,
    pub(super) fields: Vec<(Field, FieldTally)>,
}

pub(super) type Shapes<'t> = IndexMap<String, Shape<'t>, FxBuildHasher>;

pub(super) fn survey<'t>(
    lines: impl Iterator<Item = (u32, &'t str)>,
    scanner: &mut Scanner<'_>,
) -> Result<Shapes<'t>> {
    let (mut shapes, mut size, mut index) = (Shapes::default(), 0, 0);
    for (line, whole) in lines {
        let (number, text) = without_numbering(whole);
        scanner.scan(text).map_err(|error| error.at(format!("line {line}")))?;
        index = find(&shapes, &scanner.shape, index).unwrap_or_else(|| {
            let fields =
                scanner.fields.iter().map(|f| (f.clone(), FieldTally::default())).collect();
            size += scanner.fields.len().max(1);
            let shape = Shape {
                line,
                text,
                is_numbered: number.is_some(),
                last_line: line,
                count: 0,
                fields,
            };
            shapes.insert_full(scanner.shape.clone(), shape).0
        });
        check_count(size, MAX_FIELDS, "different fields")?;
        let shape = &mut shapes[index];
        (shape.last_line, shape.count) = (line, shape.count + 1);
        for (field, (_, tally)) in scanner.fields.iter().zip(&mut shape.fields) {
            tally.add(scanner, field, text);
        }
    }
    Ok(shapes)
}

/// The index of a shape, which is most often that of the line before.
pub(super) fn find(shapes: &Shapes<'_>, shape: &str, last: usize) -> Option<usize> {
    let is_last = shapes.get_index(last).is_some_and(|(known, _)| known.bytes().eq(shape.bytes()));
    if is_last { Some(last) } else { shapes.get_index_of(shape) }
}

/// One field of one shape.
#[derive(Clone, Copy)]
pub(super) struct Slot<'s> {
    /// The indices of the shape, and of the field in it.
    pub(super) place: (usize, usize),
    pub(super) key: &'s str,
    pub(super) shape: &'s Shape<'s>,
    pub(super) field: &'s Field,
    pub(super) tally: &'s FieldTally,
}

pub(super) fn slots_of<'s>(shapes: &'s Shapes<'s>, at: usize) -> impl Iterator<Item = Slot<'s>> {
    shapes.get_index(at).into_iter().flat_map(move |(key, shape)| {
        let slot = move |(index, (field, tally)): (usize, &'s (Field, FieldTally))| Slot {
            place: (at, index),
            key,
            shape,
            field,
            tally,
        };
        shape.fields.iter().enumerate().map(slot)
    })
}

impl<'s> Slot<'s> {
    /// What it is in the shape's first line.
    pub(super) fn value(&self) -> &'s str {
        &self.shape.text[self.field.span.clone()]
    }

    pub(super) fn label(&self) -> &'s str {
        &self.shape.text[self.field.label.clone()]
    }

    pub(super) fn last_word(&self) -> &'s str {
        self.label().rsplit(' ').next().unwrap_or_default()
    }

    pub(super) fn role(&self) -> Role {
        Some(role(self.label())).filter(|&r| r != Role::Other).unwrap_or(role(self.last_word()))
    }

    pub(super) fn is_named(&self) -> bool {
        self.role() == Role::Pieces || !self.last_word().is_empty() && is_filler(self.last_word())
    }

    /// Whether it is labelled as the held piece, which is never the one dealt.
    pub(super) fn is_held(&self) -> bool {
        has_words(self.label(), "hold") || has_words(self.label(), "held")
    }

    pub(super) fn is_of_game(&self) -> bool {
        names_a_game(&self.shape.text[..self.field.span.start])
    }

    pub(super) fn is_of_bag(&self) -> bool {
        has_words(self.key, "bag")
    }

    pub(super) fn follows_colon(&self) -> bool {
        self.shape.text[..self.field.span.start].contains([':', '='])
    }

    pub(super) fn is_bare(&self) -> bool {
        self.key == FIELD
    }

    pub(super) fn is_last(&self) -> bool {
        self.place.1 + 1 == self.shape.fields.len() && self.key.ends_with(FIELD)
    }

    /// A sentence may name a piece or two. More than that on a line is a list.
    pub(super) fn is_list(&self) -> bool {
        self.tally.pieces > 2 * self.tally.lines || self.is_digit_runs()
    }

    pub(super) fn is_digit_runs(&self) -> bool {
        self.tally.is_digit_runs(self.is_bare())
    }

    /// Whether it could be pieces. A number that is labelled as a game or a level is not one.
    pub(super) fn holds_pieces(&self) -> bool {
        (self.tally.is_mostly_pieces()
            || self.is_digit_runs()
            || self.is_bare() && self.tally.pieces > 0)
            && (!self.field.is_number
                || !matches!(self.role(), Role::Game | Role::Level | Role::Seed))
    }

    pub(super) fn varies(&self) -> bool {
        self.holds_pieces() && (self.is_bare() || self.tally.varies && !self.tally.is_counter())
    }

    /// Whether it ends the only line of its shape, after words that hide no pieces.
    pub(super) fn is_typed(&self, vocabulary: &Vocabulary) -> bool {
        if self.tally.lines > 1 || !self.is_last() || self.is_bare() || !self.holds_pieces() {
            return false;
        }
        let others = self.shape.fields[..self.place.1]
            .iter()
            .filter(|(f, _)| !f.is_number || f.tokens.len() > 1);
        let named =
            others.map(|(field, tally)| if field.flaw.is_some() { 3 } else { tally.pieces });
        let most = if self.is_list() && self.key.contains(char::is_alphabetic) { 2 } else { 0 };
        let has_slip = self.key.split(' ').any(|word| vocabulary.may_be_mistyped(word));
        self.is_of_game() || !has_slip && named.sum::<usize>() <= most
    }

    /// Whether it may be the first of `main`'s values, in a line of its own just above them.
    pub(super) fn may_open(&self, main: &Self) -> bool {
        let is_alike = || self.key.ends_with(main.key) && (!main.is_bare() || self.follows_colon());
        let is_letter = !self.field.is_number && !self.is_list() && self.value() != "I";
        (self.shape.count, self.shape.line + 1) == (1, main.shape.line)
            && (self.places_from_end(), self.field.is_number, self.is_list())
                == (main.places_from_end(), main.field.is_number, main.is_list())
            && (self.holds_pieces() && !self.is_held())
            && (is_alike() || self.has_label_of(main) || is_letter && self.is_last())
    }

    pub(super) fn has_label_of(&self, other: &Self) -> bool {
        !self.label().is_empty() && self.last_word() == other.last_word()
    }

    /// Whether its line begins by saying that pieces follow, as `Queue:` and `Game 1:` do.
    pub(super) fn is_announced(&self) -> bool {
        let words = self.shape.text.split([':', '=']).next().unwrap_or_default();
        let is_list =
            role(words) == Role::Pieces || is_same(words, "queue") || is_same(words, "seq");
        self.follows_colon() && (is_list || names_a_game(words) && !has_words(words, "seed"))
    }

    pub(super) fn begins_like(&self, other: &Self) -> bool {
        self.place.1 == other.place.1 && self.prefix() == other.prefix()
    }

    /// Whether its lines have the words and the label of `other`'s, though not as many values.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        let words = |slot: &Self| slot.key.split(' ').filter(|word| !word.starts_with('\0'));
        self.place.0 != other.place.0
            && self.label() == other.label()
            && words(self).eq(words(other))
    }

    /// Whether it is `main`'s piece in lines that lack a value, as with `hold=-`. Lines with a
    /// value more are not read so, since that may count repeats.
    pub(super) fn is_sparse(&self, main: &Self) -> bool {
        let is_one_letter =
            |slot: &Self| !slot.field.is_number && slot.tally.pieces == slot.tally.lines;
        self.shape.fields.len() < main.shape.fields.len()
            && (self.place.1 == main.place.1 || self.places_from_end() == main.places_from_end())
            && (is_one_letter(self) && is_one_letter(main))
            && self.is_twin(main)
    }

    fn places_from_end(&self) -> usize {
        self.shape.fields.len() - self.place.1
    }

    /// The words and fields before it.
    pub(super) fn prefix(&self) -> &'s str {
        &self.key[..self.key.match_indices(FIELD).nth(self.place.1).map_or(0, |(at, _)| at)]
    }

    /// Whether a field that never varies may yet be the pieces, and not a log's level or a unit.
    pub(super) fn may_be_stuck(&self, vocabulary: &Vocabulary) -> bool {
        let stands_out =
            self.is_last() || self.tally.lines > 2 && !["I", "s"].contains(&self.value());
        let has_rival = || self.shape.fields.iter().any(|(_, tally)| tally.looks_numbered());
        self.holds_pieces()
            && !self.tally.is_counter()
            && (self.is_named() || stands_out && !has_rival())
            && (self.tally.lines > 1
                || self.shape.fields.len() == 1 && !self.is_last()
                || self.is_typed(vocabulary))
    }
}
