//! `identify` and `audit`.

use std::sync::Mutex;

use serde::Deserialize;

use super::job::{Answer, Context, Forms, GivenRandomizer, Request, With};
use super::job::{resolve_all, text_answers};
use super::reading::Reading;
use crate::error::Result;
use crate::evidence::{self, AuditOptions, Identification, Identifier};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Identify {
    pub recording: Reading,
    pub among: Vec<GivenRandomizer>,
    pub also: Vec<GivenRandomizer>,
    pub alpha: Option<f64>,
}

impl Request for Identify {
    type Answer = Identification;

    fn run(self, context: &Context) -> Result<Identification> {
        let (among, also) = (resolve_all(self.among, context)?, resolve_all(self.also, context)?);
        // The catalog has several sets.
        let about = if among.is_empty() { Vec::new() } else { [&among[..], &also].concat() };
        let recording = self.recording.read(&about, context)?;
        let alpha = self.alpha.unwrap_or(Identifier::DEFAULT_ALPHA);
        if among.is_empty() && also.is_empty() {
            return with_identifier(alpha, context, |identifier| identifier.identify(&recording));
        }
        let identifier = Identifier::new().among(among).also(also);
        identifier.alpha(alpha).progress(&context.progress).identify(&recording)
    }
}

impl Answer for Identification {
    fn forms(&self) -> Forms {
        Forms::text(self).and("all", format_args!("{self:#}"))
    }
}

/// Lends the catalog's identifier, which is kept: making its chains takes longer than most questions.
pub fn with_identifier<T>(
    alpha: f64,
    context: &Context,
    work: impl FnOnce(&mut Identifier) -> Result<T>,
) -> Result<T> {
    static KEPT: Mutex<Option<Identifier>> = Mutex::new(None);
    // Waiting for the lock could hang in a child that was forked while it was held.
    let kept = KEPT.try_lock().ok().and_then(|mut kept| kept.take());
    let mut identifier = kept.unwrap_or_default().alpha(alpha).progress(&context.progress);
    let done = work(&mut identifier)?;
    if let Ok(mut kept) = KEPT.try_lock() {
        *kept = Some(identifier);
    }
    Ok(done)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Audit {
    pub recording: Reading,
    pub expect: Option<GivenRandomizer>,
    pub alpha: Option<f64>,
}

impl Request for Audit {
    type Answer = evidence::Audit;

    fn run(self, context: &Context) -> Result<evidence::Audit> {
        let expected = resolve_all(self.expect, context)?;
        let recording = self.recording.read(&expected, context)?;
        let options = (AuditOptions::new().progress(&context.progress))
            .with(expected, AuditOptions::expect)
            .with(self.alpha, AuditOptions::alpha);
        recording.audit(&options)
    }
}

text_answers!(evidence::Audit);
