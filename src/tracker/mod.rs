//! Following a game as it is played: the odds of the next piece, given those seen.

#[cfg(feature = "analysis")]
mod any;
mod belief;
mod spread;

#[cfg(feature = "analysis")]
pub use self::any::AnyTracker;
use self::belief::Belief;
pub(crate) use self::belief::Joins;
use self::spread::Few;
use crate::error::Result;
use crate::piece::Piece;
use crate::rule::Rule;

/// Tells a bot the odds of the next piece. It works out what the pieces do not show directly,
/// such as where a bag ends or the phase of the NES's counter.
///
/// The odds are the rule's own, worked out in floating point. A piece takes constant time, and
/// nothing is allocated. There is room for 80 possible states at a time, which is enough for
/// every rule that this crate has a constant for; `Randomizer::tracker` has room for more.
///
/// ```
/// use nextpiece::{Tetromino::*, Tracker, rule::Bag};
///
/// let mut tracker = Tracker::mid_game(Bag::SEVEN)?;
/// for piece in [T, T, J, Z, O, S] {
///     tracker.see(piece)?;
/// }
/// // A bag must have begun with the second T.
/// assert_eq!([I, L, T].map(|piece| tracker.chance(piece)), [0.5, 0.5, 0.0]);
/// # Ok::<(), nextpiece::Error>(())
/// ```
#[derive(Clone)]
pub struct Tracker<R: Rule>(Belief<R, Few<R::State>>);

impl<R: Rule> Tracker<R> {
    /// Follows a game from its first piece. Fails if the rule has too many states to start in.
    pub fn new(rule: R) -> Result<Self> {
        Belief::new(rule, Joins::AtStart).map(Self)
    }

    /// Joins a long game at an unknown place. Fails if the rule has too many states to be in.
    pub fn mid_game(rule: R) -> Result<Self> {
        Belief::new(rule, Joins::MidGame).map(Self)
    }

    /// Takes in the next piece that the game dealt, which is the newest one in the preview.
    ///
    /// Fails, and changes nothing, if the rule cannot deal that piece now or if more states are
    /// possible than there is room for.
    pub fn see(&mut self, piece: impl Into<Piece>) -> Result<()> {
        self.0.see(piece.into())
    }

    /// The chance that this piece comes next.
    pub fn chance(&self, piece: impl Into<Piece>) -> f64 {
        self.odds().get(piece.into().index()).copied().unwrap_or(0.0)
    }

    /// The chance of each piece, in the order of the rule's set.
    pub fn odds(&self) -> &[f64] {
        self.0.odds()
    }

    /// Whether the odds are only rough so far. That is so for a history rule that was joined in
    /// mid-game, until as many pieces are seen as its history holds.
    pub fn is_rough(&self) -> bool {
        self.0.is_rough()
    }
}
