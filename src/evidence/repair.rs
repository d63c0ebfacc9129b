//! The fewest wrong, missing or extra pieces that make a rule fit.

use super::contender::Contender;
use super::position::Position;
use super::sequence::{Dataset, Seen, Sequence};
use crate::error::Result;
use crate::infer::{Channel, Filter, MistakeKind, Viterbi};

/// Room for every state of a 7-bag, and for a second mistake before the first is confirmed.
const WIDTH: usize = 256;
const RATE: f64 = 0.02;
/// Mistakes are looked for within this many pieces of one that fails. A missing piece shifts the
/// NES's counter, and that can take hundreds of pieces to show.
const REACH: usize = 1_024;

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

/// The mistakes in order. `None` if it takes more than `most`, or if the rule can only be sampled.
pub(super) fn repair(
    contender: &mut Contender,
    data: &Dataset,
    most: usize,
) -> Result<Option<Vec<Mistake>>> {
    let (set, from_start) = (contender.randomizer.pieces(), data.recording.is_from_start());
    let (chain, mut mistakes) = (contender.chain()?, Vec::new());
    if chain.is_sampled() {
        return Ok(None);
    }
    let channel = |most_mistakes| Channel::new(data.notation(), set.count(), most_mistakes);
    for (game, pieces) in Sequence::new(data.recording, &[]).in_set(set).each_game().enumerate() {
        let failures = failures(Filter::new(chain, channel(0.0), from_start, WIDTH)?, pieces)?;
        let mut filter = Filter::new(chain, channel(RATE), from_start, WIDTH)?.tracing();
        filter.channel().names_mistakes = true;
        filter.begin_game([1.0; 3])?;
        let mut viterbi = Viterbi::new();
        for (place, seen) in pieces.iter().enumerate().take_while(|_| !failures.is_empty()) {
            let next = failures.partition_point(|&failure| failure + REACH < place);
            let is_near = failures.get(next).is_some_and(|&failure| failure <= place + REACH);
            let rate = if is_near { RATE / 3.0 } else { 0.0 };
            filter.channel().set_mistakes([rate, rate, rate, 0.0]);
            // With the one that `see` allows, two pieces in a row may be missing.
            filter.miss()?;
            let chance = filter.see(seen.mask(set))?;
            filter.decode(&mut viterbi, place);
            data.progress.check()?;
            if chance == 0.0 || mistakes.len() + viterbi.fewest() > most {
                return Ok(None);
            }
        }
        mistakes.extend(viterbi.mistakes().into_iter().map(|(place, kind, dealt)| Mistake {
            at: Position::of_indexes(game, place),
            kind,
            dealt: (kind != MistakeKind::Extra).then(|| set.name(dealt).to_owned()),
            place: data.recording.games()[game].place(place).to_string(),
        }));
    }
    Ok(Some(mistakes))
}

/// The places where the rule fails, if it begins afresh after each.
fn failures(filter: Filter, pieces: &[Seen]) -> Result<Vec<usize>> {
    let (mut filter, mut failures) = (filter.exact_up_to(16 * WIDTH), Vec::new());
    filter.begin_game([1.0; 3])?;
    for (place, seen) in pieces.iter().enumerate() {
        if filter.see(seen.mask(filter.set()))? == 0.0 {
            failures.push(place);
            filter.begin_game([1.0; 3])?;
        }
    }
    Ok(failures)
}
