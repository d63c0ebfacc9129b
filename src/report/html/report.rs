//! Randomizers side by side, and their charts.

use serde::Serialize;

use super::Evidence;
use super::drought_counter::DroughtCounter;
use crate::error::Result;
use crate::evidence::{AuditOptions, Identifier};
use crate::figure::{ByPiece, Figure};
use crate::luck::LuckOptions;
use crate::odds::{Comparison, StatsOptions};
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::recording::Recording;
use crate::report::chart::droughts::{self, Curve, Measured, Scale};
use crate::report::chart::{Chart, Charted, MOST_LINES, pieces, surprise};

/// Options for [`Randomizer::report`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReportOptions {
    real: bool,
    progress: Progress,
}

impl ReportOptions {
    /// The defaults: the rule with fair dice, exactly where that can be done.
    pub fn new() -> Self {
        Self::default()
    }

    /// Describes the game's own generator, as [`StatsOptions::real`] does.
    pub fn real(self, real: bool) -> Self {
        Self { real, ..self }
    }

    /// Lets another thread watch any sampling and the weighing of a recording, and cancel the job.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}

/// The tables and charts of one or more randomizers. It serializes as their [`Comparison`].
///
/// ```
/// use nextpiece::{Randomizer, ReportOptions};
///
/// let report = |id| Randomizer::new(id)?.report(&ReportOptions::new());
/// let both = report("bag7")?.beside(report("uniform")?);
/// assert!(both.to_html().contains("How long you wait for the next I"));
/// assert_eq!(both.charts()[0].name(), "droughts");
/// # Ok::<(), nextpiece::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub(super) comparison: Comparison,
    /// In the order of the comparison's randomizers.
    #[serde(skip)]
    pub(super) entries: Vec<Profile>,
    #[serde(flatten)]
    pub(super) evidence: Option<Evidence>,
    #[serde(skip)]
    progress: Progress,
}

/// What a report knows of a randomizer besides its statistics.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub(super) randomizer: Randomizer,
    successors: ByPiece<Option<ByPiece<Figure>>>,
}

impl Randomizer {
    /// Works out all that its tables and charts show.
    pub fn report(&self, options: &ReportOptions) -> Result<Report> {
        let ReportOptions { real, progress } = options;
        let stats = self.stats(&StatsOptions::new().real(*real).progress(progress))?;
        let successors = stats.next_piece.clone().expect("`stats` works it out");
        Ok(Report {
            comparison: Comparison::new(vec![stats]),
            entries: vec![Profile { randomizer: self.clone(), successors }],
            evidence: None,
            progress: progress.clone(),
        })
    }
}

impl Report {
    /// Adds the randomizers of another report, to the right of these. Its recording is kept only
    /// if this one has none.
    #[must_use]
    pub fn beside(mut self, other: Self) -> Self {
        self.comparison.randomizers.extend(other.comparison.randomizers);
        self.entries.extend(other.entries);
        self.evidence = self.evidence.or(other.evidence);
        self
    }

    /// Charts the droughts of this piece, instead of those of I or of a set's first piece.
    pub fn about_piece(self, name: &str) -> Result<Self> {
        Self { comparison: self.comparison.about_piece(name)?, ..self }.with_luck()
    }

    /// Adds a recording: what dealt it, its pieces, its luck, and its droughts over each randomizer's.
    /// If the report has only one randomizer, the recording's audit expects that one.
    pub fn with_recording(self, recording: &Recording) -> Result<Self> {
        let rules = self.entries.iter().map(|entry| entry.randomizer.clone());
        let expected = rules.clone().filter(|_| self.entries.len() == 1);
        let options = expected.fold(AuditOptions::new(), AuditOptions::expect);
        let mut identifier = Identifier::new().also(rules).progress(&self.progress);
        let mut evidence = Evidence::new(recording.clone(), &mut identifier)?;
        evidence.audit = Some(recording.audit(&options.progress(&self.progress))?);
        Self { evidence: Some(evidence), ..self }.with_luck()
    }

    /// Works out the recording's luck under the randomizer that fits it best, or else the first.
    fn with_luck(mut self) -> Result<Self> {
        let Some(evidence) = &mut self.evidence else { return Ok(self) };
        let fit = |index: usize| {
            let candidate = evidence.identification.candidate(self.entries[index].randomizer.id());
            let survivor = candidate.filter(|candidate| candidate.survives);
            survivor.and_then(|candidate| candidate.bits_against).unwrap_or(f64::INFINITY)
        };
        let best = (0..self.entries.len()).min_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(0);
        let rule = &self.entries[best].randomizer;
        let piece = self.comparison.focus(&self.comparison.randomizers[best]);
        let options = LuckOptions::new().expect(rule.clone()).piece(rule.pieces().name(piece));
        let luck = evidence.recording.luck(&options.progress(&self.progress));
        // The rest of a report stands without its luck, unless the job was cancelled.
        self.progress.check()?;
        evidence.luck_refusal =
            luck.as_ref().err().map(|error| format!("no luck is shown: {error}"));
        evidence.luck = luck.ok();
        Ok(self)
    }

    /// Every chart of the page.
    pub fn charts(&self) -> Vec<Chart> {
        let each = (0..self.entries.len()).flat_map(|index| self.charts_of(index));
        let games = self.evidence.iter().flat_map(Evidence::charts);
        self.shared_charts().into_iter().chain(each).chain(games).collect()
    }

    fn subject(&self, index: usize) -> Charted<'_> {
        Charted { id: self.entries[index].randomizer.id(), index }
    }

    /// The droughts that are charted, unless their piece stops coming.
    pub(super) fn curve(&self, index: usize) -> Option<Curve<'_>> {
        let stats = &self.comparison.randomizers[index];
        let focus = self.comparison.focus(stats);
        let (piece, drought) = (stats.shares.pieces.name(focus), stats.drought[focus].as_ref()?);
        Some(Curve { subject: self.subject(index), piece, drought })
    }

    /// The charts that hold several randomizers.
    pub(super) fn shared_charts(&self) -> Vec<Chart> {
        let curves: Vec<_> =
            (0..self.entries.len()).filter_map(|index| self.curve(index)).collect();
        let page = |curve: &Curve| curve.subject.index / MOST_LINES;
        let both = |curves| {
            [Scale::Linear, Scale::Logarithmic].map(|scale| droughts::tails(curves, scale))
        };
        let all = self.comparison.randomizers.iter().enumerate();
        let all: Vec<_> = all.map(|(index, stats)| (self.subject(index), stats)).collect();
        let droughts = curves.chunk_by(|a, b| page(a) == page(b)).flat_map(both);
        droughts.chain(surprise::against_drought(&all)).collect()
    }

    pub(super) fn charts_of(&self, index: usize) -> Vec<Chart> {
        let lengths = self.curve(index).map(|curve| {
            let counts = self.recorded_droughts(curve.piece);
            let measured = Measured { source: "recorded", counts: &counts };
            droughts::lengths(curve, (!counts.is_empty()).then_some(measured))
        });
        let shares =
            pieces::shares(self.subject(index), &self.comparison.randomizers[index].shares);
        let successors = pieces::successors(self.subject(index), &self.entries[index].successors);
        lengths.into_iter().chain([shares, successors]).collect()
    }

    fn recorded_droughts(&self, name: &str) -> Vec<u64> {
        let Some(Evidence { recording, .. }) = &self.evidence else { return Vec::new() };
        let Some(piece) = recording.piece_set().find(name) else { return Vec::new() };
        let mut counter = DroughtCounter::new(piece);
        for game in recording.games() {
            game.pieces().iter().chain([&None]).for_each(|&piece| counter.see(piece));
        }
        counter.counts
    }
}
