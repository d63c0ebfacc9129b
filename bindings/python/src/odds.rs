//! `odds`, `next`, `stats` and `claims`.

use nextpiece::{Comparison, OddsOptions, Progress, StatsOptions};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::job;
use crate::randomizer::Randomizer;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Sampling {
    real: bool,
    simulate: Option<u64>,
    seed: u64,
}

impl Sampling {
    pub fn stats_options(&self, progress: &Progress) -> StatsOptions {
        let options = StatsOptions::new().real(self.real).seed(self.seed).progress(progress);
        self.simulate.into_iter().fold(options, StatsOptions::simulate)
    }

    fn odds_options(&self, (start, after): &Place, progress: &Progress) -> OddsOptions {
        let options = OddsOptions::new().start(*start).after(after);
        let options = options.real(self.real).seed(self.seed).progress(progress);
        self.simulate.into_iter().fold(options, OddsOptions::simulate)
    }
}

/// Whether the question is about a game's start, and the pieces just seen.
type Place = (bool, String);

#[derive(FromPyObject)]
pub enum Event {
    Pattern(String),
    Drought(String, u64),
}

#[pyfunction]
pub fn odds(
    py: Python<'_>,
    randomizer: Randomizer,
    event: Event,
    place: Place,
    within: Option<u64>,
    wait: bool,
    sampling: Sampling,
) -> PyResult<Answer> {
    let asked = randomizer.inner.clone();
    job::run(py, [&randomizer], move |progress| {
        let options = sampling.odds_options(&place, progress).wait(wait);
        let options = within.into_iter().fold(options, OddsOptions::within);
        Ok(Answer::new(&match event {
            Event::Pattern(pattern) => asked.odds(&pattern, &options)?,
            Event::Drought(piece, length) => asked.drought_odds(&piece, length, &options)?,
        }))
    })
}

#[pyfunction]
pub fn next_odds(
    py: Python<'_>,
    randomizer: Randomizer,
    place: Place,
    sampling: Sampling,
) -> PyResult<Answer> {
    let asked = randomizer.inner.clone();
    job::run(py, [&randomizer], move |progress| {
        Ok(Answer::new(&asked.next_odds(&sampling.odds_options(&place, progress))?))
    })
}

/// The comparison, and each randomizer's statistics as they are printed alone.
#[pyfunction]
pub fn stats(
    py: Python<'_>,
    randomizers: Vec<Randomizer>,
    piece: Option<String>,
    sampling: Sampling,
) -> PyResult<(Answer, Vec<Answer>)> {
    let asked = randomizers.clone();
    job::run(py, &randomizers, move |progress| {
        let options = sampling.stats_options(progress);
        let all = asked.iter().map(|randomizer| randomizer.inner.stats(&options));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let compare = |all| piece.iter().try_fold(Comparison::new(all), |c, p| c.about_piece(p));
        let alone = all.iter().map(|stats| {
            let table = compare(vec![stats.clone()])?;
            Ok(with_tables(Answer::with_text(stats, &table), &table))
        });
        let alone = alone.collect::<Result<_, _>>()?;
        let comparison = compare(all)?;
        Ok((with_tables(Answer::new(&comparison), &comparison), alone))
    })
}

fn with_tables(answer: Answer, comparison: &Comparison) -> Answer {
    answer.with_form("markdown", comparison.to_markdown()).with_form("csv", comparison.to_csv())
}

#[pyfunction]
pub fn claims(py: Python<'_>) -> PyResult<Answer> {
    job::run(py, [], |_| Ok(Answer::new(&nextpiece::claims()?)))
}
