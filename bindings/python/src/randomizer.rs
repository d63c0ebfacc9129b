//! The handle that every question is asked of.

use std::sync::Arc;

use nextpiece::api::{self, GivenSet};
use nextpiece::{DealOptions, PieceSet};
use pyo3::prelude::*;

use crate::error::{catching, refusal};
use crate::rule::PythonRule;

#[pyclass(frozen, from_py_object, module = "nextpiece._native")]
#[derive(Clone)]
pub struct Randomizer {
    pub inner: nextpiece::Randomizer,
    pub calls_python: bool,
}

impl Randomizer {
    fn native(
        make: impl FnOnce() -> Result<nextpiece::Randomizer, nextpiece::Error> + Send,
    ) -> PyResult<Self> {
        Ok(Self {
            inner: Python::attach(|py| py.detach(|| catching(make)))?.map_err(refusal)?,
            calls_python: false,
        })
    }
}

#[pymethods]
impl Randomizer {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        Self::native(|| nextpiece::Randomizer::new(name))
    }

    #[staticmethod]
    fn from_toml(name: &str, text: &str) -> PyResult<Self> {
        Self::native(|| nextpiece::Randomizer::from_toml(name, text))
    }

    #[staticmethod]
    fn from_functions(
        name: &str,
        pieces: Vec<String>,
        start: Py<PyAny>,
        deal: Py<PyAny>,
    ) -> PyResult<Self> {
        let (start, deal) = (Arc::new(start), Arc::new(deal));
        let pieces = GivenSet::Pieces(pieces).resolve().map_err(refusal)?;
        let rule = PythonRule { pieces, start, deal };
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

    fn rest_of_bag(&self, dealt: u64) -> PyResult<Option<usize>> {
        api::rest_of_bag(&self.inner, dealt).map_err(refusal)
    }

    fn write_seed(&self, seed: u64) -> PyResult<String> {
        let dealing = catching(|| self.inner.deal(&DealOptions::new().seed_number(seed)))?;
        Ok(dealing.map_err(refusal)?.about().seed.clone().unwrap_or_default())
    }
}

pub fn names(set: PieceSet) -> Vec<String> {
    set.iter().map(|piece| set.name(piece).to_owned()).collect()
}
