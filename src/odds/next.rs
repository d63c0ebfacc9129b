//! The odds of each piece being next.

use serde::Serialize;

use super::bag::{RestOfBag, rest_of_bag};
use super::options::OddsOptions;
use super::place::{Situation, exact_or_sampled};
use crate::chain::{Budget, Horizon, Model, Number};
use crate::erased::Classes;
use crate::error::{Error, Result};
use crate::figure::{ByPiece, Figure};
use crate::pattern::{Automaton, Begins, Pattern};
use crate::piece::Piece;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::simulate::PieceSource;
use crate::wording::{NEXT, ODDS, WAIT, WITHIN};

/// The answer of [`Randomizer::next_odds`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextOdds {
    /// The randomizer that was asked.
    pub id: String,
    /// The question, in words.
    pub question: String,
    /// The chance of each piece.
    pub next: ByPiece<Figure>,
    /// The same, measured on the pieces that were asked to be simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulated: Option<ByPiece<Figure>>,
    /// For a rule with a bag, what the present one may have yet to deal, likeliest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bag: Option<Vec<RestOfBag>>,
    /// What a reader should know besides.
    pub notes: Vec<String>,
}

impl Randomizer {
    /// The chance of each piece being the next.
    ///
    /// ```
    /// use nextpiece::{OddsOptions, Randomizer};
    ///
    /// let odds = Randomizer::new("bag7")?.next_odds(&OddsOptions::new().start(true).after("TS"))?;
    /// assert_eq!(odds.next.get("Z").unwrap().fraction().unwrap(), "1/5");
    /// # Ok::<(), nextpiece::Error>(())
    /// ```
    pub fn next_odds(&self, options: &OddsOptions) -> Result<NextOdds> {
        if options.wait || options.within.is_some() {
            return Err(Error::new(format!(
                "{WITHIN} and {WAIT} are about a pattern; ask {ODDS}, not {NEXT}"
            )));
        }
        options.check_no_hold()?;
        let place = Situation::new(options, self.pieces())?;
        let (simulate, mut notes) = (options.sampling.simulated_pieces()?, Vec::new());
        let source = options.sampling.source(self, &mut notes);
        let next = match source {
            PieceSource::Real(_) => sampled(&place, source, None, &mut notes)?,
            PieceSource::Fair(_) => {
                let exact = exact(
                    &place,
                    &mut Model::new(self.rule(), Budget::USUAL, &options.sampling.progress),
                );
                exact_or_sampled(exact, |notes| sampled(&place, source, None, notes), &mut notes)?
            }
        };
        let simulated =
            simulate.map(|pieces| sampled(&place, source, Some(pieces), &mut notes)).transpose()?;
        let bag = match source {
            PieceSource::Real(_) => None,
            PieceSource::Fair(_) => rest_of_bag(self, &place, &mut notes)?,
        };
        let question = format!("the next piece, {}", place.describe());
        Ok(NextOdds { id: self.id().to_owned(), question, next, simulated, bag, notes })
    }

    /// The next piece's odds after each of the pieces in `after`, all within one budget. `None` if
    /// the chain cannot give them within it.
    pub(crate) fn exact_successors(
        &self,
        after: impl Fn(Piece) -> bool,
        progress: &Progress,
    ) -> Result<Option<ByPiece<Option<ByPiece<Figure>>>>> {
        let budget = Budget { total: Budget::USUAL.total / 2, ..Budget::USUAL };
        let (pieces, mut model) = (self.pieces(), Model::new(self.rule(), budget, progress));
        let mut odds = |piece: Piece| {
            let options = OddsOptions::new().after(pieces.name(piece));
            exact(&Situation::new(&options, pieces)?, &mut model)
        };
        match pieces.iter().map(|piece| after(piece).then(|| odds(piece)).transpose()).collect() {
            Ok(values) => Ok(Some(ByPiece { pieces, values })),
            Err(error) if error.is_over_budget() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn exact(place: &Situation, model: &mut Model) -> Result<ByPiece<Figure>> {
    let seen = place.seen();
    let odds = |model: &mut Model, classes: Classes, asked: &[Piece]| -> Result<Vec<Figure>> {
        let mut chain = model.chain(classes);
        let spread = place.spread(&mut chain, Horizon::FewPieces)?;
        let chance = |&piece| {
            Ok(chain.after(&spread, piece)?.map_or(Number::ZERO, |after| after.mass.total()))
        };
        asked.iter().map(chance).map(|chance: Result<Number>| chance.map(Figure::chance)).collect()
    };
    let pieces: Vec<_> = place.pieces.iter().collect();
    // With most pieces named already, one chain that tells all apart beats one for each piece.
    let named = seen.clone().fold(0, |mask, bit| mask | bit).count_ones() as usize;
    let values = if named + 3 >= pieces.len() {
        odds(model, Classes::distinct(place.pieces), &pieces)?
    } else {
        let one = |&piece: &Piece| {
            odds(
                model,
                Classes::telling_apart(place.pieces, seen.clone().chain([piece.bit()])),
                &[piece],
            )
        };
        pieces.iter().map(one).collect::<Result<Vec<_>>>()?.concat()
    };
    Ok(ByPiece { pieces: place.pieces, values })
}

fn sampled(
    place: &Situation,
    source: PieceSource,
    pieces: Option<u64>,
    notes: &mut Vec<String>,
) -> Result<ByPiece<Figure>> {
    let any_piece = Automaton::for_scanning(&Pattern::parse(".", place.pieces)?, Begins::AtOnce)?;
    let findings = place.measure(place.trial(any_piece, 1), source, pieces, notes)?;
    Ok(ByPiece::new(place.pieces, |piece| {
        findings
            .chance(|batch| batch.first[piece.index()], |batch| batch.trials)
            .expect("a sample holds a trial")
    }))
}
