//! Typed text and logs. Lines are grouped by shape, and the one field that varies is the pieces.

mod choice;
mod survey;

use std::ops::Range;

use super::draft::Draft;
use super::heading::{Role, has_words, is_boundary, is_rule, names_a_game};
use super::layout::Gap;
use super::scan::{FIELD, Scanner};
use super::token::starts_digit;
use super::vocabulary::{Vocabulary, is_english};
use super::{Lines, ReadOptions};
use crate::error::{Error, Result};
use crate::text::quoted;
use choice::{Choice, match_option};
use survey::{Shapes, Slot, slots_of, survey};

/// What to do with the lines of a shape.
enum Plan<'s> {
    /// Read this field, and take games, counts and times from those others.
    Read {
        slot: Slot<'s>,
        context: Vec<(usize, Role)>,
        is_bag: bool,
        is_game: bool,
    },
    PartGames,
    /// Skip them, but refuse one that lies in this range, where it may be a piece.
    Skip(Range<u32>),
}

pub(super) fn read(text: &str, vocabulary: &Vocabulary, options: &ReadOptions) -> Result<Draft> {
    let (mut draft, mut scanner) = (Draft::default(), Scanner::new(vocabulary));
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    // A word such as `LIST` is a title if the line below it is written in another way.
    let style = |line: &str| (line.len(), line.contains(char::is_lowercase));
    if let [(line, title), (_, next)] = lines.clone().take(2).collect::<Vec<_>>()[..]
        && (title.len() > 2 && is_english(title) && style(title) != style(next))
    {
        draft.skip(line, title);
        lines.next();
    }
    let shapes = survey(lines.clone(), &mut scanner)?;
    let (choice, column) = (Choice::new(&shapes, vocabulary), options.column.as_deref());
    let chosen = choice.choose(column)?;
    let main = *chosen.first().ok_or_else(|| choice.refusal(&shapes, column))?;
    let plans = plan(&shapes, &chosen, vocabulary, column.is_some());
    scanner.splits_digits = main.is_digit_runs();
    if !main.is_bare()
        && column.is_none()
        && !names_a_game(main.shape.text)
        && !has_words(main.key, "bag")
    {
        let (value, text) = (&main.shape.text[main.field.span.clone()], quoted(main.shape.text));
        draft.notes.push(format!(
            "line {}: read {} in {text}, and so on",
            main.shape.line,
            quoted(value)
        ));
    }

    let (mut lines, mut last_line, mut game) = (lines.peekable(), 0, String::new());
    while let Some((line, whole)) = lines.next() {
        let (number, text) = without_numbering(whole);
        let opens_paragraph = (last_line == 0
            || std::mem::replace(&mut last_line, line) + 1 < line)
            && lines.peek().is_some_and(|&(next, _)| next == line + 1);
        last_line = line;
        scanner.scan(text)?;
        let mut read_line = || match &plans[shapes.get_index_of(&scanner.shape).unwrap_or(0)] {
            Plan::Read { slot, context, is_bag, is_game } => {
                let field = &scanner.fields[slot.place.1];
                if slot.is_bare() && field.is_number && field.flaw.is_some() {
                    if opens_paragraph
                        && !vocabulary.has_digits
                        && text.chars().all(char::is_alphanumeric)
                    {
                        draft.remark(
                            "took a number that stands above pieces as a game's seed",
                            line,
                        );
                        return draft.seed(text);
                    } else if draft.len() == 0 && text.len() >= 8 && text.contains(['-', '/', ':'])
                    {
                        draft.skip(line, text);
                        return Ok(());
                    }
                }
                let tokens = scanner.pieces(text, field)?;
                let value = |index: usize| &text[scanner.fields[index].span.clone()];
                let games = context.iter().filter(|(_, role)| *role == Role::Game);
                let name: String = games.flat_map(|&(index, _)| [value(index), "\0"]).collect();
                if tokens.len() == 1 && !name.is_empty() {
                    draft.name_game(&name)?;
                } else if name != game || name.is_empty() && *is_game {
                    draft.gap(Gap::Game);
                    game = name;
                }
                if tokens.len() == 1 {
                    draft.record(draft.len(), slot.key.split(' ').filter(|_| chosen.len() > 1));
                    context
                        .iter()
                        .for_each(|&(index, role)| draft.describe(role, value(index), line));
                    number.into_iter().for_each(|number| draft.describe(Role::Count, number, line));
                } else if let Some(seed) = number.filter(|n| n.len() == 6 && tokens.len() != 7) {
                    draft.seed(seed)?;
                }
                if has_empty_cell(&text[field.span.clone()]) {
                    draft.remark("passed over an empty cell (write ? for a piece not known)", line);
                }
                draft.extend(tokens, line)?;
                let is_wrapped = text[field.span.end..].contains('\\')
                    || *is_bag && options.lines != Some(Lines::Games);
                draft.gap(if is_wrapped { Gap::Continued } else { Gap::Line });
                Ok(())
            }
            Plan::PartGames
                if scanner.shape.is_empty() && !is_rule(text) && !names_a_game(text) =>
            {
                Ok(())
            }
            Plan::PartGames => {
                draft.part_games(line, whole);
                Ok(())
            }
            Plan::Skip(doubtful) if doubtful.contains(&line) => {
                Err(odd_line(text, &main, &scanner))
            }
            Plan::Skip(_) => {
                draft.skip(line, whole);
                Ok(())
            }
        };
        read_line().map_err(|error: Error| error.at(format!("line {line}")))?;
    }
    Ok(draft)
}

fn plan<'s>(
    shapes: &'s Shapes<'s>,
    chosen: &[Slot<'s>],
    vocabulary: &Vocabulary,
    is_told: bool,
) -> Vec<Plan<'s>> {
    let main = chosen[0];
    let first = chosen.iter().map(|slot| slot.shape.line).min().unwrap_or(0);
    let last = chosen.iter().map(|slot| slot.shape.last_line).max().unwrap_or(0);
    let seen = chosen.iter().fold(0, |seen, slot| seen | slot.tally.seen);
    let count: usize = chosen.iter().map(|slot| slot.tally.lines).sum();
    let is_typed = !is_told && (main.is_bare() || count == chosen.len());
    let is_log = !is_typed && (is_told || !main.is_list());
    let prefix = main.key.match_indices(FIELD).nth(main.place.1).filter(|_| !is_typed);
    let prefix = &main.key[..prefix.map_or(0, |(at, _)| at)];
    let size = |key: &str| key.matches(' ').count();

    let other = |(at, (key, shape)): (usize, (&String, &survey::Shape<'_>))| {
        let is_decoration = |s: &Slot<'_>| {
            !is_typed
                && s.place.1 != main.place.1
                && main.shape.fields.get(s.place.1).is_some_and(|(_, own)| own.seen == s.tally.seen)
        };
        let held =
            || slots_of(shapes, at).filter(|s| !is_told && s.holds_pieces() && !is_decoration(s));
        let letters = || held().filter(|slot| !slot.field.is_number);
        // The word that stands where the piece should, if the line begins as those with pieces do.
        let stand_in = key.strip_prefix(prefix).and_then(|rest| rest.split(' ').next());
        let is_same_size = size(key) == size(prefix) + 1 || size(key) == size(main.key);
        let is_incomplete = (seen.count_ones() as usize) < vocabulary.set.count();
        let hides_list = letters().map(|slot| slot.tally.pieces).sum::<usize>() > 2 * shape.count;
        if !is_log && hides_list
            || held().any(|slot| !main.label().is_empty() && slot.last_word() == main.last_word())
            || is_typed
                && letters()
                    .any(|s| s.is_last() && shape.text[..s.field.span.start].contains([':', '=']))
            || is_same_size && stand_in.is_some_and(|word| vocabulary.may_be_mistyped(word))
        {
            Plan::Skip(0..u32::MAX)
        } else if key.is_empty() || is_boundary(shape.text, is_log) {
            // What comes with every piece is decoration.
            if is_log && shape.count * 2 > count && !main.is_list() {
                Plan::Skip(0..0)
            } else {
                Plan::PartGames
            }
        } else if is_same_size && stand_in.is_some_and(|word| vocabulary.strays(word) == 0) {
            Plan::Skip(first..u32::MAX)
        } else if stand_in.is_some() && (is_same_size || is_incomplete)
            || is_typed && (shape.count == 1 || letters().next().is_some())
            || letters().any(|slot| slot.tally.seen & !seen != 0)
        {
            Plan::Skip(first..last)
        } else {
            Plan::Skip(0..0)
        }
    };
    let mut plans: Vec<Plan<'_>> = shapes.iter().enumerate().map(other).collect();
    for &slot in chosen {
        let is_game = names_a_game(&slot.shape.text[..slot.field.span.start]);
        // A logger may be called `game`, and a count follow its name.
        let is_count = |s: &Slot<'_>| {
            s.role() == Role::Game && !is_game && s.tally.rises * 10 > s.tally.lines * 8
        };
        let others =
            slots_of(shapes, slot.place.0).filter(|s| s.place != slot.place && !is_count(s));
        let role = |s: &Slot<'_>| if s.role() == Role::Pieces { Role::Count } else { s.role() };
        let context =
            others.map(|s| (s.place.1, role(&s))).filter(|&(_, role)| role != Role::Other);
        let is_bag = has_words(slot.key, "bag") && slot.is_list();
        plans[slot.place.0] = Plan::Read {
            slot,
            context: context.collect(),
            is_bag,
            is_game: is_game && slot.tally.pieces > slot.tally.lines,
        };
    }
    plans
}

fn odd_line(text: &str, main: &Slot<'_>, scanner: &Scanner<'_>) -> Error {
    let (line, shown, option) = (main.shape.line, quoted(text), match_option(main));
    match Scanner::new(scanner.vocabulary).only_pieces(text) {
        Err(error) if main.is_bare() && main.is_list() || main.shape.count == 1 => error,
        _ => Error::new(format!(
            "{shown} may hold a piece, but is not like line {line}, {}; correct it, list your names \
             for {} in --order, or read only the lines like line {line} with {option}",
            quoted(main.shape.text),
            scanner.vocabulary.set,
        )),
    }
}

/// A line's place in a list, as in `1. T`, `#1 T` and `12: T`, or its seed; and the rest of it.
fn without_numbering(line: &str) -> (Option<&str>, &str) {
    let bare = line.strip_prefix('#').unwrap_or(line);
    let (number, after) = bare.split_at(bare.bytes().take_while(u8::is_ascii_hexdigit).count());
    let is_seed = number.len() == 6 && after.starts_with(':');
    let marks: &[char] = if bare == line { &['.', ')', ':'] } else { &['.', ')', ':', ' ', '\t'] };
    let rest = after.strip_prefix(marks).filter(|rest| {
        // Among digits the mark must not come again: `4. 0. 3.` is three pieces.
        let is_list = starts_digit(rest.trim_start())
            && !after.starts_with(' ')
            && rest.contains(&after[..1]);
        (is_seed || number.parse::<u64>().is_ok())
            && !rest.is_empty()
            && !starts_digit(rest)
            && !is_list
    });
    rest.map_or((None, line), |rest| (Some(number), rest.trim_start()))
}

fn has_empty_cell(list: &str) -> bool {
    list.len() > 3 && [",,", ";;", ", ,"].iter().any(|empty| list.contains(empty))
}
