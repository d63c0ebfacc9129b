//! What can be said with a request to deal.

use crate::piece::Tetromino;

#[derive(Clone, Debug)]
pub(super) enum GivenSeed {
    Text(String),
    Number(u64),
}

/// Options for [`Randomizer::deal`](crate::Randomizer::deal). One that does not apply is an error.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DealOptions {
    pub(super) seed: Option<GivenSeed>,
    pub(super) entropy: Option<u64>,
    pub(super) timing: Option<Vec<u32>>,
    pub(super) counter: Option<u8>,
    pub(super) previous: Option<Tetromino>,
    pub(super) level: Option<u8>,
}

impl DealOptions {
    /// No options yet. Dealing needs a seed, or [`entropy`](Self::entropy) to pick one with.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed in the game's own notation, such as `2B93`, `-1` or `4fkj9`.
    pub fn seed(mut self, seed: &str) -> Self {
        self.seed = Some(GivenSeed::Text(seed.to_owned()));
        self
    }

    /// The seed by its value: `0x2B93` for Tengen's `2B93`. Jstris takes the number's digits.
    pub fn seed_number(mut self, seed: u64) -> Self {
        self.seed = Some(GivenSeed::Number(seed));
        self
    }

    /// Random bits to pick a seed with, if none is given. A dead seed is never picked.
    pub fn entropy(mut self, bits: u64) -> Self {
        self.entropy = Some(bits);
        self
    }

    /// One number a piece: for `nes` the generator's steps before each pick, and for `game-boy` the
    /// clock at each pick's first read. Past its end, or without it, timing is simulated.
    pub fn timing(mut self, timing: impl IntoIterator<Item = u32>) -> Self {
        self.timing = Some(timing.into_iter().collect());
        self
    }

    /// For `nes`, the count of picks so far; 0 by default.
    pub fn counter(mut self, counter: u8) -> Self {
        self.counter = Some(counter);
        self
    }

    /// For `nes`, the piece picked last (none by default). For `game-boy`, the hidden piece left
    /// from the last game (L by default).
    pub fn previous(mut self, previous: Tetromino) -> Self {
        self.previous = Some(previous);
        self
    }

    /// For `dr-mario`, the level whose bottle is wanted, from 0 to 24.
    pub fn level(mut self, level: u8) -> Self {
        self.level = Some(level);
        self
    }
}
