//! Each question, answered with the JSON that the program's `--json` prints.

use nextpiece::Randomizer;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::{Question, Sampling, parse};

pub(crate) fn json(result: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(result)?)
}

#[wasm_bindgen]
pub fn catalog() -> Result<String> {
    json(&Randomizer::catalog())
}

#[wasm_bindgen]
pub fn describe(randomizer: &str) -> Result<String> {
    json(&Randomizer::new(randomizer)?.describe())
}

#[wasm_bindgen]
pub fn stats(randomizer: &str, options: &str) -> Result<String> {
    json(&Randomizer::new(randomizer)?.stats(&parse::<Sampling>(options)?.into())?)
}

#[wasm_bindgen]
pub fn odds(randomizer: &str, pattern: &str, options: &str) -> Result<String> {
    json(&Randomizer::new(randomizer)?.odds(pattern, &parse::<Question>(options)?.into())?)
}

#[wasm_bindgen]
pub fn next_odds(randomizer: &str, options: &str) -> Result<String> {
    json(&Randomizer::new(randomizer)?.next_odds(&parse::<Question>(options)?.into())?)
}
