//! The handle that every question is asked of.

use std::sync::Arc;

use nextpiece::{DealOptions, PieceSet};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::{catching, error};
use crate::rule::PythonRule;

#[pyclass(frozen, from_py_object, module = "nextpiece._native")]
#[derive(Clone)]
pub struct Randomizer {
    pub inner: nextpiece::Randomizer,
    pub calls_python: bool,
}

impl Randomizer {
    fn native(made: Result<nextpiece::Randomizer, nextpiece::Error>) -> PyResult<Self> {
        Ok(Self { inner: made.map_err(error)?, calls_python: false })
    }
}

#[pymethods]
impl Randomizer {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        Self::native(nextpiece::Randomizer::new(name))
    }

    #[staticmethod]
    fn from_toml(name: &str, text: &str) -> PyResult<Self> {
        Self::native(nextpiece::Randomizer::from_toml(name, text))
    }

    #[staticmethod]
    fn from_functions(
        name: &str,
        pieces: Vec<String>,
        start: Py<PyAny>,
        deal: Py<PyAny>,
    ) -> PyResult<Self> {
        let (start, deal) = (Arc::new(start), Arc::new(deal));
        let rule = PythonRule { pieces: piece_set(&pieces)?, start, deal };
        Ok(Self { inner: nextpiece::Randomizer::from_rule(name, rule), calls_python: true })
    }

    #[getter]
    fn id(&self) -> &str {
        self.inner.id()
    }

    #[getter]
    fn pieces(&self) -> Vec<String> {
        names(self.inner.pieces())
    }

    fn write_seed(&self, seed: u64) -> PyResult<String> {
        let dealing = catching(|| self.inner.deal(&DealOptions::new().seed_number(seed)))?;
        Ok(dealing.map_err(error)?.about().seed.clone().unwrap_or_default())
    }

    fn describe(&self) -> Answer {
        Answer::new(&self.inner.describe())
    }
}

/// The catalog, and each of its rows as `show` prints it.
#[pyfunction]
pub fn catalog() -> (Answer, Vec<Answer>) {
    let catalog = nextpiece::Randomizer::catalog();
    (Answer::new(&catalog), catalog.randomizers.iter().map(Answer::new).collect())
}

pub fn names(set: PieceSet) -> Vec<String> {
    set.iter().map(|piece| set.name(piece).to_owned()).collect()
}

pub fn piece_set(pieces: &[String]) -> PyResult<PieceSet> {
    if pieces == names(PieceSet::PILLS) {
        return Ok(PieceSet::PILLS);
    }
    match pieces.iter().find(|name| name.chars().count() != 1) {
        Some(name) => Err(error(format!("name each piece with one letter or digit, not {name:?}"))),
        None => PieceSet::new(&pieces.concat()).map_err(error),
    }
}
