//! About how many more pieces would settle an undecided verdict.

use rustc_hash::FxHashMap;

use super::contender::Contender;
use super::likelihood::{FilterBudget, Hypothesis, WIDTH};
use super::race::{AS_WRITTEN, MOST_MISTAKES, Race};
use super::sequence::Dataset;
use super::waits::Noise;
use crate::dice::FairDice;
use crate::error::Result;
use crate::recording::Recording;

/// The pieces dealt by the best rule, to see how fast the others fall behind on them.
const TRIAL: usize = 4_096;
const BUDGET: FilterBudget = FilterBudget { lost: 0, standing: 600_000, leading: 600_000 };
/// The rivals that are measured: those that are nearest so far, and those that were slowest to fall
/// behind as written.
const HARDEST: usize = 2;

/// For a rule and whether the recording has hold and is exact, the bits a piece that it gains on each
/// rival that has been asked about. `None` is plain chance.
#[derive(Default)]
pub(super) struct Rates(FxHashMap<(usize, Option<usize>, [bool; 2]), f64>);

impl Rates {
    /// Supposes that the first survivor is the true rule. `None` if no length would do.
    pub(super) fn more_pieces(
        &mut self,
        contenders: &mut [Contender],
        race: &Race,
        survivors: &[usize],
    ) -> Result<Option<usize>> {
        let (best, data) = (survivors[0], race.data);
        let mut rivals: Vec<usize> = Vec::new();
        for &index in survivors {
            if rivals
                .iter()
                .chain([&best])
                .all(|&known| contenders[known].group() != contenders[index].group())
            {
                rivals.push(index);
            }
        }
        let mut trial = RateEstimator { contenders, data, best, own: None };
        let mut rate = |rival: Option<usize>, has_mistakes: bool| -> Result<f64> {
            let key = (best, rival, [data.recording.has_hold(), has_mistakes]);
            if let std::collections::hash_map::Entry::Vacant(new) = self.0.entry(key) {
                new.insert(trial.rate(rival, has_mistakes)?);
            }
            Ok(self.0[&key])
        };
        let mut slowest = rivals
            .iter()
            .map(|&rival| Ok((rate(Some(rival), false)?, rival)))
            .collect::<Result<Vec<_>>>()?;
        slowest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let hardest =
            rivals.iter().copied().take(HARDEST).chain(slowest.iter().map(|s| s.1).take(HARDEST));
        let mut most: f64 = 1.0;
        for rival in hardest.map(Some).chain(rivals.is_empty().then_some(None)) {
            let behind = rival.map_or(data.by_plain_chance() - race.whole(), |rival| {
                -race.against(&race.standings[rival])
            });
            // The mixture pays for not knowing which rule is true, or how the games were entered.
            let needed = data.threshold - AS_WRITTEN.log2() + 7.0 - (race.score(best) - behind);
            match rate(rival, race.allows_mistakes)? {
                rate if rate > 1e-4 => most = most.max(needed.max(2.0) / rate),
                _ => return Ok(None),
            }
        }
        Ok(Some(roughly(most)))
    }
}

struct RateEstimator<'a> {
    contenders: &'a mut [Contender],
    data: &'a Dataset<'a>,
    best: usize,
    /// A game of the best rule, and its likelihood at each checkpoint.
    own: Option<(Recording, Vec<f64>)>,
}

impl RateEstimator<'_> {
    fn rate(&mut self, rival: Option<usize>, has_mistakes: bool) -> Result<f64> {
        let (rule, progress) = (&mut self.contenders[self.best], self.data.progress);
        let (set, plain) = (rule.randomizer.pieces(), Hypothesis::as_written(self.data.notation()));
        let (recording, own) = match &mut self.own {
            Some(own) => own,
            empty => {
                let mut game = rule.randomizer.rule().stream(0).take_pieces(TRIAL);
                if self.data.recording.has_hold() {
                    game = Noise::Hold.applied(&game, set.count(), &mut FairDice::new(0));
                }
                let recording = Recording::from_pieces(set, game)?;
                let data = Dataset::new(&recording, Vec::new(), 0.5, progress)?;
                let own = plain.follow(
                    rule,
                    &data,
                    &[],
                    FilterBudget { lost: BUDGET.leading, ..BUDGET },
                )?;
                empty.insert((recording, own.points.iter().map(|point| point.best).collect()))
            }
        };
        let data =
            Dataset { threshold: 16.0, ..Dataset::new(recording, Vec::new(), 0.5, progress)? };
        let Some(rival) = rival else {
            return Ok((set.count() as f64).log2()
                + own[own.len() - 1] / data.checkpoints[own.len() - 1] as f64);
        };
        let most_mistakes = if has_mistakes { MOST_MISTAKES } else { 0.0 };
        let hypothesis = Hypothesis { most_mistakes, width: WIDTH / 3, ..plain };
        let found = hypothesis.follow(&mut self.contenders[rival], &data, own, BUDGET)?;
        let last = found.points.iter().zip(&*own).zip(&data.checkpoints).next_back();
        Ok(match (found.impossible_at, last) {
            (Some(at), _) => data.threshold / at.piece as f64,
            (None, last) => last.map_or(0.0, |((point, own), &pieces)| {
                (own - point.best - point.margin) / pieces as f64
            }),
        })
    }
}

/// Rounded up to a number that claims no precision: 7, 15, 40, 250, 3,000.
fn roughly(count: f64) -> usize {
    let magnitude = 10f64.powf(count.log10().floor());
    let step = if count < 3.0 * magnitude { (magnitude / 2.0).max(1.0) } else { magnitude };
    ((count / step).ceil() * step) as usize
}
