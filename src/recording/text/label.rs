//! Finding the fields of a text by the words around them.

use super::survey::Slot;
use crate::recording::heading::{has_words, is_same};

/// The fields with this label; or else with this word since the field before, or in their line.
pub(super) fn labelled<'s>(slots: &[Slot<'s>], name: &str) -> Vec<Slot<'s>> {
    let is_near = |slot: &Slot<'_>| {
        let before = slot.shape.fields[..slot.place.1].last().map_or(0, |(f, _)| f.span.end);
        has_words(&slot.shape.text[before..slot.field.span.start], name)
    };
    let ways: [&dyn Fn(&Slot<'s>) -> bool; 3] = [
        &|slot| !slot.tally.is_counter() && !name.is_empty() && is_same(slot.label(), name),
        &|slot| !slot.tally.is_counter() && is_near(slot),
        &|slot| slot.varies() && has_words(slot.key, name),
    ];
    let found = ways.into_iter().map(|way| filter(slots, way)).find(|found| !found.is_empty());
    let found = found.unwrap_or_default();
    Some(filter(&found, Slot::holds_pieces)).filter(|held| !held.is_empty()).unwrap_or(found)
}

/// Whether they have one label, and no line has two of them.
pub(super) fn is_one_field(slots: &[Slot<'_>]) -> bool {
    slots
        .windows(2)
        .all(|two| two[0].place.0 != two[1].place.0 && is_same(two[0].label(), two[1].label()))
}

pub(super) fn filter<'s>(
    slots: &[Slot<'s>],
    is_wanted: impl Fn(&Slot<'s>) -> bool,
) -> Vec<Slot<'s>> {
    slots.iter().copied().filter(is_wanted).collect()
}
