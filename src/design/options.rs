//! The wishes of a design, as they are given and as rules are made from them.

use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::rule::limits::{LimitKind, Limits};
use crate::spec::{self, Setting};
use crate::wording::{EVEN_SHARES, MAX_DROUGHT, MAX_RUN, SET};

/// Options for [`design`](crate::design).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DesignOptions {
    max_drought: Vec<String>,
    max_run: Vec<String>,
    set: Option<String>,
    pub(super) even_shares: bool,
    pub(super) progress: Progress,
}

impl DesignOptions {
    /// The defaults: tetrominoes, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds limits on droughts, as a spec writes them: `12` for every piece, `I:20` for one, or
    /// `I:20/30` for both.
    pub fn max_drought(mut self, limits: &str) -> Self {
        self.max_drought.push(limits.to_owned());
        self
    }

    /// Adds limits on runs: `2` for every piece, `O:1` for one, or `[SZ]:3` for several together.
    pub fn max_run(mut self, limits: &str) -> Self {
        self.max_run.push(limits.to_owned());
        self
    }

    /// Names the pieces, as a spec's `pieces` does: their letters, `pentominoes` or `pills`.
    pub fn set(self, pieces: &str) -> Self {
        Self { set: Some(pieces.to_owned()), ..self }
    }

    /// Admits only rules that deal each piece equally often.
    pub fn even_shares(self, even_shares: bool) -> Self {
        Self { even_shares, ..self }
    }

    /// Lets another thread watch and cancel the work.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}

/// Options that have been read.
pub(super) struct Wishes<'a> {
    pub(super) options: &'a DesignOptions,
    pub(super) limits: Arc<Limits>,
}

pub(super) const BOTH_KINDS: [LimitKind; 2] = [LimitKind::Drought, LimitKind::Run];

impl<'a> Wishes<'a> {
    pub(super) fn read(options: &'a DesignOptions) -> Result<Self> {
        let limits = spec::limits_of(settings(options, &BOTH_KINDS))?;
        Ok(Self { options, limits: limits.into() })
    }

    /// A family's rule with these keys, for the pieces wished, and with some kinds of limit.
    pub(super) fn rule(
        &self,
        family: &str,
        keys: &[(&str, usize)],
        kinds: &[LimitKind],
    ) -> Result<Randomizer> {
        let own =
            |&(key, value): &(&str, usize)| Setting::new(key, &value.to_string(), family.into());
        let settings = keys.iter().map(own).chain(settings(self.options, kinds));
        spec::of_settings(family, settings.collect()).map(Randomizer::of_spec)
    }

    pub(super) fn freest(&self) -> Result<Randomizer> {
        let mut settings = settings(self.options, &BOTH_KINDS);
        settings.extend(
            self.options.even_shares.then(|| Setting::of_option("shares", "even", EVEN_SHARES)),
        );
        spec::of_settings("freest", settings).map(Randomizer::of_spec)
    }

    /// It is droughts that make a freest rule large. Where runs do too, they are dropped as well.
    pub(super) fn freest_for_runs_alone(&self) -> Result<Randomizer> {
        self.rule("freest", &[], &[LimitKind::Run]).or_else(|_| self.rule("freest", &[], &[]))
    }
}

fn settings(options: &DesignOptions, kinds: &[LimitKind]) -> Vec<Setting> {
    let limits = kinds.iter().filter_map(|kind| {
        let (key, parts, option) = match kind {
            LimitKind::Drought => ("max-drought", &options.max_drought, MAX_DROUGHT),
            LimitKind::Run => ("max-run", &options.max_run, MAX_RUN),
        };
        (!parts.is_empty()).then(|| Setting::of_option(key, &parts.join("/"), option))
    });
    limits.chain(options.set.iter().map(|set| Setting::of_option("pieces", set, SET))).collect()
}
