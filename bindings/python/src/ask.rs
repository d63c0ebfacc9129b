//! Any job of the library's `api`, with its request as JSON.

use std::sync::Arc;
use std::sync::mpsc::channel;

use nextpiece::api::{self, Context, Event, Failure, File};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::answer::{Answer, ToPython};
use crate::error::refusal;
use crate::job;
use crate::randomizer::Randomizer;

/// Does a job. `listener` gets each note and each seed found, on the caller's own thread.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    job: String,
    request: String,
    randomizers: Vec<Randomizer>,
    files: Vec<(String, PyBackedBytes)>,
    listener: Bound<'_, PyAny>,
) -> PyResult<Answer> {
    let (sender, events) = channel();
    let send = move |event: Event<'_>| {
        _ = sender.send(match event {
            Event::Note(note) => ("note", note.to_owned()),
            Event::Recovered(seed) => ("seed", seed.to_owned()),
            Event::Found(so_far) => ("seed", so_far.seeds.last().cloned().unwrap_or_default()),
        })
    };
    let attend = || events.try_iter().try_for_each(|event| listener.call1(event).map(drop));
    let calls_python = randomizers.iter().any(|randomizer| randomizer.calls_python);
    job::run_attending(py, calls_python, attend, move |progress| {
        let file = |(name, bytes): (String, PyBackedBytes)| File { name, bytes: bytes.to_vec() };
        let context = Context {
            files: files.into_iter().map(file).collect(),
            randomizers: randomizers.into_iter().map(|randomizer| randomizer.inner).collect(),
            progress: progress.clone(),
            listener: Arc::new(send),
        };
        api::ask(&job, &request, &context, ToPython).map_err(|failure| match failure {
            Failure::Malformed(why) => PyTypeError::new_err(why),
            Failure::Refused(error) => refusal(error),
        })
    })
}
