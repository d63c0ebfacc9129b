//! `report`.

use nextpiece::{Report, ReportOptions};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::job;
use crate::randomizer::Randomizer;
use crate::recording::Reading;

/// The figures with their page, and each chart's name and SVG.
#[pyfunction]
pub fn report(
    py: Python<'_>,
    first: Randomizer,
    others: Vec<Randomizer>,
    reading: Option<Reading>,
    piece: Option<String>,
    real: bool,
) -> PyResult<(Answer, Vec<(String, String)>)> {
    let recording = reading.map(|reading| reading.read(py)).transpose()?;
    let asked = (first.clone(), others.clone());
    job::run(py, others.iter().chain([&first]), move |progress| {
        let options = ReportOptions::new().real(real).progress(progress);
        let mut report = asked.0.inner.report(&options)?;
        for other in &asked.1 {
            report = report.beside(other.inner.report(&options)?);
        }
        let report = piece.as_deref().into_iter().try_fold(report, Report::about_piece)?;
        let report = recording.iter().try_fold(report, Report::with_recording)?;
        let charts = report.charts();
        let charts = charts.iter().map(|chart| (chart.name().to_owned(), chart.svg().to_owned()));
        Ok((Answer::without_text(&report).with_form("html", report.to_html()), charts.collect()))
    })
}
