//! `read`.

use nextpiece::{Error, ReadOptions, Recording};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::answer::Answer;
use crate::error::error;
use crate::job;
use crate::randomizer::piece_set;

type File = (String, PyBackedBytes);

/// Files' names and contents, and how to read them. Being plain data, it can be pickled.
#[derive(FromPyObject)]
pub struct Reading {
    first: File,
    others: Vec<File>,
    piece_set: Option<Vec<String>>,
    lines: Option<String>,
    order: Option<String>,
    column: Option<String>,
    #[pyo3(attribute("match"))]
    pattern: Option<String>,
    start: bool,
    hold: bool,
    exact: bool,
}

impl Reading {
    pub fn read(self, py: Python<'_>) -> PyResult<Recording> {
        let set = self.piece_set.as_deref().map(piece_set).transpose()?;
        let lines = self.lines.as_deref().map(str::parse).transpose().map_err(error)?;
        let mut options = set.into_iter().fold(ReadOptions::new(), ReadOptions::piece_set);
        options = lines.into_iter().fold(options, ReadOptions::lines);
        options = self.order.as_deref().into_iter().fold(options, ReadOptions::order);
        options = self.column.as_deref().into_iter().fold(options, ReadOptions::column);
        options = self.pattern.as_deref().into_iter().fold(options, ReadOptions::matching);
        job::run(py, [], move |_| self.join(&options))
    }

    fn join(&self, options: &ReadOptions) -> Result<Recording, Error> {
        let read = |(name, bytes): &File| Recording::read(name, bytes, options);
        let mut recording = read(&self.first)?;
        self.others.iter().try_for_each(|file| recording.append(read(file)?))?;
        let (start, exact) = (recording.is_from_start(), recording.is_exact());
        Ok(recording
            .with_start(self.start || start)
            .with_hold(self.hold)
            .with_exact(self.exact || exact))
    }
}

#[pyfunction]
pub fn read(py: Python<'_>, reading: Reading) -> PyResult<Answer> {
    let recording = reading.read(py)?;
    Ok(py.detach(|| Answer::new(&recording)))
}
