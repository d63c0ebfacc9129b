//! Dealt pieces, and what else their seed decides.

use std::fmt;

use crate::deal::DealtGame;

impl DealtGame {
    /// The lines that follow the pieces: Dr. Mario's bottle and next seed, if a level was given.
    pub(crate) fn bottle_lines(&self) -> String {
        let (Some(bottle), Some(next_seed)) = (&self.bottle, &self.next_seed) else {
            return String::new();
        };
        let rows: String = (0..16).map(|row| format!("\n|{}|", &bottle[8 * row..][..8])).collect();
        format!("\n{rows}\n+--------+\nThe next level's seed is {next_seed}.")
    }
}

impl fmt::Display for DealtGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pieces, self.bottle_lines())
    }
}
