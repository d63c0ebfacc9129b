//! `design` and `export`.

use serde::Deserialize;

use super::job::{Context, GivenRandomizer, Request, With, text_answers};
use crate::design::{DesignOptions, Designs, design};
use crate::error::{Error, Result};
use crate::export::{self, ExportOptions};
use crate::wording::LANG;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    pub max_drought: Vec<String>,
    pub max_run: Vec<String>,
    pub set: Option<String>,
    pub even_shares: bool,
}

impl Request for Design {
    type Answer = Designs;

    fn run(self, context: &Context) -> Result<Designs> {
        let options = DesignOptions::new()
            .with(self.max_drought.iter().map(String::as_str), DesignOptions::max_drought)
            .with(self.max_run.iter().map(String::as_str), DesignOptions::max_run)
            .with(self.set.as_deref(), DesignOptions::set)
            .even_shares(self.even_shares);
        design(&options.progress(&context.progress))
    }
}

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

text_answers!(Designs, export::Export);
