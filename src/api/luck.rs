//! `luck`.

use serde::Deserialize;

use super::evidence::with_identifier;
use super::job::{Context, GivenRandomizer, Request, With, resolve_all, text_answers};
use super::reading::Reading;
use crate::error::Result;
use crate::evidence::Identifier;
use crate::luck::{self, LuckOptions};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Luck {
    pub recording: Reading,
    pub expect: Option<GivenRandomizer>,
    pub piece: Option<String>,
}

impl Request for Luck {
    type Answer = luck::Luck;

    fn run(self, context: &Context) -> Result<luck::Luck> {
        let expected = resolve_all(self.expect, context)?;
        let recording = self.recording.read(&expected, context)?;
        let options = (LuckOptions::new().progress(&context.progress))
            .with(expected, LuckOptions::expect)
            .with(self.piece.as_deref(), LuckOptions::piece);
        with_identifier(Identifier::DEFAULT_ALPHA, context, |identifier| {
            recording.luck_with(&options, identifier)
        })
    }
}

text_answers!(luck::Luck);
