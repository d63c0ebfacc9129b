//! Seeds as evidence. They defend a rule, and never accuse one.

/// A game whose seed deals one game of the recording.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct SeedMatch {
    /// The catalog id of the game.
    pub id: String,
    /// The lowest seeds that deal it from its first piece, twins included.
    pub seeds: Vec<String>,
    /// The generator's states that deal it from the middle of a game.
    pub states: Vec<String>,
    /// The chance of such a match if the game's rule had dealt the pieces with fair dice.
    pub false_match: f64,
    /// Which game of the recording, counting from 1.
    pub game: usize,
}
