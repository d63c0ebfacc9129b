//! About how many more pieces would settle an undecided verdict.

use rustc_hash::FxHashMap;

use super::contest::{Contest, HOLD_ALLOWANCE};
use super::field::{Case, Contender};
use super::filter::{Notation, Pace, Reading};
use super::tape::Tape;
use crate::error::Result;
use crate::piece::Piece;

/// The pieces dealt by the best rule, to see how fast the others fall behind on them.
const TRIAL: usize = 8_192;
/// The same for a rule that is costly to follow.
const SHORT_TRIAL: usize = 512;
/// A lead of this many bits shows the rate well enough.
const CLEAR_LEAD: f64 = 40.0;

/// The bits a piece that one rule gains on another: by their places in the field (`None` is plain
/// chance), and whether the recording is from the start, with hold, and exact.
#[derive(Default)]
pub(super) struct Rates(FxHashMap<(usize, Option<usize>, [bool; 3]), f64>);

impl Rates {
    /// Supposes that the first survivor is the true rule. `None` if no length would do.
    pub(super) fn more_pieces(
        &mut self,
        field: &mut [Contender],
        contest: &Contest,
        survivors: &[usize],
        case: &Case,
    ) -> Result<Option<usize>> {
        let (best, recording) = (survivors[0], case.recording);
        let mut groups = vec![field[best].group().to_owned()];
        let mut rivals = Vec::new();
        for &index in survivors {
            if !groups.iter().any(|group| group == field[index].group()) {
                groups.push(field[index].group().to_owned());
                rivals.push(Some(index));
            }
        }
        if rivals.is_empty() {
            rivals.push(None);
        }
        let flags = [recording.is_from_start(), recording.has_hold(), recording.is_exact()];
        let new = rivals.iter().filter(|&&rival| !self.0.contains_key(&(best, rival, flags)));
        let new: Vec<Option<usize>> = new.copied().collect();
        for (&rival, rate) in new.iter().zip(measure(field, best, &new, case)?) {
            self.0.insert((best, rival, flags), rate);
        }
        // The accuser pays for not knowing which rule is true, or how the games were entered.
        let lead_needed = case.threshold + (field.len() as f64).log2() + 2.0;
        let mut most: f64 = 1.0;
        for rival in rivals {
            let behind = rival.map_or(case.by_plain_chance(), |r| contest.standings[r].defence());
            let lead = contest.standings[best].likelihood() - behind;
            match self.0[&(best, rival, flags)] {
                rate if rate > 1e-4 => most = most.max((lead_needed - lead).max(2.0) / rate),
                _ => return Ok(None),
            }
        }
        Ok(Some(roughly(most)))
    }
}

fn measure(
    field: &mut [Contender],
    best: usize,
    rivals: &[Option<usize>],
    case: &Case,
) -> Result<Vec<f64>> {
    if rivals.is_empty() {
        return Ok(Vec::new());
    }
    let (from_start, notation) = (case.recording.is_from_start(), case.notation());
    let length = if field[best].filter(from_start)?.has_chain() { TRIAL } else { SHORT_TRIAL };
    let set = field[best].randomizer.pieces();
    let dealt = field[best].randomizer.rule().stream(0).take_pieces(length + 1);
    let noted = as_noted(dealt, notation, length);
    let trial = crate::Recording::from_pieces(set, noted)?;
    let mut own =
        field[best].filter(from_start)?.as_written(&Tape::new(&trial, set, &[]), notation)?;
    let mut pace = Pace::with_margin(CLEAR_LEAD);
    pace.keep_up_with(&mut own);
    let allowance = if notation == Notation::Hold { HOLD_ALLOWANCE } else { 0.0 };
    let mut rate = |rival: Option<usize>| {
        let Some(rival) = rival else {
            return Ok((set.count() as f64).log2() + own.likeliest / length as f64);
        };
        let filter = field[rival].filter(from_start)?;
        let reading = Reading::with_mistakes(notation, case.mistake_rate());
        let pass = filter.pass(&filter.tape(&trial, &[]), reading, &pace)?;
        Ok(match (pass.dead_at, pace.lead_over(&pass)) {
            (Some(at), _) => CLEAR_LEAD / at.piece as f64,
            (None, lead) => lead.map_or(0.0, |(pieces, bits)| bits / pieces as f64 - allowance),
        })
    };
    rivals.iter().map(|&rival| rate(rival)).collect()
}

fn as_noted(dealt: Vec<Piece>, notation: Notation, length: usize) -> Vec<Piece> {
    let (mut dealt, mut memory) = (dealt.into_iter(), None);
    let mut deal = || dealt.next().unwrap_or_default();
    let note = |index: usize| match notation.noter() {
        // Multiples of the golden ratio spread as evenly as random numbers would.
        Some(note) => note(&mut deal, &mut memory, (index as f64 * 0.618_033_988_7).fract()),
        None => deal(),
    };
    (0..length).map(note).collect()
}

/// Rounded up to a number that claims no precision: 7, 15, 40, 250, 3,000.
fn roughly(count: f64) -> usize {
    let magnitude = 10f64.powf(count.log10().floor());
    let step = if count < 3.0 * magnitude { (magnitude / 2.0).max(1.0) } else { magnitude };
    ((count / step).ceil() * step) as usize
}
