//! Which field of a text is the pieces: the one that varies. With none or several, the user must say.

use super::advice;
use super::label::{filter, is_one_field, labelled};
use super::survey::{Shapes, Slot, slots_of};
use crate::error::Result;
use crate::recording::heading::{Role, role};
use crate::recording::vocabulary::Vocabulary;

/// The field to read in each shape that has one. There is at least one.
pub(super) fn choose<'s>(
    shapes: &'s Shapes<'s>,
    vocabulary: &Vocabulary,
    column: Option<&str>,
) -> Result<Vec<Slot<'s>>> {
    let slots: Vec<Slot<'_>> = (0..shapes.len()).flat_map(|at| slots_of(shapes, at)).collect();
    let (found, is_clear) = match column.map(|name| labelled(&slots, name)) {
        Some(found) => (found.clone(), is_one_field(&found)),
        None => by_contents(&slots, vocabulary),
    };
    match is_clear {
        _ if found.is_empty() => Err(advice::no_field(shapes, &slots, vocabulary, column)),
        true if column.is_some() || !opens_with_legend(&found, vocabulary) => Ok(found),
        _ => Err(advice::rivals(&slots, &found)),
    }
}

/// Whether the first list may only name the shapes, as in `Pieces: I J L O S T Z`. It has each
/// once, and is in alphabetical order or much shorter than the lists below.
fn opens_with_legend(found: &[Slot<'_>], vocabulary: &Vocabulary) -> bool {
    let count = vocabulary.set.count();
    found.iter().min_by_key(|slot| slot.shape.line).is_some_and(|first| {
        let is_sorted = first.value().chars().filter(|c| c.is_alphanumeric()).is_sorted();
        let differs = |slot: &Slot<'_>| {
            slot.tally.pieces >= 2 * count * slot.tally.lines || is_sorted && slot.tally.varies
        };
        (first.tally.pieces, first.tally.seen.count_ones() as usize) == (count, count)
            && !(first.is_bare() || first.is_of_game() || first.is_of_bag())
            && found.iter().any(|slot| slot.place != first.place && differs(slot))
    })
}

/// The fields that could be the pieces, and whether they go together.
fn by_contents<'s>(slots: &[Slot<'s>], vocabulary: &Vocabulary) -> (Vec<Slot<'s>>, bool) {
    let typed = filter(slots, |slot| slot.is_typed(vocabulary));
    let lists = filter(&typed, |s| s.is_list() || s.follows_colon() && s.tally.pieces > 1);
    // A number that is called a piece is never passed over for another.
    let is_claimed = |slot: &Slot<'_>| {
        let is_number = slot.field.is_number && vocabulary.has_digits;
        is_number && slot.is_named() && slot.tally.lines > 1 && !slot.tally.is_counter()
    };
    let mut found = filter(slots, |slot| (slot.varies() || is_claimed(slot)) && !slot.is_held());
    if let Some(&usual) = found.iter().max_by_key(|slot| slot.tally.lines) {
        found.retain(|slot| !slot.is_sparse(&usual));
    }
    if let [named] = filter(&found, |slot| role(slot.label()) == Role::Pieces)[..]
        && found.iter().all(|slot| slot.place.0 == named.place.0)
        && !named.tally.may_count_in_bag()
    {
        found = vec![named];
    }
    match one_shape_each(slots) {
        Some(own) if found.is_empty() => return (own, true),
        Some(own) if own.iter().all(|slot| slot.tally.lines > 1) => found.insert(0, own[0]),
        _ if found.is_empty() => {
            // A stuck piece is on most lines, as a remark that names one is not.
            let lines: usize =
                filter(slots, |s| s.place.1 == 0).iter().map(|s| s.tally.lines).sum();
            let is_usual = |s: &Slot<'_>| {
                if s.tally.lines > 2 {
                    s.tally.lines * 4 > lines
                } else {
                    lists.is_empty() && lines < 4 * typed.len().max(2)
                }
            };
            found = filter(slots, |slot| {
                slot.may_be_stuck(vocabulary) && is_usual(slot) && !slot.is_held()
            });
        }
        _ => {}
    }
    let [main] = found[..] else {
        let is_clear = found.iter().all(|slot| slot.tally.lines == 1 && slot.follows_colon());
        return (if found.is_empty() { lists } else { found }, is_clear);
    };
    // A log's first line may differ, as `First piece: T` does, and so may those of one piece.
    let is_more = |slot: &Slot<'_>| {
        let is_set_apart = slot.begins_like(&main)
            && slot.tally.pieces == slot.tally.lines
            && slot.tally.lines > 1
            && slot.tally.seen & main.tally.seen == 0;
        slot.may_open(&main) && (slot.is_announced() || slot.has_label_of(&main))
            || is_set_apart && slot.has_label_of(&main)
            || slot.is_sparse(&main)
    };
    let more = filter(slots, is_more);
    if main.tally.varies && !more.is_empty() {
        let is_clear = more.windows(2).all(|two| two[0].place.0 != two[1].place.0);
        return ([found, more].concat(), is_clear);
    }
    // Lists that each have words of their own go with other lists, and are banners in a log.
    let is_log = !main.is_bare() && !main.is_list() && main.tally.varies;
    found.extend(lists.into_iter().filter(|list| !is_log && !list.is_digit_runs()));
    let is_bare_lists = main.is_bare() && main.tally.pieces > main.tally.lines;
    let is_clear = found.len() == 1 || is_bare_lists || found.iter().all(Slot::is_of_game);
    (found, is_clear)
}

/// One field in several shapes, where the words vary with the piece, as its colour does.
fn one_shape_each<'s>(slots: &[Slot<'s>]) -> Option<Vec<Slot<'s>>> {
    let is_one_piece =
        |s: &Slot<'_>| s.tally.pieces == s.tally.lines && s.tally.seen.count_ones() == 1;
    let mut own = filter(slots, |slot| is_one_piece(slot) && slot.holds_pieces());
    [true, false].into_iter().find_map(|by_label| {
        let kind =
            |s: &Slot<'s>| (s.place.1, s.is_last(), if by_label { s.last_word() } else { "" });
        own.sort_by_key(|slot| (kind(slot), slot.place));
        let seen = |group: &[Slot<'_>]| group.iter().fold(0, |seen, slot| seen | slot.tally.seen);
        let mut groups = own.chunk_by(|one, next| kind(one) == kind(next));
        groups
            .find(|group| group.len() > 2 && seen(group).count_ones() as usize == group.len())
            .map(<[_]>::to_vec)
    })
}
