//! Which field of a text is the pieces: the one that varies. With none or several, the user must say.

use super::survey::{Shapes, Slot, slots_of};
use crate::error::{Error, Result};
use crate::recording::heading::{Role, has_words, is_same, names_a_game, role};
use crate::recording::scan::Scanner;
use crate::recording::vocabulary::{Vocabulary, is_filler};
use crate::text::quoted;

pub(super) struct Choice<'s> {
    slots: Vec<Slot<'s>>,
    vocabulary: &'s Vocabulary,
}

impl<'s> Choice<'s> {
    pub(super) fn new(shapes: &'s Shapes<'s>, vocabulary: &'s Vocabulary) -> Self {
        Self { slots: (0..shapes.len()).flat_map(|at| slots_of(shapes, at)).collect(), vocabulary }
    }

    fn filter(&self, is_wanted: impl Fn(&Slot<'s>) -> bool) -> Vec<Slot<'s>> {
        self.slots.iter().copied().filter(is_wanted).collect()
    }

    /// The field to read in each shape that has one. There is none if no field could be pieces.
    pub(super) fn choose(&self, column: Option<&str>) -> Result<Vec<Slot<'s>>> {
        if let Some(name) = column {
            let found = self.labelled(name);
            return if is_one_field(&found) { Ok(found) } else { Err(self.rivals(&found)) };
        }
        // A number that is called a piece is never passed over for another.
        let is_claimed = |slot: &Slot<'_>| {
            let is_number = slot.field.is_number && self.vocabulary.has_digits;
            is_number && is_named(slot) && slot.tally.lines > 1 && !slot.tally.is_counter()
        };
        let mut found = self.filter(|slot| slot.varies() || is_claimed(slot));
        let named: Vec<_> =
            found.iter().copied().filter(|s| role(s.label()) == Role::Pieces).collect();
        if named.len() == 1 && found.iter().all(|slot| slot.place.0 == named[0].place.0) {
            found = named;
        }
        let typed = self.filter(|slot| self.is_typed(slot) && slot.is_list());
        if found.is_empty() && typed.is_empty() {
            return self.constant();
        }
        let is_stuck = |slot: &Slot<'_>| slot.tally.lines > 2 && self.may_be_stuck(slot);
        let found = if found.is_empty() { self.filter(is_stuck) } else { found };
        let [main] = found[..] else {
            return if found.is_empty() { Ok(typed) } else { Err(self.rivals(&found)) };
        };
        // Lists that each have words of their own go with other lists, and are banners in a log.
        let is_log = !main.is_bare() && !main.is_list() && main.tally.varies;
        let lists = typed.into_iter().filter(|list| !is_log && !list.is_digit_runs());
        let all: Vec<Slot<'_>> = [main].into_iter().chain(lists).collect();
        let is_alike = |list: &Slot<'_>| {
            names_a_game(list.shape.text) && names_a_game(main.shape.text)
                || main.is_bare() && main.tally.pieces > main.tally.lines
        };
        if all[1..].iter().all(is_alike) { Ok(all) } else { Err(self.rivals(&all)) }
    }

    /// The choice where no field varies within its shape.
    fn constant(&self) -> Result<Vec<Slot<'s>>> {
        // The words may vary with the piece, as its colour does, so that each has its own shape.
        for index in 0..8 {
            let own = self.filter(|s| s.place.1 == index && !s.field.is_number && s.holds_pieces());
            let seen = own.iter().fold(0, |seen, slot| seen | slot.tally.seen);
            let is_single = |slot: &Slot<'_>| slot.tally.pieces == slot.tally.lines;
            if own.len() > 2 && seen.count_ones() as usize == own.len() && own.iter().all(is_single)
            {
                return Ok(own);
            }
        }
        let found = self.filter(|slot| self.may_be_stuck(slot));
        if found.len() < 2 { Ok(found) } else { Err(self.rivals(&found)) }
    }

    /// Whether a field that never varies is yet the pieces, and not a log's level or a unit.
    fn may_be_stuck(&self, slot: &Slot<'_>) -> bool {
        let is_last = slot.is_last() && !slot.shape.fields.iter().any(|(_, t)| t.looks_numbered());
        let is_clear = slot.tally.lines > 1 || self.is_typed(slot) || slot.shape.fields.len() == 1;
        slot.holds_pieces() && (is_named(slot) || is_last) && is_clear && !slot.tally.is_counter()
    }

    /// Whether it ends the only line of its shape, after words that hide no pieces.
    fn is_typed(&self, slot: &Slot<'_>) -> bool {
        let others = slot.shape.fields[..slot.place.1].iter().filter(|(field, _)| !field.is_number);
        let named = others.map(|(f, tally)| if f.flaw.is_some() { 3 } else { tally.pieces });
        let mut words = slot.key.split(' ').filter(|word| word.contains(char::is_alphabetic));
        let most = if slot.is_list() && words.clone().next().is_some() { 2 } else { 0 };
        slot.tally.lines == 1
            && slot.is_last()
            && !slot.is_bare()
            && slot.holds_pieces()
            && (names_a_game(slot.shape.text) || !words.any(|w| self.vocabulary.may_be_mistyped(w)))
            && named.sum::<usize>() <= most
    }

    /// The fields with this label; or else with this word since the field before, or in their line.
    fn labelled(&self, name: &str) -> Vec<Slot<'s>> {
        let is_near = |slot: &Slot<'_>| {
            let before = slot.shape.fields[..slot.place.1].last().map_or(0, |(f, _)| f.span.end);
            has_words(&slot.shape.text[before..slot.field.span.start], name)
        };
        let ways: [&dyn Fn(&Slot<'s>) -> bool; 3] = [
            &|slot| !slot.tally.is_counter() && is_same(slot.label(), name),
            &|slot| !slot.tally.is_counter() && is_near(slot),
            &|slot| slot.varies() && has_words(slot.key, name),
        ];
        let mut found = ways.into_iter().map(|way| self.filter(way));
        let mut found = found.find(|found| !found.is_empty()).unwrap_or_default();
        if found.iter().any(Slot::holds_pieces) {
            found.retain(Slot::holds_pieces);
        }
        found
    }

    fn rivals(&self, rivals: &[Slot<'s>]) -> Error {
        let offer = |slot: &Slot<'s>| {
            let value = quoted(&slot.shape.text[slot.field.span.clone()]);
            format!("\n  {}   for {value} on line {}", self.option(slot, rivals), slot.shape.line)
        };
        let mut offers: String = rivals.iter().take(6).map(offer).collect();
        if is_one_field(rivals) && !rivals[0].label().is_empty() {
            offers += &format!("\n  --column {}   for them all", quoted(rivals[0].label()));
        }
        let (line, text) = (rivals[0].shape.line, quoted(rivals[0].shape.text));
        Error::new(format!(
            "line {line} is {text}, and more than one field could be the pieces; pick one:{offers}"
        ))
    }

    /// An option that reads this field and none of its rivals. A label is tried before it is offered.
    fn option(&self, slot: &Slot<'s>, rivals: &[Slot<'s>]) -> String {
        let is_right = |name: &&str| {
            let found = self.labelled(name);
            let has = |wanted: &Slot<'_>| found.iter().any(|slot| slot.place == wanted.place);
            let mut others = rivals.iter().take(6).filter(|rival| rival.place != slot.place);
            has(slot) && is_one_field(&found) && !others.any(has)
        };
        let words = slot.label().rsplit(' ').chain(slot.key.split(' ')).take(12);
        let is_safe = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || c == '_');
        let name = words.filter(is_safe).find(is_right);
        name.map_or_else(|| match_option(slot), |name| format!("--column {name}"))
    }

    /// Says why no field was chosen.
    pub(super) fn refusal(&self, shapes: &Shapes<'_>, column: Option<&str>) -> Error {
        let (set, mut scanner) = (self.vocabulary.set, Scanner::new(self.vocabulary));
        let is_numbered = |slot: &&Slot<'_>| slot.is_bare() || slot.tally.looks_numbered();
        let numbered = self.slots.iter().filter(is_numbered).find_map(|slot| {
            let word = &slot.shape.text[slot.field.flaw.clone()?];
            Some(self.vocabulary.refusal(word, 0).at(format!("line {}", slot.shape.line)))
        });
        let held = self
            .slots
            .iter()
            .rev()
            .filter(|slot| slot.holds_pieces())
            .max_by_key(|s| s.tally.pieces);
        let Some(first) = shapes.iter().find(|(key, _)| !key.is_empty()).map(|(_, shape)| shape)
        else {
            return Error::new("there are no pieces; write them as letters, such as TJZOSLI");
        };
        let (line, text) = (first.line, quoted(first.text));
        match (column, numbered, held) {
            (Some(name), ..) => Error::new(format!(
                "--column: there is no label {}; line {line} is {text}",
                quoted(name)
            )),
            (_, Some(error), _) => error,
            (_, _, Some(slot)) => {
                let (shape, option) = (slot.shape, self.option(slot, &[]));
                let value = quoted(&shape.text[slot.field.span.clone()]);
                let stray = scanner.only_pieces(shape.text).err().filter(|_| shape.count == 1);
                let why = stray.map_or(
                    format!("no field of {} varies as pieces do", quoted(shape.text)),
                    |e| e.to_string(),
                );
                Error::new(format!(
                    "line {}: {why}; to read only {value}, use {option}",
                    shape.line
                ))
            }
            _ if crate::PieceSet::TETROMINOES.read(first.text).is_ok() && set.count() != 7 => {
                Error::new(format!(
                    "{text} is Tetris pieces, but this randomizer deals {set}; name another"
                ))
            }
            _ => Error::new(format!(
                "there are no pieces, only words, as on line {line}: {text}; write the pieces with \
                 {set}, all in one case, or list your names for them, in that order, in --order"
            )),
        }
    }
}

fn is_named(slot: &Slot<'_>) -> bool {
    slot.role() == Role::Pieces || !slot.last_word().is_empty() && is_filler(slot.last_word())
}

fn is_one_field(slots: &[Slot<'_>]) -> bool {
    slots
        .windows(2)
        .all(|two| two[0].place.0 != two[1].place.0 && is_same(two[0].label(), two[1].label()))
}

/// The `--match` that reads this field in the lines of its shape.
pub(super) fn match_option(slot: &Slot<'_>) -> String {
    let (text, mut pattern, mut at) = (slot.shape.text, String::new(), 0);
    let literal = |text: &str| {
        let words =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty());
        words.map(|word| format!(r"\W*{word}")).collect::<String>() + r"\W*"
    };
    for (index, (field, tally)) in slot.shape.fields.iter().enumerate().take(40) {
        let is_word = text[field.span.clone()].chars().all(char::is_alphanumeric);
        pattern += &literal(&text[at..field.span.start]);
        pattern += match (index == slot.place.1, is_word) {
            (true, _) if field.is_number && is_word && !slot.is_list() => r"?(-?\d+)",
            (true, _) if field.span.len() == 1 && tally.pieces == tally.lines => r"?([\w?])",
            (true, _) => "?(.+?)",
            (false, true) => r"\w+",
            (false, false) => ".+?",
        };
        at = field.span.end;
    }
    let start = if slot.shape.is_numbered { r"^\W*\w+\W" } else { "^" };
    format!("--match '{start}{pattern}{}$'", literal(&text[at..]))
}
