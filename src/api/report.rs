//! `report`.

use serde::Deserialize;

use super::job::{Answer, Context, Forms, GivenRandomizer, Request, no_randomizer, resolve_all};
use super::reading::Reading;
use crate::error::Result;
use crate::report::html::{self, ReportOptions};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    pub randomizers: Vec<GivenRandomizer>,
    pub recording: Option<Reading>,
    pub piece: Option<String>,
    pub real: bool,
}

impl Request for Report {
    type Answer = html::Report;

    fn run(self, context: &Context) -> Result<html::Report> {
        let randomizers = resolve_all(self.randomizers, context)?;
        let (first, others) = randomizers.split_first().ok_or_else(no_randomizer)?;
        let recording = self.recording.map(|reading| reading.read(&randomizers[..1], context));
        let recording = recording.transpose()?;
        let options = ReportOptions::new().real(self.real).progress(&context.progress);
        let mut report = first.report(&options)?;
        for other in others {
            report = report.beside(other.report(&options)?);
        }
        let report =
            self.piece.as_deref().into_iter().try_fold(report, html::Report::about_piece)?;
        recording.iter().try_fold(report, html::Report::with_recording)
    }
}

impl Answer for html::Report {
    fn forms(&self) -> Forms {
        let page = Forms::default().and("html", self.to_html());
        (self.charts().iter())
            .fold(page, |forms, chart| forms.and(&format!("{}.svg", chart.name()), chart.svg()))
    }
}
