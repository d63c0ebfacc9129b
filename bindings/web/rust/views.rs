//! Results as HTML, for the page.

use nextpiece::{Randomizer, ReportOptions, html};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::dealer::Game;
use crate::options::{Question, parse};

#[wasm_bindgen]
pub fn odds_view(randomizer: &str, pattern: &str, options: &str) -> Result<String> {
    let options = parse::<Question>(options)?.into();
    Ok(html::odds(&Randomizer::new(randomizer)?.odds(pattern, &options)?))
}

#[wasm_bindgen]
pub fn dealt_view(game: &mut Game, count: usize) -> String {
    html::dealt(&mut game.0, count)
}

#[wasm_bindgen]
pub struct Report(nextpiece::Report);

#[wasm_bindgen]
impl Report {
    #[wasm_bindgen(constructor)]
    pub fn new(randomizer: &str) -> Result<Report> {
        Ok(Self(Randomizer::new(randomizer)?.report(&ReportOptions::new())?))
    }

    pub fn beside(&self, other: &Report) -> Report {
        Self(self.0.clone().beside(other.0.clone()))
    }

    pub fn about_piece(&self, name: &str) -> Result<Report> {
        Ok(Self(self.0.clone().about_piece(name)?))
    }

    pub fn view(&self) -> String {
        self.0.to_html_fragment()
    }

    pub fn page(&self) -> String {
        self.0.to_html()
    }

    pub fn run(&self, seed: u32) -> LiveRun {
        LiveRun(html::LiveRun::new(self.0.clone(), seed.into()))
    }
}

#[wasm_bindgen]
pub struct LiveRun(html::LiveRun);

#[wasm_bindgen]
impl LiveRun {
    pub fn advance(&mut self, count: usize) -> String {
        self.0.advance(count)
    }
}
