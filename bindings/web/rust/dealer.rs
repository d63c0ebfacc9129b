//! Dealing. It takes plain arguments, because JSON would not fit in the small module.

use nextpiece::{DealOptions, Dealing, PieceSet, Randomizer, Tetromino};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A game in progress.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Game(pub(crate) Dealing);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "one for each option")]
    pub fn new(
        randomizer: &str,
        seed: Option<String>,
        seed_number: Option<u64>,
        entropy: u64,
        timing: Option<Vec<u32>>,
        counter: Option<u8>,
        previous: Option<String>,
        level: Option<u8>,
    ) -> Result<Game> {
        let previous = previous.as_deref().map(tetromino).transpose()?;
        let mut options = DealOptions::new().entropy(entropy);
        options = seed.as_deref().into_iter().fold(options, DealOptions::seed);
        options = seed_number.into_iter().fold(options, DealOptions::seed_number);
        options = timing.into_iter().fold(options, DealOptions::timing);
        options = counter.into_iter().fold(options, DealOptions::counter);
        options = previous.into_iter().fold(options, DealOptions::previous);
        options = level.into_iter().fold(options, DealOptions::level);
        Ok(Self(Randomizer::new(randomizer)?.deal(&options)?))
    }

    /// The names of the set's pieces. `deal` gives an index into them.
    pub fn names(&self) -> Vec<String> {
        let set = self.0.piece_set();
        set.iter().map(|piece| set.name(piece).to_owned()).collect()
    }

    pub fn deal(&mut self) -> usize {
        self.0.deal().index()
    }

    pub fn fork(&self) -> Game {
        self.clone()
    }

    pub fn id(&self) -> String {
        self.0.about().id.clone()
    }

    pub fn seed(&self) -> Option<String> {
        self.0.about().seed.clone()
    }

    pub fn bottle(&self) -> Option<String> {
        self.0.about().bottle.clone()
    }

    pub fn next_seed(&self) -> Option<String> {
        self.0.about().next_seed.clone()
    }

    pub fn hold(&self) -> Option<char> {
        self.0.about().hold.map(Tetromino::letter)
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.about().notes.clone()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.about().warnings.clone()
    }
}

fn tetromino(name: &str) -> Result<Tetromino> {
    let piece = PieceSet::TETROMINOES.find(name);
    Ok(piece.ok_or_else(|| JsError::new("previous: give one of I J L O S T Z"))?.try_into()?)
}
