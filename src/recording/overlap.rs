//! Rows that hold more than their own piece: a queue that slides, or a letter that never changes.

use super::layout::{Gap, PieceRow};
use crate::error::{Error, Result};
use crate::piece::{MAX_PIECES, Piece};
use crate::wording::{COLUMN, LINES_GAMES, LINES_WRAP};

/// Fewer pieces than this may overlap by chance.
const LEAST_OVERLAP: usize = 8;
const FEWEST_ROWS: usize = 6;
/// A text is no queue once the rows that do not follow outnumber those that do by this many.
const MOST_BREAKS: usize = 100;

const CONSTANT: &str = "one letter of each line never changes, so it was taken as no piece";

fn sliding_note() -> String {
    format!(
        "each line is the one before, moved on, so only its new pieces were read; if \
                       each is a game, use {LINES_GAMES}"
    )
}

type Pieces = Vec<Option<Piece>>;

/// Leaves in each row only the pieces that are new, and says why if any went.
pub(super) fn trim(
    rows: &mut Vec<PieceRow>,
    pieces: &mut Pieces,
    bag: usize,
    is_log: bool,
) -> Result<Option<String>> {
    if rows.len() < 3 || rows.len() == pieces.len() {
        return Ok(None);
    }
    // A bar may part the falling piece from the queue, so whole lines are compared.
    let lines: Vec<&PieceRow> = rows.iter().filter(|row| row.gap != Gap::Bar).collect();
    let ends = lines.iter().skip(1).map(|row| row.first as usize).chain([pieces.len()]);
    let spans = lines.iter().zip(ends).map(|(row, end)| row.first as usize..end);
    let mut held: Vec<&[Option<Piece>]> = spans.map(|span| &pieces[span]).collect();
    let reversed: Vec<Pieces>;
    if is_reversed(&held) {
        reversed = held.iter().map(|row| row.iter().rev().copied().collect()).collect();
        held = reversed.iter().map(Vec::as_slice).collect();
    }
    let constant =
        (lines.len() == rows.len()).then(|| constant_letter(rows, &held, is_log.then_some(bag)));
    let (kept, note) = match constant.flatten() {
        Some(kept) => (kept, CONSTANT.to_owned()),
        None => {
            // The held piece and the falling one may stand before the queue, and do not slide.
            let skips = (0..=2).filter(|&skip| skip == 0 || held[0].len() > skip + 2);
            match skips.map(|skip| sliding(&lines, &held, skip, bag)).find_map(Result::transpose) {
                Some(kept) => (kept?, sliding_note()),
                None => return refuse_leftovers(&held, rows[0].line).map(|()| None),
            }
        }
    };
    rows.retain(|row| row.gap != Gap::Bar);
    let mut trimmed = Vec::new();
    let mut kept = kept.into_iter();
    rows.retain_mut(|row| {
        let new = kept.next().unwrap_or_default();
        row.first = trimmed.len() as u32;
        row.gap = if row.gap < Gap::Restart { Gap::Continued } else { row.gap };
        trimmed.extend_from_slice(new);
        !new.is_empty()
    });
    *pieces = trimmed;
    Ok(Some(note))
}

/// Refuses the lines of a log that all have two pieces, or all three. Those are no games.
pub(super) fn refuse_columns(rows: &[PieceRow], count: usize) -> Result<()> {
    let lines = || rows.iter().filter(|row| row.gap != Gap::Bar);
    let width = count / lines().count().max(1);
    let is_even = |(row, next): (&PieceRow, &PieceRow)| {
        matches!(next.gap, Gap::Item | Gap::Line) && (next.first - row.first) as usize == width
    };
    if count < 4 * width || !(2..=3).contains(&width) || !lines().zip(lines().skip(1)).all(is_even)
    {
        return Ok(());
    }
    Err(Error::new(format!(
        "line {}: each line has {width} pieces, as if they were columns; pick one by its number \
         with {COLUMN}, or use {LINES_WRAP} if all were dealt, {LINES_GAMES} if each line is a game",
        rows[0].line
    )))
}

/// Refuses rows as long as a bag that were never dealt: one-hot vectors, if `is_binary` says that
/// all are 0 or 1, or the same bag before each shuffle.
pub(super) fn refuse_patterns(
    rows: &[PieceRow],
    pieces: &[Option<Piece>],
    bag: usize,
    is_binary: bool,
) -> Result<()> {
    let is_even = |(at, row): (usize, &PieceRow)| {
        row.first as usize == at * bag && (at == 0 || row.gap < Gap::Restart)
    };
    if rows.len() < FEWEST_ROWS || !rows.iter().enumerate().all(is_even) {
        return Ok(());
    }
    let held = pieces.chunks(bag);
    let is_hot = |row: &[_]| row.iter().filter(|&&p| p != Some(Piece::new(0))).count() == 1;
    let is_first = |row: &[_]| row == &pieces[..bag];
    // A rule that loops one bag or two has every other row alike as well.
    let vary =
        || held.clone().skip(3).step_by(2).take(2).all(|row| !pieces[bag..].starts_with(row));
    let why = if is_binary && held.clone().all(is_hot) {
        "each row has a single 1, as a one-hot vector does; write the place of the 1 instead"
    } else if held.clone().step_by(2).all(is_first) && vary() {
        "every other row is this one, like a bag before its shuffle; leave those rows out"
    } else {
        return Ok(());
    };
    let line = rows[0].line;
    Err(Error::new(format!("line {line}: {why}, or use {LINES_WRAP} if all were dealt")))
}

/// Each row without a letter that all have beside their piece or their bag, such as a log's level.
fn constant_letter<'p>(
    rows: &[PieceRow],
    held: &[&'p [Option<Piece>]],
    bag: Option<usize>,
) -> Option<Vec<&'p [Option<Piece>]>> {
    let width = held[0].len();
    let is_constant =
        |at: usize| held.iter().all(|row| row.len() == width && row[at] == held[0][at]);
    let are_many = rows.len() >= FEWEST_ROWS
        && rows.iter().filter(|row| row.gap < Gap::Restart).count() * 2 > rows.len();
    let kept = match (is_constant(0), is_constant(width - 1)) {
        (true, false) if width == 2 || Some(width - 1) == bag => 1..width,
        (false, true) if width == 2 => 0..1,
        _ => return None,
    };
    are_many.then(|| held.iter().map(|row| &row[kept.clone()]).collect())
}

/// Whether the rows lose their last piece and not their first, as a bag does by `pop`.
fn is_reversed(held: &[&[Option<Piece>]]) -> bool {
    let pairs = held.windows(2).take(MOST_BREAKS);
    let backward = pairs.clone().filter(|two| two[1].ends_with(&two[0][..two[0].len() - 1]));
    let forward = pairs.clone().filter(|two| two[1].starts_with(&two[0][1..]));
    backward.count() > forward.count().max(pairs.count() * 2 / 3).max(FEWEST_ROWS - 2)
}

/// Refuses rows that each lack one more piece of a bag, taken from anywhere in it.
fn refuse_leftovers(held: &[&[Option<Piece>]], line: u32) -> Result<()> {
    let is_one_less = |two: &&[&[Option<Piece>]]| {
        two[1].len() + 1 == two[0].len()
            && two[0].len() <= 2 * MAX_PIECES
            && two[1].iter().all(|piece| two[0].contains(piece))
    };
    if held.windows(2).filter(is_one_less).count() <= (held.len() * 2 / 3).max(FEWEST_ROWS) {
        return Ok(());
    }
    Err(Error::new(format!(
        "line {line}: the lines look like what is left in a bag; write each piece once, as it is \
         dealt, or use {LINES_GAMES} if each line is a game"
    )))
}

/// The new pieces of each row, where rows are views of a queue after `skip` other pieces.
fn sliding<'p>(
    rows: &[&PieceRow],
    held: &[&'p [Option<Piece>]],
    skip: usize,
    bag: usize,
) -> Result<Option<Vec<&'p [Option<Piece>]>>> {
    let mut last_of_game: Vec<Option<&[Option<Piece>]>> = Vec::new();
    let (mut kept, mut slides, mut overlap, mut stills) = (Vec::new(), 0, 0, 0);
    let (mut breaks, mut first_repeat) = (Vec::new(), None);
    for (row, &now) in rows.iter().zip(held) {
        let now = now.get(skip..).unwrap_or_default();
        if breaks.len() > MOST_BREAKS + slides {
            return Ok(None);
        }
        last_of_game.resize(last_of_game.len().max(row.name as usize + 1), None);
        let last = last_of_game[row.name as usize].replace(now).filter(|_| row.gap < Gap::Restart);
        // What is left in a bag dwindles to one piece, and is then a new bag.
        let Some(last) = last.filter(|last| (last.len(), now.len()) != (1, bag)) else {
            kept.push(now);
            continue;
        };
        // The first use of hold takes two pieces at once, and a log may write once a bag.
        let fits =
            |&shift: &usize| last.len() >= (2 * shift).max(1) && now.starts_with(&last[shift..]);
        let shift = [1, 0, 2, bag]
            .into_iter()
            .find(fits)
            .filter(|&s| s > 0 || now.len() <= last.len() + 1 || slides > 0);
        let shared = shift.map_or(0, |shift| last.len() - shift);
        kept.push(&now[shared..]);
        match shift {
            None => breaks.push(row.line),
            Some(0) if now == last => stills += 1,
            // A queue of like pieces looks the same when it has moved on.
            Some(_) if now == last => first_repeat = first_repeat.or(Some(row.line)),
            Some(_) => (slides, overlap) = (slides + 1, overlap + shared),
        }
    }
    // A short loop that is wrapped one piece past its length slides too.
    let is_loop = || {
        held.windows(2)
            .all(|two| two[0].first() == two[0].last() && two[0].get(1) == two[1].first())
    };
    if overlap < LEAST_OVERLAP || slides < 3 * breaks.len() || slides < 2 || is_loop() {
        return Ok(None);
    }
    let why = match (breaks.first(), first_repeat.filter(|_| stills > 0)) {
        (Some(line), _) => format!(
            "line {line}: the lines are a queue that moves on by a piece, but this one does not follow from the last; if a game begins here, put a --- line above it"
        ),
        (_, Some(line)) => format!(
            "line {line}: the lines are a queue that is written again when it has not moved, so a repeat here cannot be seen"
        ),
        _ => return Ok(Some(kept)),
    };
    Err(Error::new(why + ", or else write each piece once, as it is dealt"))
}
