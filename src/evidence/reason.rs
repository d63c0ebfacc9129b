//! Why a rule is out, in plain words. Each claim is checked against the rule's own chain.

use super::contest::Contest;
use super::field::{Case, Contender};
use super::filter::{Filter, Notation};
use super::rivals::{Surprise, Trait};
use super::tape::{Position, Tape};
use crate::error::Result;
use crate::piece::{Piece, PieceSet};
use crate::text::{counted, grouped, listed, printable};

/// How far back from the failure a cause is looked for.
const LONGEST_CAUSE: usize = 48;
/// Longer stretches are not spelled out.
const LONGEST_QUOTE: usize = 16;

/// Why the rule cannot deal the piece at `at`.
pub(super) fn impossible(contender: &mut Contender, case: &Case, at: Position) -> Result<String> {
    let (set, tape) = (contender.randomizer.pieces(), case.tape_for(contender));
    if contender.is_foreign_to(case.tape.set) {
        return Ok(format!("it deals other pieces: {set}"));
    }
    let game = if tape.games.len() > 1 { format!("game {}: ", at.game) } else { String::new() };
    let seen = &tape.game(at.game - 1)[..at.piece];
    let Some(last) = seen[at.piece - 1].piece() else {
        return Ok(format!("{game}piece {} is not one of {set}", grouped(at.piece)));
    };
    let first = at.piece.saturating_sub(LONGEST_CAUSE);
    let from_start = case.recording.is_from_start() && first == 0;
    let mut cause = Cause {
        filter: contender.filter(from_start)?,
        notation: case.notation(),
        masks: seen[first..].iter().map(|seen| seen.mask).collect(),
        end: at.piece,
        set,
    };
    let is_found = from_start || cause.shorten();
    let words = match is_found {
        true if from_start && at.piece == 1 => {
            Some(format!("it never opens with {}", set.name(last)))
        }
        true => {
            cause.too_many(last).or_else(|| cause.drought()).or_else(|| cause.order(from_start))
        }
        false => None,
    };
    let (name, piece) = (set.name(last), grouped(at.piece));
    let vague = || format!("it cannot deal {name} at piece {piece}, after the pieces before it");
    Ok(game + &words.unwrap_or_else(vague))
}

/// A stretch of a game that the rule cannot deal.
struct Cause<'a> {
    filter: &'a mut Filter,
    notation: Notation,
    masks: Vec<u32>,
    /// The number of its last piece.
    end: usize,
    set: PieceSet,
}

impl Cause<'_> {
    /// Drops the pieces at the front that are not needed. Fails if even all of them are too few.
    fn shorten(&mut self) -> bool {
        let firsts: Vec<usize> = (0..self.masks.len()).collect();
        let needless = firsts
            .partition_point(|&first| self.filter.refutes(&self.masks[first..], self.notation));
        self.masks.drain(..needless.saturating_sub(1));
        needless > 0
    }

    fn first(&self) -> usize {
        self.end + 1 - self.masks.len()
    }

    /// Only if no placing of that many would do: the NES, say, forbids some repeats by their place.
    fn too_many(&mut self, piece: Piece) -> Option<String> {
        let places = (self.first()..).zip(&self.masks).filter(|&(_, &mask)| mask == piece.bit());
        let places: Vec<usize> = places.map(|(place, _)| place).collect();
        let (count, length) = (places.len(), self.masks.len());
        let ordinal = ["second", "third", "fourth", "fifth", "sixth"].get(count.checked_sub(2)?)?;
        let is_a_run = count == length;
        (is_a_run || self.filter.most_of(piece, length, self.notation)? < count).then(|| {
            let (name, end) = (self.set.name(piece), grouped(self.end));
            let earlier = listed(places[..count - 1].iter().map(grouped), "and");
            format!("a {ordinal} {name} by piece {end} (also at {earlier}); it never does that")
        })
    }

    fn drought(&mut self) -> Option<String> {
        let met = self.masks.iter().fold(0, |met, mask| met | mask);
        let absent = self.set.iter().find(|piece| met & piece.bit() == 0)?;
        self.filter.refutes(&vec![!absent.bit(); self.masks.len()], self.notation).then(|| {
            let (first, end) = (grouped(self.first()), grouped(self.end));
            format!(
                "no {} in pieces {first} to {end}; it never waits so long",
                self.set.name(absent)
            )
        })
    }

    fn order(&self, from_start: bool) -> Option<String> {
        let name = |&mask: &u32| match mask.is_power_of_two() {
            true => self.set.name(Piece::new(mask.trailing_zeros() as usize)),
            false => "?",
        };
        let names: Vec<&str> = self.masks.iter().map(name).collect();
        let quote = names.join(if self.set.name_length() == 1 { "" } else { " " });
        let (first, end) = (grouped(self.first()), grouped(self.end));
        Some(match (from_start, names.len() <= LONGEST_QUOTE) {
            (true, true) => format!("it never opens with {quote}"),
            (false, true) => format!("it never deals {quote} (pieces {first} to {end})"),
            (_, false) => format!("it never deals pieces {first} to {end} in that order"),
        })
    }
}

/// Why a rule that could have dealt the recording did not: a count that is far off, a limit of the
/// leading rule that it would have broken, or else the odds against it.
pub(super) fn unlikely(
    field: &mut [Contender],
    contest: &Contest,
    [index, leader]: [usize; 2],
    case: &Case,
) -> Result<String> {
    let standing = &contest.standings[index];
    let rule = &field[index].randomizer;
    let surprise = standing.written.tilts.as_ref().and_then(|tilts| tilts.surprise());
    if let Some(surprise) =
        surprise.and_then(|s| s.against_own_games(rule, &case.tape, case.recording))
    {
        let aside = if case.replays.is_empty() { "" } else { " (replays aside)" };
        return Ok(far_off(surprise, rule.pieces()) + aside);
    }
    let lead = contest.standings[leader].likelihood() - standing.defence_as_written();
    if lead < case.threshold {
        let odds = times(contest.accuser() - standing.defence_as_written());
        return Ok(format!(
            "these pieces have a pattern that makes them {odds} likelier than it says"
        ));
    }
    let is_unbroken = contest.standings[leader].written.dead_at.is_none() && leader != index;
    let lasts = if is_unbroken { pieces_to_break(field, index, leader, case)? } else { None };
    let (id, odds) = (printable(field[leader].id()), times(lead));
    Ok(match lasts {
        Some(pieces) => format!(
            "it tends to deal what {id} cannot within {pieces} pieces, and that never happens here"
        ),
        None => format!("{id} makes these pieces {odds} likelier"),
    })
}

/// The median length at which one rule's games become impossible for another, if the recording's
/// longest game is well past it.
fn pieces_to_break(
    field: &mut [Contender],
    dealer: usize,
    judge: usize,
    case: &Case,
) -> Result<Option<usize>> {
    const GAMES: u64 = 15;
    let longest = case.tape.games.iter().map(|game| game.len()).max().unwrap_or(0);
    let dealer = field[dealer].randomizer.clone();
    let is_comparable = dealer.pieces() == field[judge].randomizer.pieces();
    let filter = field[judge].filter(case.recording.is_from_start())?;
    if !is_comparable || !filter.is_exact() || case.recording.has_hold() {
        return Ok(None);
    }
    let mut lengths = Vec::new();
    for seed in 0..GAMES {
        let pieces = dealer.rule().stream(seed).take_pieces((longest / 2).min(300));
        let tape = Tape::of_game(dealer.pieces(), pieces.into_iter().map(Some));
        let pass = filter.as_written(&tape, Notation::Dealt)?;
        lengths.extend(pass.impossible_at().map(|at| at.piece.next_multiple_of(5)));
    }
    lengths.sort_unstable();
    Ok(lengths.get(GAMES as usize / 2).copied())
}

fn far_off(Surprise { of, seen, due }: Surprise, set: PieceSet) -> String {
    let seen = seen.round() as u64;
    let what = match of {
        Trait::Repeats => counted(seen, "repeat"),
        Trait::QuickReturns => format!("{} within four pieces", counted(seen, "return")),
        Trait::LongDroughts => format!("{} of 13 or more", counted(seen, "drought")),
        Trait::Share(piece) => format!("{} {}", grouped(seen), set.name(piece)),
    };
    match due.round() as u64 {
        0 => format!("{what}, where it would give hardly any"),
        due => format!("{what}, where it would give about {}", grouped(due)),
    }
}

/// A ratio of likelihoods, rounded down to a power of ten.
fn times(bits: f64) -> String {
    match (bits * std::f64::consts::LOG10_2).floor() {
        digits if digits < 1.0 => "a few times".to_owned(),
        digits if digits < 7.0 => format!("over {} times", grouped(10u64.pow(digits as u32))),
        digits if digits.is_finite() => format!("over 10^{digits} times"),
        _ => "far".to_owned(),
    }
}
