//! A recording as it was understood.

use std::fmt;

use crate::recording::Recording;

/// One game a line.
impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.games().iter().try_for_each(|game| writeln!(f, "{}", game.write(self.piece_set())))
    }
}
