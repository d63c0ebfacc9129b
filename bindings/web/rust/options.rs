//! Options, as JavaScript writes them in JSON. A misspelt one is an error.

use nextpiece::{OddsOptions, StatsOptions};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

use crate::Result;

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Through a value, so that an error names no line of a text that its reader never wrote.
    serde_json::from_value(serde_json::from_str(json)?)
        .map_err(|error| JsError::new(&format!("options: {error}")))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sampling {
    real: bool,
    simulate: Option<u64>,
    seed: u64,
}

impl From<Sampling> for StatsOptions {
    fn from(Sampling { real, simulate, seed }: Sampling) -> Self {
        simulate.into_iter().fold(Self::new().real(real).seed(seed), Self::simulate)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Question {
    start: bool,
    after: String,
    within: Option<u64>,
    wait: bool,
    real: bool,
    simulate: Option<u64>,
    seed: u64,
}

impl From<Question> for OddsOptions {
    fn from(Question { start, after, within, wait, real, simulate, seed }: Question) -> Self {
        let options = Self::new().start(start).after(&after).wait(wait).real(real).seed(seed);
        simulate.into_iter().fold(within.into_iter().fold(options, Self::within), Self::simulate)
    }
}
