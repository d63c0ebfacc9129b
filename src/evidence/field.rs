//! The distinct rules that compete.

use std::borrow::Cow;

use super::filter::Filter;
use super::replay::Replay;
use super::tape::Tape;
use crate::catalog;
use crate::error::Result;
use crate::piece::PieceSet;
use crate::randomizer::Randomizer;
use crate::recording::Recording;

/// No game uses these, and each is so close to a real rule that it would keep verdicts undecided.
const SIMPLIFICATIONS: [&str; 2] = ["nes-table", "game-boy-independent"];

/// One rule, with the games that use it.
pub(super) struct Contender {
    pub(super) randomizer: Randomizer,
    pub(super) games: Vec<Randomizer>,
    /// For games that begin anywhere, and at their start. Each is made when first needed.
    filters: [Option<Filter>; 2],
}

impl Contender {
    pub(super) fn id(&self) -> &str {
        self.randomizer.id()
    }

    pub(super) fn group(&self) -> &str {
        self.randomizer.entry().map_or(self.id(), |entry| entry.group)
    }

    /// Whether a player's timing stands in for its dice, which a script can then bend.
    pub(super) fn is_timed(&self) -> bool {
        self.randomizer.game().is_some_and(|game| game.is_timed())
    }

    /// Whether it deals none of these pieces.
    pub(super) fn is_foreign_to(&self, set: PieceSet) -> bool {
        set.iter().all(|piece| self.randomizer.pieces().find(set.name(piece)).is_none())
    }

    pub(super) fn filter(&mut self, from_start: bool) -> Result<&mut Filter> {
        Ok(match &mut self.filters[usize::from(from_start)] {
            Some(filter) => filter,
            empty => empty.insert(Filter::new(&self.randomizer, from_start)?),
        })
    }
}

fn share_a_rule(a: &Randomizer, b: &Randomizer) -> bool {
    match (a.spec().rule_text(), b.spec().rule_text()) {
        (Some(a), Some(b)) => a == b,
        _ => std::ptr::addr_eq(a.rule(), b.rule()),
    }
}

/// The rules of `among`, or else of the catalog, and then those of `also`.
pub(super) fn field(among: &[Randomizer], also: &[Randomizer]) -> Result<Vec<Contender>> {
    let catalog = catalog::entries().map(Randomizer::from_entry).collect::<Result<Vec<_>>>()?;
    let usual = catalog.iter().filter(|r| among.is_empty() && !SIMPLIFICATIONS.contains(&r.id()));
    let mut field: Vec<Contender> = Vec::new();
    for named in usual.chain(among).chain(also) {
        if field.iter().any(|contender| share_a_rule(&contender.randomizer, named)) {
            continue;
        }
        let mut sharers = catalog.iter().filter(|other| share_a_rule(named, other)).peekable();
        let plainest = sharers.peek().copied().filter(|_| named.entry().is_some());
        let games = sharers.filter(|sharer| sharer.game().is_some()).cloned().collect();
        let randomizer = plainest.unwrap_or(named).clone();
        field.push(Contender { randomizer, games, filters: [None, None] });
    }
    Ok(field)
}

/// The recording that the field is weighed on.
pub(super) struct Case<'a> {
    pub(super) recording: &'a Recording,
    pub(super) replays: Vec<Replay>,
    pub(super) tape: Tape,
    /// The evidence that rules a rule out, in bits.
    pub(super) threshold: f64,
}

impl<'a> Case<'a> {
    pub(super) fn new(recording: &'a Recording, replays: Vec<Replay>, alpha: f64) -> Self {
        let tape = Tape::new(recording, recording.piece_set(), &replays).without_copies();
        Self { recording, replays, tape, threshold: -alpha.log2() }
    }

    pub(super) fn tape_for(&self, contender: &Contender) -> Cow<'_, Tape> {
        match contender.randomizer.pieces() {
            set if set == self.tape.set => Cow::Borrowed(&self.tape),
            set => Cow::Owned(Tape::new(self.recording, set, &self.replays).without_copies()),
        }
    }

    pub(super) fn notation(&self) -> super::Notation {
        if self.recording.has_hold() { super::Notation::Hold } else { super::Notation::Dealt }
    }

    pub(super) fn mistake_rate(&self) -> f64 {
        if self.recording.is_exact() { 0.0 } else { super::filter::MISTAKE_RATE }
    }

    /// The log-likelihood of the pieces that count if all were equally likely.
    pub(super) fn by_plain_chance(&self) -> f64 {
        -(super::tape::fresh_count(&self.tape.seen) as f64) * (self.tape.set.count() as f64).log2()
    }
}
