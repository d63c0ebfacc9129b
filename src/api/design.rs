//! `export`.

use serde::Deserialize;

use super::job::{Context, GivenRandomizer, Request, text_answers};
use crate::error::{Error, Result};
use crate::export::{self, ExportOptions};
use crate::wording::LANG;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    pub randomizer: GivenRandomizer,
    pub lang: String,
    pub demo: bool,
}

impl Request for Export {
    type Answer = export::Export;

    fn run(self, context: &Context) -> Result<export::Export> {
        let language = self.lang.parse().map_err(|error: Error| error.about(LANG))?;
        let options = ExportOptions::new().demo(self.demo).progress(&context.progress);
        self.randomizer.resolve(context)?.export(language, &options)
    }
}

text_answers!(export::Export);
