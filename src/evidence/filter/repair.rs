//! The fewest wrong, missing or extra pieces that make a rule fit.

use super::beam::{Beam, Reader, Slip, Weight, width_at};
use super::notation::{Notation, NotedChain};
use crate::chain::{Entries, LiveChain};
use crate::error::Result;
use crate::evidence::bits::largest;
use crate::evidence::tape::{Position, Tape};
use crate::piece::PieceSet;

/// A repair that is this many mistakes behind the best so far is still followed.
const SLACK: u32 = 2;
/// Room for every state of a 7-bag.
const WIDTH: usize = 256;
/// The notes on mistakes that may pile up before those of abandoned repairs are dropped.
const NOTES_BETWEEN_SWEEPS: usize = 1 << 18;

/// A piece that is suspect: without such mistakes, the rule could not have dealt the recording.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The noted piece that is wrong or extra, or that follows the missing one. Often a piece
    /// nearby would do as well.
    #[serde(flatten)]
    pub at: Position,
    /// What went wrong.
    pub kind: MistakeKind,
    /// The piece that was dealt, unless the noted one is extra.
    pub dealt: Option<String>,
    /// The file and line, as far as they are known.
    pub place: String,
}

/// A kind of [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MistakeKind {
    /// One piece was noted for another.
    Wrong,
    /// A piece was dealt and not noted.
    Missing,
    /// A piece was noted and never dealt.
    Extra,
}

/// The best way to a state: fewest mistakes, and then likeliest.
#[derive(Clone, Copy)]
struct Way {
    mistakes: u32,
    chance: f64,
    /// The note on its last mistake.
    last: Option<u32>,
}

impl Weight for Way {
    fn times(self, chance: f64) -> Self {
        Self { chance: self.chance * chance, ..self }
    }

    fn merge(&mut self, other: Self) {
        if (other.mistakes, self.chance) < (self.mistakes, other.chance) {
            *self = other;
        }
    }

    fn rank(&self) -> f64 {
        self.chance / (1.0 + self.chance) - f64::from(self.mistakes)
    }
}

#[derive(Clone, Copy)]
struct Note {
    place: usize,
    slip: Slip,
    earlier: Option<u32>,
}

struct Noting {
    notes: Vec<Note>,
    place: usize,
    fewest: u32,
    kinds: f64,
}

impl Reader<Way> for Noting {
    fn may_slip(&self, way: &Way) -> bool {
        way.mistakes < self.fewest + SLACK
    }

    fn slip(&mut self, way: Way, slip: Slip) -> Way {
        self.notes.push(Note { place: self.place, slip, earlier: way.last });
        let spread = if matches!(slip, Slip::Missing(_)) { 1.0 } else { self.kinds };
        let last = Some(self.notes.len() as u32 - 1);
        Way { mistakes: way.mistakes + 1, chance: way.chance / spread, last }
    }
}

impl Noting {
    /// A way's notes, latest first.
    fn trail(&self, way: &Way) -> impl Iterator<Item = (u32, Note)> {
        let note = |index: Option<u32>| index.map(|index| (index, self.notes[index as usize]));
        std::iter::successors(note(way.last), move |(_, later)| note(later.earlier))
    }

    /// Drops the notes that no live way needs.
    fn sweep(&mut self, live: &mut [(u32, Way)]) {
        let mut is_needed = vec![false; self.notes.len()];
        for (_, way) in &*live {
            for (index, _) in self.trail(way) {
                if std::mem::replace(&mut is_needed[index as usize], true) {
                    break;
                }
            }
        }
        let kept: Vec<u32> =
            (0..).zip(is_needed).filter_map(|(index, needed)| needed.then_some(index)).collect();
        let moved = |index: Option<u32>| index.map(|i| kept.partition_point(|&k| k < i) as u32);
        let notes = kept.iter().map(|&index| self.notes[index as usize]);
        self.notes = notes.map(|note| Note { earlier: moved(note.earlier), ..note }).collect();
        live.iter_mut().for_each(|(_, way)| way.last = moved(way.last));
    }
}

/// `None` if it takes more than `most`. A mistake's `place` is left empty.
pub(super) fn run(
    chain: &mut LiveChain,
    entries: &Entries,
    from_start: bool,
    tape: &Tape,
    notation: Notation,
    most: usize,
) -> Result<Option<Vec<Mistake>>> {
    let mut chain = NotedChain::new(chain, notation, tape.set.count());
    let (mut beam, mut mistakes) = (Beam::new(), Vec::new());
    for game in 0..tape.games.len() {
        let way = |lanes: [f64; 3]| Way { mistakes: 0, chance: lanes.iter().sum(), last: None };
        beam.enter(&chain, entries.states.iter().map(|&(s, lanes)| (s, way(lanes))), from_start);
        let kinds = tape.set.count() as f64;
        let mut reader = Noting { notes: Vec::new(), place: 0, fewest: 0, kinds };
        let mut sweep_at = NOTES_BETWEEN_SWEEPS;
        for (place, seen) in tape.game(game).iter().enumerate() {
            reader.place = place;
            for _ in 0..SLACK {
                beam.allow_missing(&mut chain, &mut reader)?;
                beam.narrow(width_at(place, WIDTH, entries));
            }
            beam.follow(&mut chain, seen.mask, &mut reader)?;
            beam.narrow(width_at(place, WIDTH, entries));
            reader.fewest = beam.live.iter().map(|(_, way)| way.mistakes).min().unwrap_or(0);
            if mistakes.len() + reader.fewest as usize > most {
                return Ok(None);
            }
            let scale = largest(beam.live.iter().map(|(_, way)| way.chance)).recip();
            beam.live.iter_mut().for_each(|(_, way)| way.chance = (way.chance * scale).max(1e-150));
            if reader.notes.len() > sweep_at {
                reader.sweep(&mut beam.live);
                sweep_at = reader.notes.len() + NOTES_BETWEEN_SWEEPS;
            }
        }
        let mut ways = beam.live.iter().map(|&(_, way)| way);
        let Some(mut best) = ways.next() else { return Ok(None) };
        ways.for_each(|way| best.merge(way));
        let first = mistakes.len();
        mistakes.extend(reader.trail(&best).map(|(_, note)| mistake(note, game, tape.set)));
        mistakes[first..].reverse();
    }
    Ok(Some(mistakes))
}

fn mistake(note: Note, game: usize, set: PieceSet) -> Mistake {
    let (kind, dealt) = match note.slip {
        Slip::Wrong(piece) => (MistakeKind::Wrong, Some(piece)),
        Slip::Missing(piece) => (MistakeKind::Missing, Some(piece)),
        Slip::Extra => (MistakeKind::Extra, None),
    };
    let dealt = dealt.map(|piece| set.name(piece).to_owned());
    Mistake { at: Position::of_indexes(game, note.place), kind, dealt, place: String::new() }
}
