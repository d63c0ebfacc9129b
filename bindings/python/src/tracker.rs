//! The tracker for bots.

use nextpiece::{AnyTracker, PieceSet};
use pyo3::prelude::*;

use crate::error::{catching, error};
use crate::job;
use crate::randomizer::Randomizer;

#[pyclass(frozen, module = "nextpiece._native")]
#[derive(Clone)]
pub struct Tracker {
    inner: AnyTracker,
    set: PieceSet,
}

#[pymethods]
impl Tracker {
    #[new]
    fn new(py: Python<'_>, randomizer: Randomizer, start: bool) -> PyResult<Self> {
        let followed = randomizer.inner.clone();
        let inner = job::run(py, [&randomizer], move |_| match start {
            true => followed.tracker(),
            false => followed.mid_game_tracker(),
        })?;
        Ok(Self { inner, set: randomizer.inner.pieces() })
    }

    /// The tracker once it has seen these pieces. Leaving this one as it is makes a failure harmless.
    fn after(&self, py: Python<'_>, text: &str) -> PyResult<Self> {
        let mut tracker = self.clone();
        let pieces = self.set.read(text).map_err(error)?;
        for (number, &piece) in (1..).zip(&pieces) {
            let seen = py.detach(|| catching(|| tracker.inner.see(piece)))?;
            seen.map_err(|cause| match pieces.len() {
                1 => error(cause),
                _ => error(format!("piece {number}: {cause}")),
            })?;
            py.check_signals()?;
        }
        Ok(tracker)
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
