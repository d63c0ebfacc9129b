//! What to do with the lines of each shape, once the pieces' field is known.

use std::ops::Range;

use super::survey::{Shape, Shapes, Slot, slots_of};
use crate::recording::ReadOptions;
use crate::recording::draft::SHORTEST_SEEDED_GAME;
use crate::recording::heading::{Role, has_words, is_boundary, is_repeat_count};
use crate::recording::vocabulary::Vocabulary;

pub(super) enum LineAction<'s> {
    Read(LineFields<'s>),
    PartGames,
    /// Skip them, but refuse one within this range of lines, where it may hold a piece.
    Skip(Range<u32>),
}

pub(super) struct LineFields<'s> {
    pub(super) slot: Slot<'s>,
    /// The other fields that give a game, a count or a time.
    pub(super) context: Vec<(usize, Role)>,
    /// The shape's words, if other shapes are read too.
    pub(super) words: Vec<&'s str>,
    pub(super) is_list: bool,
    pub(super) is_of_bag: bool,
    pub(super) begins_game: bool,
}

pub(super) fn plan<'s>(
    shapes: &'s Shapes<'s>,
    chosen: &[Slot<'s>],
    vocabulary: &Vocabulary,
    options: &ReadOptions,
) -> Vec<LineAction<'s>> {
    let (main, is_told) = (chosen[0], options.column.is_some());
    let last = chosen.iter().map(|slot| slot.shape.last_line).max().unwrap_or(0);
    let first = chosen.iter().map(|slot| slot.shape.line).min().unwrap_or(0);
    let seen = chosen.iter().fold(0, |seen, slot| seen | slot.tally.seen);
    let count: usize = chosen.iter().map(|slot| slot.tally.lines).sum();
    // A program repeats its words, so the lines of a log say what they are. Typed ones do not.
    let is_typed = !is_told && (main.is_bare() || count == chosen.len());
    let is_log = is_told || !is_typed && !main.is_list();
    let prefix = if is_typed { "" } else { main.prefix() };
    let size = |key: &str| key.matches(' ').count();

    let other = |(at, (key, shape)): (usize, (&String, &Shape<'_>))| {
        let is_like_level = |slot: &Slot<'_>| {
            let twin = main.shape.fields.get(slot.place.1).filter(|_| slot.place.1 != main.place.1);
            twin.is_some_and(|(_, tally)| tally.seen == slot.tally.seen)
        };
        let held =
            || slots_of(shapes, at).filter(|s| !is_told && s.holds_pieces() && !is_like_level(s));
        let letters = || held().filter(|slot| !slot.field.is_number);
        // The word in the piece's place, if the line begins as those with pieces do.
        let stand_in = key.strip_prefix(prefix).and_then(|rest| rest.split(' ').next());
        let only_word =
            stand_in.filter(|_| [size(prefix) + 1, size(main.key)].contains(&size(key)));
        let is_surely_pieces = size(key) == size(prefix) + 1
            && stand_in.is_some_and(|word| vocabulary.may_be_mistyped(word))
            || !is_log && letters().map(|slot| slot.tally.pieces).sum::<usize>() > 2 * shape.count
            || held().any(|slot| slot.may_open(&main))
            || is_log && letters().next().is_some_and(|slot| slot.is_twin(&main))
            // A row of values with a remark in it, or without the one that the others have.
            || shape.count < 3
                && (3..=shape.fields.len()).contains(&main.shape.fields.len())
                && letters().any(|slot| slot.begins_like(&main))
            || is_typed && letters().any(|slot| slot.is_last() && slot.follows_colon())
            || !is_typed
                && shape.count < 3
                && size(key) == size(main.key)
                && key.ends_with(&main.key[prefix.len()..])
                && held().any(|slot| slot.place.1 == main.place.1)
            || held().any(|slot| main.has_label_of(&slot));
        let may_be_a_piece = only_word.is_some()
            || stand_in.is_some() && (seen.count_ones() as usize) < vocabulary.set.count()
            || is_typed && (shape.count == 1 || letters().next().is_some())
            || letters().any(|slot| slot.tally.seen & !seen != 0);
        let shortest_game = if has_words(key, "seed") { SHORTEST_SEEDED_GAME } else { 2 };
        match key.is_empty() || is_boundary(shape.text, is_log) {
            _ if is_surely_pieces => LineAction::Skip(0..u32::MAX),
            _ if is_repeat_count(key) => LineAction::Skip(first..u32::MAX),
            // What comes with every piece is decoration.
            true if is_log && shape.count * shortest_game > count && !main.is_list() => {
                LineAction::Skip(0..0)
            }
            true => LineAction::PartGames,
            _ if only_word.is_some_and(|word| vocabulary.strays(word) == 0) => {
                LineAction::Skip(first..u32::MAX)
            }
            _ => LineAction::Skip(if may_be_a_piece { first..last } else { 0..0 }),
        }
    };
    let mut plans: Vec<LineAction<'_>> = shapes.iter().enumerate().map(other).collect();
    for &slot in chosen {
        let is_headed = slot.is_of_game() && slot.follows_colon() && slot.label().is_empty();
        let role = |other: &Slot<'_>| match other.role() {
            // A logger may be called `game`, and a count follow its name.
            Role::Game if !is_headed && (other.tally.rises + 1) * 10 > other.tally.lines * 9 => {
                None
            }
            Role::Time(None) if other.last_word() == "spawn" => None,
            Role::Pieces => Some((other.place.1, Role::Count)),
            role => (role != Role::Other).then_some((other.place.1, role)),
        };
        let others = slots_of(shapes, slot.place.0).filter(|other| other.place != slot.place);
        let is_list = slot.tally.pieces > slot.tally.lines || slot.is_digit_runs();
        plans[slot.place.0] = LineAction::Read(LineFields {
            slot,
            context: others.filter_map(|other| role(&other)).collect(),
            words: slot.key.split(' ').filter(|_| chosen.len() > 1).collect(),
            is_list,
            is_of_bag: is_list && slot.is_of_bag(),
            begins_game: is_headed || (is_list || slot.tally.lines == 1) && slot.is_of_game(),
        });
    }
    plans
}
