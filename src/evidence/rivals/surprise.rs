//! A count in a recording that is far from what a rule gives.

use crate::evidence::tape::{Tape, fresh_count};
use crate::piece::{MAX_PIECES, Piece};
use crate::randomizer::Randomizer;
use crate::recording::Recording;

/// A drought of this many pieces is longer than any in a 7-bag.
pub(super) const LONG_DROUGHT: usize = 13;
pub(super) const RECENT: usize = 4;
/// Ages from here on are alike.
pub(super) const OLDEST: usize = 20;
/// The pieces dealt to see what a rule usually gives.
const SAMPLE: usize = 16_384;

/// Something that a player could count.
#[derive(Clone, Copy)]
pub(in crate::evidence) enum Trait {
    Repeats,
    /// Pieces that were among the last four.
    QuickReturns,
    /// Pieces that ended a drought of 13 or more.
    LongDroughts,
    Share(Piece),
}

impl Trait {
    fn count_in(self, game: &[Piece]) -> usize {
        let mut last = [None; MAX_PIECES];
        let counts = |&(place, &piece): &(usize, &Piece)| {
            let age = last[piece.index()].replace(place).map(|before| place - before - 1);
            match self {
                Self::Repeats => age == Some(0),
                Self::QuickReturns => age.is_some_and(|age| age < RECENT),
                Self::LongDroughts => age.map_or(place >= OLDEST, |age| age >= LONG_DROUGHT),
                Self::Share(counted) => piece == counted,
            }
        };
        game.iter().enumerate().filter(counts).count()
    }
}

/// A count in the recording, beside the count that was due.
#[derive(Clone, Copy)]
pub(in crate::evidence) struct Surprise {
    pub(in crate::evidence) of: Trait,
    pub(in crate::evidence) seen: f64,
    pub(in crate::evidence) due: f64,
}

impl Surprise {
    /// Square roots give counts a spread of about a half, whatever their size.
    pub(super) fn deviations(&self) -> f64 {
        2.0 * (self.seen.sqrt() - self.due.sqrt()).abs()
    }

    pub(super) fn is_far_off(&self) -> bool {
        self.deviations() > 3.0
    }

    /// What a rule foresees, piece by piece, in another rule's game need not add up to what it gives
    /// in its own. A reader takes it for that, so it is checked against a sample of the rule.
    pub(in crate::evidence) fn against_own_games(
        self,
        rule: &Randomizer,
        tape: &Tape,
        recording: &Recording,
    ) -> Option<Self> {
        // A hold reorders the pieces, so their counts are not those of the rule's own games.
        if recording.has_hold() {
            return None;
        }
        let (mut dealt, mut count, mut stream) = (0, 0, rule.rule().stream(0));
        let lengths: Vec<usize> = tape.played().map(|game| game.len().min(SAMPLE)).collect();
        for (seed, &length) in (0..).zip(lengths.iter().cycle()) {
            if recording.is_from_start() {
                stream = rule.rule().stream(seed);
            }
            let pieces = stream.take_pieces(length);
            (dealt, count) = (dealt + pieces.len(), count + self.of.count_in(&pieces));
            if dealt >= SAMPLE {
                break;
            }
        }
        let scale = fresh_count(&tape.seen) as f64 / dealt as f64;
        let (usual, noise) = (count as f64 * scale, (count as f64).sqrt() * scale);
        let due = if (usual - self.due).abs() <= 3.0 * noise { self.due } else { usual };
        Some(Self { due, ..self }).filter(Self::is_far_off)
    }
}
