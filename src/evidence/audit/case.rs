//! What the tests of one audit share: the recording, the rule, and the budget of false alarms.

use std::cell::OnceCell;

use super::bags::Bags;
use crate::error::Result;
use crate::evidence::filter::{Filter, MISTAKE_RATE, Notation, Pace, Pass, Reading};
use crate::evidence::replay::{Replay, replays};
use crate::evidence::tape::{Position, Tape, fresh_count};
use crate::piece::{Piece, PieceSet};
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::recording::Recording;
use crate::text::{counted, grouped, listed};
use crate::{Identification, Identifier};

/// The tests that luck can set off: stuck, short cycle, fixed seed or desync, missing piece, stale
/// piece, shuffle or shares, a named rule, and the learning models. Each gets an equal share of
/// alpha. The others explain what a rule cannot deal at all.
const CHANCE_TESTS: f64 = 8.0;

pub(super) struct Case<'a> {
    pub(super) recording: &'a Recording,
    pub(super) set: PieceSet,
    pub(super) notation: Notation,
    pub(super) replays: Vec<Replay>,
    pub(super) tape: Tape,
    /// The known pieces that replay nothing.
    pub(super) fresh_count: usize,
    /// One test's share of alpha.
    pub(super) level: f64,
    pub(super) notes: Vec<String>,
    alpha: f64,
    progress: &'a Progress,
    identification: OnceCell<Identification>,
}

/// The catalog's rule that fits best.
pub(super) struct BestRule {
    pub(super) randomizer: Randomizer,
    /// Its base-2 log-likelihood, with no mistakes allowed.
    pub(super) likelihood: f64,
}

impl<'a> Case<'a> {
    pub(super) fn new(recording: &'a Recording, alpha: f64, progress: &'a Progress) -> Self {
        let (set, replays) = (recording.piece_set(), replays(recording));
        let tape = Tape::new(recording, set, &replays);
        let replayed: usize = replays.iter().map(|replay| replay.length).sum();
        let note = (replayed > 0).then(|| {
            format!(
                "{} repeat an earlier game or lap, and count once",
                counted(replayed as u64, "piece")
            )
        });
        Self {
            recording,
            set,
            notation: if recording.has_hold() { Notation::Hold } else { Notation::Dealt },
            fresh_count: fresh_count(&tape.seen),
            replays,
            tape,
            level: alpha / CHANCE_TESTS,
            notes: note.into_iter().collect(),
            alpha,
            progress,
            identification: OnceCell::new(),
        }
    }

    pub(super) fn games(
        &self,
    ) -> impl ExactSizeIterator<Item = &'a [Option<Piece>]> + Clone + use<'a> {
        self.recording.games().iter().map(|game| game.pieces())
    }

    /// Whether luck gives something worth these bits less often than one test may err.
    pub(super) fn is_beyond_luck(&self, bits: f64) -> bool {
        bits >= -self.level.log2()
    }

    /// "piece 12", with its game and its line where those say more.
    pub(super) fn place(&self, at: Position) -> String {
        let game = &self.recording.games()[at.game - 1];
        let mut text = format!("piece {}", grouped(at.piece));
        if self.games().len() > 1 {
            text += &format!(" of game {}", at.game);
        }
        let line = game.place(at.piece - 1).line.filter(|_| game.line_breaks().next().is_some());
        text + &line.map_or_else(String::new, |line| format!(" (line {line})"))
    }

    pub(super) fn write(&self, pieces: &[Option<Piece>]) -> String {
        self.set.write(&Vec::from_iter(pieces.iter().flatten().copied()))
    }

    /// What the whole catalog makes of the recording. It is asked once, and only when needed.
    fn identification(&self) -> Result<Option<&Identification>> {
        let is_catalogued = [PieceSet::TETROMINOES, PieceSet::PILLS].contains(&self.set);
        if is_catalogued && self.identification.get().is_none() {
            let mut identifier = Identifier::new().alpha(self.alpha).progress(self.progress);
            let found = identifier.identify(self.recording)?;
            return Ok(Some(self.identification.get_or_init(|| found)));
        }
        Ok(self.identification.get())
    }

    pub(super) fn best_rule(&self) -> Result<Option<BestRule>> {
        let best = self.identification()?.and_then(|found| found.best.as_deref());
        let Some(randomizer) = best.map(Randomizer::new).transpose()? else { return Ok(None) };
        let mut filter = Filter::new(&randomizer, self.recording.is_from_start())?;
        let likelihood = filter.as_written(&self.tape, self.notation)?.average;
        Ok(Some(BestRule { randomizer, likelihood }))
    }

    /// Whether a seed of this game, or of any, was found to deal the recording.
    pub(super) fn has_seeds(&self, only: Option<&Randomizer>) -> Result<bool> {
        if only.is_some_and(|rule| rule.game().is_none()) {
            return Ok(false);
        }
        let seeds = self.identification()?.map_or(&[][..], |found| &found.seeds);
        Ok(seeds.iter().any(|seed| only.is_none_or(|game| game.id() == seed.id)))
    }

    /// Whether a bias belongs to the real game: a seed of it deals these pieces, or its own
    /// generator fails the same tests. Real generators are not fair dice.
    pub(super) fn is_generators_own(&mut self, subject: &mut Subject) -> Result<bool> {
        let randomizer = subject.randomizer().clone();
        let mut is_own = self.has_seeds(subject.is_expected.then_some(&randomizer))?;
        if let Some(game) = randomizer.game().filter(|_| !is_own && subject.is_expected) {
            // Twice the games, so that a bias which the recording only just shows is seen again.
            let lengths = self.games().chain(self.games()).map(<[_]>::len);
            let seeds = (1..).map(|index: u64| index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let games =
                seeds.zip(lengths).map(|(seed, length)| game.sample(seed).take_pieces(length));
            let sample =
                Recording::from_games(self.set, games)?.with_start(self.recording.is_from_start());
            let sample = Case::new(&sample, self.alpha, self.progress);
            let pass = subject.as_written(&sample.tape, Notation::Dealt)?;
            is_own = super::shuffle::biased(&sample, subject).is_some()
                || sample.is_beyond_luck(super::shares::learned(&sample, &pass) - pass.likeliest);
        }
        if is_own {
            self.notes.push(format!(
                "the pieces stray from {} with fair dice, but so does the real game's generator",
                randomizer.id()
            ));
        }
        Ok(is_own)
    }
}

/// The rule that a recording is tested against.
pub(super) struct Subject {
    randomizer: Randomizer,
    pub(super) filter: Filter,
    /// Whether the user named it. Otherwise it is only the best fit.
    pub(super) is_expected: bool,
    pub(super) bags: Option<Bags>,
    anywhere: Option<Filter>,
}

impl Subject {
    pub(super) fn new(randomizer: &Randomizer, case: &Case<'_>, is_expected: bool) -> Result<Self> {
        let filter = Filter::new(randomizer, case.recording.is_from_start())?;
        let (randomizer, bags) = (randomizer.clone(), Bags::of(randomizer));
        Ok(Self { randomizer, filter, is_expected, bags, anywhere: None })
    }

    pub(super) fn randomizer(&self) -> &Randomizer {
        &self.randomizer
    }

    pub(super) fn as_written(&mut self, tape: &Tape, notation: Notation) -> Result<Pass> {
        self.filter.as_written(tape, notation)
    }

    pub(super) fn with_mistakes(&mut self, tape: &Tape, notation: Notation) -> Result<Pass> {
        self.filter.pass(tape, Reading::with_mistakes(notation, MISTAKE_RATE), &Pace::default())
    }

    /// How unlikely a stretch is at any place of a game, in bits; infinite if it cannot occur.
    pub(super) fn bits(&mut self, stretch: &Tape) -> Result<f64> {
        let filter = match &mut self.anywhere {
            Some(filter) => filter,
            empty => empty.insert(Filter::new(&self.randomizer, false)?),
        };
        Ok(-filter.as_written(stretch, Notation::Dealt)?.likeliest)
    }
}

/// "1 in 2,000" for a chance of so many bits, and no more exactly than that deserves.
pub(super) fn luck(bits: f64) -> String {
    match (bits * std::f64::consts::LOG10_2).floor() {
        12.0.. => "less than once in a trillion recordings".to_owned(),
        digits => format!("less than once in {} recordings", grouped(10u64.pow(digits as u32))),
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// "a", "a and b", "a, b and c"; of a long list, only the first few.
pub(super) fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 6;
    let more = items.len().saturating_sub(SHOWN);
    let mut items: Vec<String> = items.take(SHOWN).collect();
    items.extend((more > 0).then(|| format!("{} more", grouped(more))));
    listed(items, "and")
}
