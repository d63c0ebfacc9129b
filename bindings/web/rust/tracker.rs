//! The tracker for bots.

use nextpiece::{AnyTracker, PieceSet, api};
use wasm_bindgen::prelude::*;

use crate::dealer::{names, randomizer};
use crate::error::Result;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Tracker(AnyTracker, PieceSet);

#[wasm_bindgen]
impl Tracker {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, toml: Option<String>, start: bool) -> Result<Tracker> {
        let followed = randomizer(name, toml)?;
        let tracker = if start { followed.tracker() } else { followed.mid_game_tracker() };
        Ok(Self(tracker?, followed.pieces()))
    }

    pub fn see(&mut self, pieces: &str) -> Result<()> {
        self.0 = api::track(self.0.clone(), self.1, pieces, || ())?;
        Ok(())
    }

    pub fn names(&self) -> Vec<String> {
        names(self.1)
    }

    pub fn odds(&self) -> Vec<f64> {
        self.0.odds().to_vec()
    }

    pub fn is_rough(&self) -> bool {
        self.0.is_rough()
    }

    pub fn fork(&self) -> Tracker {
        self.clone()
    }
}
