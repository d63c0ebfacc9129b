//! `identify` and `audit`.

use std::sync::Mutex;

use nextpiece::{AuditOptions, Identifier};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::job;
use crate::randomizer::Randomizer;
use crate::recording::Reading;

/// The catalog's identifier between two calls. Making its chains takes longer than most questions.
static IDLE: Mutex<Option<Identifier>> = Mutex::new(None);

#[pyfunction]
pub fn identify(
    py: Python<'_>,
    reading: Reading,
    among: Vec<Randomizer>,
    also: Vec<Randomizer>,
    alpha: f64,
    all: bool,
) -> PyResult<Answer> {
    let recording = reading.read(py)?;
    let rules = |list: &[Randomizer]| list.iter().map(|rule| rule.inner.clone()).collect();
    let field: (Vec<_>, Vec<_>) = (rules(&among), rules(&also));
    let is_catalog = among.is_empty() && also.is_empty();
    job::run(py, among.iter().chain(&also), move |progress| {
        // Waiting for the lock could hang in a child that was forked while it was held.
        let idle = || IDLE.try_lock().ok().filter(|_| is_catalog);
        let kept = idle().and_then(|mut idle| idle.take());
        let identifier = kept.unwrap_or_else(|| Identifier::new().among(field.0).also(field.1));
        let mut identifier = identifier.alpha(alpha).progress(progress);
        let found = identifier.identify(&recording)?;
        if let Some(mut idle) = idle() {
            *idle = Some(identifier);
        }
        let text = if all { format!("{found:#}") } else { found.to_string() };
        Ok(Answer::with_text(&found, &text))
    })
}

#[pyfunction]
pub fn audit(
    py: Python<'_>,
    reading: Reading,
    expect: Option<Randomizer>,
    alpha: f64,
) -> PyResult<Answer> {
    let recording = reading.read(py)?;
    let expected = expect.iter().map(|randomizer| randomizer.inner.clone());
    let options = expected.fold(AuditOptions::new().alpha(alpha), AuditOptions::expect);
    job::run(py, &expect, move |progress| {
        Ok(Answer::new(&recording.audit(&options.progress(progress))?))
    })
}
