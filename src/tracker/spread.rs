//! Chances over a bounded number of states.

use crate::forward::Distribution;

pub(super) trait BoundedDistribution<S>: Distribution<S> + Default {
    /// It has room for the states whose index is below this.
    const ROOM: usize;

    fn weight(&self, state: &S) -> f64;

    fn iter<'a>(&'a self) -> impl Iterator<Item = (&'a S, f64)>
    where
        S: 'a;
}

/// The NES rule needs 72 after a first piece that was not seen, and the 63-bag 63.
const FEW: usize = 80;

/// A spread that allocates nothing.
#[derive(Clone)]
pub(super) struct Few<S>([Option<(S, f64)>; FEW]);

impl<S> Default for Few<S> {
    fn default() -> Self {
        Self([const { None }; FEW])
    }
}

impl<S: Eq> Distribution<S> for Few<S> {
    fn add(&mut self, state: S, weight: f64) -> usize {
        let is_free =
            |slot: &Option<(S, f64)>| slot.as_ref().is_none_or(|(known, _)| *known == state);
        let Some(index) = self.0.iter().position(is_free) else { return FEW };
        self.0[index].get_or_insert((state, 0.0)).1 += weight;
        index
    }
}

impl<S: Eq> BoundedDistribution<S> for Few<S> {
    const ROOM: usize = FEW;

    fn weight(&self, state: &S) -> f64 {
        self.iter().find(|&(known, _)| known == state).map_or(0.0, |(_, weight)| weight)
    }

    fn iter<'a>(&'a self) -> impl Iterator<Item = (&'a S, f64)>
    where
        S: 'a,
    {
        self.0.iter().map_while(Option::as_ref).map(|(state, weight)| (state, *weight))
    }
}
