//! The tracker of a randomizer that is chosen at run time.

use std::fmt;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::belief::{Belief, Joins};
use super::spread::BoundedDistribution;
use crate::error::Result;
use crate::forward::Distribution;
use crate::piece::Piece;
use crate::rule::Rule;

type Many<S> = IndexMap<S, f64, FxBuildHasher>;

impl<S: Eq + Hash> Distribution<S> for Many<S> {
    fn add(&mut self, state: S, weight: f64) -> usize {
        let entry = self.entry(state);
        let index = entry.index();
        *entry.or_default() += weight;
        index
    }
}

impl<S: Eq + Hash> BoundedDistribution<S> for Many<S> {
    const ROOM: usize = 20_000;

    fn weight(&self, state: &S) -> f64 {
        self.get(state).copied().unwrap_or(0.0)
    }

    fn iter<'a>(&'a self) -> impl Iterator<Item = (&'a S, f64)>
    where
        S: 'a,
    {
        IndexMap::iter(self).map(|(state, &weight)| (state, weight))
    }
}

trait AnyBelief: Send + Sync {
    fn see(&mut self, piece: Piece) -> Result<()>;
    fn odds(&self) -> &[f64];
    fn is_rough(&self) -> bool;
    fn fork(&self) -> Box<dyn AnyBelief>;
}

impl<R> AnyBelief for Belief<R, Many<R::State>>
where
    R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
{
    fn see(&mut self, piece: Piece) -> Result<()> {
        Belief::see(self, piece)
    }

    fn odds(&self) -> &[f64] {
        Belief::odds(self)
    }

    fn is_rough(&self) -> bool {
        Belief::is_rough(self)
    }

    fn fork(&self) -> Box<dyn AnyBelief> {
        Box::new(self.clone())
    }
}

/// A [`Tracker`](super::Tracker) for a [`Randomizer`](crate::Randomizer), with room for 20,000 possible states.
/// It follows the rule with fair dice, and knows nothing of a game's seeds or its loop.
pub struct AnyTracker(Box<dyn AnyBelief>);

impl AnyTracker {
    pub(crate) fn new<R>(rule: R, joins: Joins) -> Result<Self>
    where
        R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
    {
        Ok(Self(Box::new(Belief::<R, Many<R::State>>::new(rule, joins)?)))
    }

    /// As [`Tracker::see`](super::Tracker::see).
    pub fn see(&mut self, piece: impl Into<Piece>) -> Result<()> {
        self.0.see(piece.into())
    }

    /// The chance that this piece comes next.
    pub fn chance(&self, piece: impl Into<Piece>) -> f64 {
        self.odds().get(piece.into().index()).copied().unwrap_or(0.0)
    }

    /// The chance of each piece, in the order of the randomizer's set.
    pub fn odds(&self) -> &[f64] {
        self.0.odds()
    }

    /// As [`Tracker::is_rough`](super::Tracker::is_rough).
    pub fn is_rough(&self) -> bool {
        self.0.is_rough()
    }
}

impl Clone for AnyTracker {
    fn clone(&self) -> Self {
        Self(self.0.fork())
    }
}

impl fmt::Debug for AnyTracker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyTracker").field("odds", &self.odds()).finish_non_exhaustive()
    }
}
