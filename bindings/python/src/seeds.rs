//! `recover` and `search`.

use std::sync::mpsc::{Sender, channel};

use nextpiece::{Error, Progress, RecoverOptions, SearchOptions, Shard};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::job;
use crate::randomizer::Randomizer;
use crate::recording::Reading;

/// What both commands take.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Scan<'py> {
    limit: Option<usize>,
    range: Option<String>,
    shard: (u64, u64),
    on_found: Option<Bound<'py, PyAny>>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    n: usize,
    opens: Vec<String>,
    contains: Vec<String>,
    avoid: Vec<String>,
    max_drought: Vec<String>,
    count: Vec<String>,
    distinct: bool,
    /// A list of seeds, and its name.
    exclude: Option<(String, String)>,
    random_order: Option<String>,
    all: bool,
}

impl Wishes {
    fn options(&self) -> SearchOptions {
        type Add = fn(SearchOptions, &str) -> SearchOptions;
        let with = |options, texts: &[String], add: Add| {
            texts.iter().map(String::as_str).fold(options, add)
        };
        let mut options = SearchOptions::new(self.n).all(self.all).distinct(self.distinct);
        options = with(options, &self.opens, SearchOptions::opens);
        options = with(options, &self.contains, SearchOptions::contains);
        options = with(options, &self.avoid, SearchOptions::avoid);
        options = with(options, &self.max_drought, SearchOptions::max_drought);
        options = with(options, &self.count, SearchOptions::count);
        options = with(options, self.random_order.as_slice(), SearchOptions::random_order);
        self.exclude.iter().fold(options, |options, (name, list)| options.exclude(name, list))
    }
}

impl Scan<'_> {
    /// Runs a job, and hands the seeds that it sends to `on_found`, on the caller's own thread.
    fn run(
        &self,
        py: Python<'_>,
        game: &Randomizer,
        job: impl FnOnce(Shard, Sender<String>, &Progress) -> Result<Answer, Error> + Send + 'static,
    ) -> PyResult<Answer> {
        let ((index, count), (sender, found)) = (self.shard, channel());
        let tell = |seed| self.on_found.as_ref().map_or(Ok(()), |f| f.call1((seed,)).map(drop));
        let attend = || found.try_iter().try_for_each(&tell);
        job::run_attending(py, [game], attend, move |progress| {
            job(Shard::new(index, count)?, sender, progress)
        })
    }
}

#[pyfunction]
pub fn search(py: Python<'_>, game: Randomizer, wishes: Wishes, scan: Scan) -> PyResult<Answer> {
    let options = scan.limit.into_iter().fold(wishes.options(), SearchOptions::limit);
    let options = scan.range.as_deref().into_iter().fold(options, SearchOptions::range);
    let searched = game.inner.clone();
    scan.run(py, &game, move |shard, sender, progress| {
        let search = searched.search_with(&options.shard(shard).progress(progress), |so_far| {
            so_far.seeds.last().inspect(|&seed| _ = sender.send(seed.clone()));
        });
        Ok(Answer::new(&search?))
    })
}

#[pyfunction]
pub fn recover(
    py: Python<'_>,
    game: Randomizer,
    reading: Reading,
    length: Option<u32>,
    missed: Option<usize>,
    scan: Scan,
) -> PyResult<Answer> {
    let (recording, dealer) = (reading.read(py)?, game.inner.clone());
    let options = scan.limit.into_iter().fold(RecoverOptions::new(), RecoverOptions::limit);
    let options = scan.range.as_deref().into_iter().fold(options, RecoverOptions::range);
    let options = length.into_iter().fold(options, RecoverOptions::length);
    let options = missed.into_iter().fold(options, RecoverOptions::missed);
    scan.run(py, &game, move |shard, sender, progress| {
        let options = options.on_found(move |seed| _ = sender.send(seed.to_owned()));
        Ok(Answer::new(&dealer.recover(&recording, &options.shard(shard).progress(progress))?))
    })
}
