//! Recordings that are not in the order dealt, though nobody said so.

use super::bits::largest;
use super::contest::{Contest, Standing};
use super::field::{Case, Contender};
use super::filter::{Notation, Pace, Reading};
use super::tape::Tape;
use crate::error::Result;
use crate::recording::Lines;

/// The rules of games that have hold, and whose limits a hold breaks.
const PLAYED_WITH_HOLD: [&str; 2] = ["bag7", "bag14"];
/// Fewer pieces than this often have no repeat by luck.
const TOO_MANY_FOR_NO_REPEAT: usize = 60;
/// Lines that are shorter than this on average fit too many rules as games of their own.
const SHORTEST_GAME: usize = 8;

/// Another way to take the recording, under which a rule fits better than any does as it stands.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Misreading {
    /// The order that the pieces would be in.
    pub notation: Notation,
    /// The rule that then fits best.
    pub id: String,
    /// The other rules that were tried that way and fit too.
    pub also: Vec<String>,
}

impl Misreading {
    pub(super) fn new(best: &Tried, field: &[Contender], contest: &Contest, case: &Case) -> Self {
        let needed = contest.accuser() - case.threshold;
        let id = |tried: &Tried| field[tried.contender].id().to_owned();
        let others = contest.misreadings.iter().filter(|tried| tried.contender != best.contender);
        let fits = |tried: &&Tried| tried.notation == best.notation && tried.likeliest > needed;
        Self { notation: best.notation, id: id(best), also: others.filter(fits).map(id).collect() }
    }
}

/// One rule's likelihood under another notation.
pub(super) struct Tried {
    pub(super) contender: usize,
    pub(super) notation: Notation,
    pub(super) likeliest: f64,
    pub(super) average: f64,
}

pub(super) fn try_all(
    field: &mut [Contender],
    standings: &[Standing],
    case: &Case,
    pace: &Pace,
) -> Result<Vec<Tried>> {
    let mut tried = Vec::new();
    let lacks_repeats = case.tape.seen.len() >= TOO_MANY_FOR_NO_REPEAT && !case.tape.has_repeat();
    for (index, (contender, standing)) in field.iter_mut().zip(standings).enumerate() {
        if case.recording.has_hold() || contender.is_foreign_to(case.tape.set) {
            continue;
        }
        let may_hold =
            PLAYED_WITH_HOLD.contains(&contender.id()) && standing.written.dead_at.is_some();
        let may_lose = lacks_repeats && contender.id() == contender.group();
        let readings = [
            may_hold.then(|| Reading::with_mistakes(Notation::Hold, case.mistake_rate())),
            may_lose.then(|| Reading::with_mistakes(Notation::LostRepeats, 0.0)),
        ];
        for reading in readings.into_iter().flatten() {
            let tape = case.tape_for(contender);
            let filter = contender.filter(case.recording.is_from_start())?;
            if filter.is_exact() {
                let pass = filter.pass(&tape, reading, pace)?;
                let (likeliest, average) = (pass.likeliest, pass.average);
                tried.push(Tried {
                    contender: index,
                    notation: reading.notation,
                    likeliest,
                    average,
                });
            }
        }
    }
    Ok(tried)
}

/// The plainest of the likeliest, if it is likelier than `to_beat`.
pub(super) fn best(tried: &[Tried], to_beat: f64) -> Option<&Tried> {
    let top = largest(tried.iter().map(|tried| tried.likeliest));
    tried.iter().find(|tried| tried.likeliest > to_beat.max(top - 1.0))
}

/// A rule that fails only where wrapped lines break, and that would be likelier than `to_beat` if
/// each line were a game.
pub(super) fn fails_at_line_breaks(
    field: &mut [Contender],
    standings: &[Standing],
    case: &Case,
    to_beat: f64,
) -> Result<Option<usize>> {
    if case.recording.lines() != Some(Lines::Wrap) {
        return Ok(None);
    }
    let mut lines = Vec::new();
    for (game, range) in case.recording.games().iter().zip(&case.tape.games) {
        if range.is_empty() {
            continue;
        }
        let mut first = range.start;
        for end in game.line_breaks().map(|index| range.start + index).chain([range.end]) {
            lines.push(std::mem::replace(&mut first, end)..end);
        }
    }
    if case.tape.seen.len() < SHORTEST_GAME * lines.len() {
        return Ok(None);
    }
    let split = Tape { games: lines, ..case.tape.clone() };
    for (index, (contender, standing)) in field.iter_mut().zip(standings).enumerate() {
        let is_suspect = standing.written.impossible_at().is_some()
            && contender.id() == contender.group()
            && contender.randomizer.pieces() == split.set;
        if is_suspect {
            let filter = contender.filter(case.recording.is_from_start())?;
            if filter.as_written(&split, case.notation())?.likeliest > to_beat {
                return Ok(Some(index));
            }
        }
    }
    Ok(None)
}
