//! What a game's structure allows beyond trying its seeds one by one.

use super::recover::{MidGame, SeedScan, Wanted};
use super::search::Condition;
use super::space::SeedSpace;
use crate::piece::Piece;
use crate::progress::Progress;

/// Tells whether a seed meets the conditions that it was made for.
pub(crate) type Sieve = Box<dyn Fn(u64) -> bool + Send + Sync>;

/// A game's faster methods. Where one gives `None`, the plain loop does the work if it can.
///
/// This is apart from [`Game`](crate::game::Game) so that a build that only deals links none of it.
pub(crate) trait Shortcuts: Sync {
    /// The lowest seed of each set of twins that deals the recording.
    fn recover_seeds(&'static self, _: Wanted) -> Option<SeedScan<u64>> {
        None
    }

    /// Whether that takes some milliseconds, given enough pieces. `identify` then tries it unasked.
    fn is_quick(&self) -> bool {
        false
    }

    /// The same as `recover_seeds` for any part of the seeds.
    fn recover_seeds_among(&'static self, _: SeedSpace, _: Wanted) -> Option<SeedScan<u64>> {
        None
    }

    /// The states at a game's first piece that deal the recording, if seeds do not give them all.
    fn recover_other_starts(&'static self, _: Wanted) -> Option<MidGame> {
        None
    }

    /// The states in mid-game that deal the recording.
    fn recover_mid_game(&'static self, _: Wanted) -> Option<MidGame> {
        None
    }

    /// `false` if a quick look shows that no seed or state deals the pieces.
    fn could_deal(&self, _: &[Option<Piece>]) -> bool {
        true
    }

    /// Judges all seeds at once, on so many pieces, by the conditions that it takes out of the list.
    /// If the work is cancelled, the sieve must not be asked.
    fn sieve(&self, _: &mut Vec<Condition>, _: usize, _: &Progress) -> Option<Sieve> {
        None
    }
}

/// Those of a rule, and of a game whose row names none.
pub(crate) struct NoShortcuts;

impl Shortcuts for NoShortcuts {}
