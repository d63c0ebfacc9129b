//! The 7-bag as a small concrete type.

use core::fmt;

use super::orders::Orders;
use super::{Dealer, Saved, following_seed};
use crate::dice::FairDice;
use crate::error::{Error, Result};
use crate::piece::{Piece, Tetromino};
use crate::rule::Bag;

/// The 7-bag of modern Tetris: an endless iterator that deals the same pieces as `bag7`.
///
/// ```
/// use nextpiece::{Bag7, Tetromino};
///
/// let mut pieces = Bag7::new(2026);
/// let falling: Tetromino = pieces.deal();
/// let queue: Vec<Tetromino> = pieces.preview().take(5).collect();
/// assert!(!queue.contains(&falling));
/// ```
///
/// A clone deals what the original would. With the `serde` feature it is stored as a [`Saved`].
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Saved", try_from = "Saved"))]
pub struct Bag7 {
    orders: Orders,
    dice: FairDice,
    seed: u64,
}

impl Bag7 {
    /// Begins a game. Every seed is valid, 0 included.
    pub fn new(seed: u64) -> Self {
        Self { orders: Orders::default(), dice: FairDice::new(seed), seed }
    }

    /// Begins a game with a seed drawn from any generator, such as `|| rng.next_u64()`.
    pub fn from_generator(mut generator: impl FnMut() -> u64) -> Self {
        Self::new(generator())
    }

    /// Deals the next piece.
    #[inline]
    pub fn deal(&mut self) -> Tetromino {
        Tetromino::of(self.orders.deal(&mut self.dice))
    }

    /// The pieces to come, without end. Looking changes nothing.
    pub fn preview(&self) -> impl Iterator<Item = Tetromino> + Clone + use<> {
        self.clone()
    }

    /// What is left in the present bag, in alphabetical order, which gives nothing away.
    /// Between two bags that is nothing.
    pub fn left_in_bag(&self) -> impl Iterator<Item = Tetromino> + Clone + use<> {
        let left = self.orders.left();
        Tetromino::ALL.into_iter().filter(move |&piece| left & Piece::from(piece).bit() != 0)
    }

    /// Begins a new game with a fresh bag. Its seed follows from this game's seed alone, so it
    /// depends neither on how long this game was nor on the preview.
    pub fn restart(&mut self) {
        *self = Self::new(following_seed(self.seed));
    }

    /// This game's seed: all that a replay needs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many pieces this game has dealt.
    pub fn dealt(&self) -> u64 {
        self.orders.position()
    }
}

impl Iterator for Bag7 {
    type Item = Tetromino;

    #[inline]
    fn next(&mut self) -> Option<Tetromino> {
        Some(self.deal())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl PartialEq for Bag7 {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, self.dealt()) == (other.seed, other.dealt())
    }
}

impl Eq for Bag7 {}

impl fmt::Debug for Bag7 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bag7").field("seed", &self.seed).field("dealt", &self.dealt()).finish()
    }
}

impl From<Bag7> for Saved {
    fn from(bag: Bag7) -> Self {
        Self::new(bag.seed, bag.dealt(), bag.map(Piece::from))
    }
}

/// Fails as [`Dealer::restore`] does.
impl TryFrom<Saved> for Bag7 {
    type Error = Error;

    fn try_from(saved: Saved) -> Result<Self> {
        let Dealer { orders, dice, seed, .. } = Dealer::restore(Bag::SEVEN, &saved)?;
        Ok(Self { orders, dice, seed })
    }
}
