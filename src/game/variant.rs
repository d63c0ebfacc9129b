//! What the catalog needs to know of a game.

use std::any::Any;

use super::{Deal, Seeds};

/// One variant of a game: how it writes seeds, and what a seed deals.
pub(crate) trait Game: Any + Send + Sync {
    type Dealer: Deal;

    fn seeds(&self) -> Seeds;

    /// Begins a game. A negative seed comes as its two's complement, and a text as its number.
    fn start(&self, seed: u64) -> Self::Dealer;

    /// Begins a game whose seeds are text.
    fn start_text(&self, _: &str) -> Option<Self::Dealer> {
        None
    }

    /// Why this seed deals nothing like a normal game, if it does not.
    fn flaw(&self, _: u64) -> Option<&'static str> {
        None
    }

    /// Whether the player's timing decides the pieces. `start` then simulates it from the seed.
    fn is_timed(&self) -> bool {
        false
    }
}
