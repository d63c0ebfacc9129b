//! The tracker for bots.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use nextpiece::{AnyTracker, PieceSet, api};
use pyo3::prelude::*;

use crate::error::{catching, refusal, throw};
use crate::job;
use crate::randomizer::Randomizer;

#[pyclass(frozen, module = "nextpiece._native")]
pub struct Tracker {
    inner: AnyTracker,
    set: PieceSet,
}

#[pymethods]
impl Tracker {
    #[new]
    fn new(py: Python<'_>, randomizer: Randomizer, start: bool) -> PyResult<Self> {
        let Randomizer { inner, calls_python } = randomizer;
        job::run_attending(
            py,
            calls_python,
            || Ok(()),
            move |_| {
                let tracker = if start { inner.tracker() } else { inner.mid_game_tracker() };
                Ok(Self { inner: tracker.map_err(refusal)?, set: inner.pieces() })
            },
        )
    }

    #[staticmethod]
    fn from_tbp(json: &str) -> PyResult<Self> {
        let inner = catching(|| AnyTracker::from_tbp(json))?.map_err(refusal)?;
        Ok(Self { inner, set: PieceSet::TETROMINOES })
    }

    fn to_tbp(&self) -> PyResult<String> {
        self.inner.to_tbp().map_err(refusal)
    }

    fn left_in_bag(&self) -> PyResult<Option<Vec<String>>> {
        api::tracked_bag(&self.inner, self.set).map_err(refusal)
    }

    /// Comparing the states of a rule in Python may raise.
    fn equals(&self, other: &Self, is_same_rule: bool) -> PyResult<bool> {
        let (ours, theirs) = (&self.inner, &other.inner);
        catching(|| if is_same_rule { api::trackers_agree(ours, theirs) } else { ours == theirs })
    }

    fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.inner)
    }

    #[getter]
    fn spec(&self) -> Option<&str> {
        api::tracked_spec(&self.inner)
    }

    /// The tracker once it has seen these pieces. Leaving this one as it is makes a failure harmless.
    fn after(&self, py: Python<'_>, text: &str) -> PyResult<Self> {
        let heed_ctrl_c =
            || Python::attach(|py| py.check_signals()).unwrap_or_else(|stop| throw(stop));
        let track = || api::track(self.inner.clone(), self.set, text, heed_ctrl_c);
        Ok(Self { inner: py.detach(|| catching(track))?.map_err(refusal)?, set: self.set })
    }

    #[getter]
    fn odds(&self) -> Vec<f64> {
        self.inner.odds().to_vec()
    }

    #[getter]
    fn is_rough(&self) -> bool {
        self.inner.is_rough()
    }
}
