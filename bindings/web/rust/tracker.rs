//! The tracker for bots.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use nextpiece::{AnyTracker, PieceSet, api};
use wasm_bindgen::prelude::*;

use crate::dealer::{names, randomizer};
use crate::error::Result;

/// The text tells rules apart: it is the rule's spec, or its file if no spec can write it.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Tracker(AnyTracker, PieceSet, Rc<str>);

impl Tracker {
    fn of(tracker: AnyTracker, set: PieceSet, toml: Option<&str>) -> Self {
        let rule = api::tracked_spec(&tracker).or(toml).unwrap_or_default().into();
        Self(tracker, set, rule)
    }
}

#[wasm_bindgen]
impl Tracker {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, toml: Option<String>, start: bool) -> Result<Tracker> {
        let followed = randomizer(name, toml.clone())?;
        let tracker = if start { followed.tracker() } else { followed.mid_game_tracker() };
        Ok(Self::of(tracker?, followed.pieces(), toml.as_deref()))
    }

    pub fn from_tbp(json: &str) -> Result<Tracker> {
        Ok(Self::of(AnyTracker::from_tbp(json)?, PieceSet::TETROMINOES, None))
    }

    pub fn to_tbp(&self) -> Result<String> {
        Ok(self.0.to_tbp()?)
    }

    pub fn left_in_bag(&self) -> Result<Option<Vec<String>>> {
        Ok(api::tracked_bag(&self.0, self.1)?)
    }

    pub fn skip(&mut self) -> Result<()> {
        Ok(self.0.skip()?)
    }

    pub fn equals(&self, other: &Tracker) -> bool {
        self.2 == other.2 && api::trackers_agree(&self.0, &other.0)
    }

    pub fn key(&self) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.2, &self.0).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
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
