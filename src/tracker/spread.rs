//! Chances over states, with and without allocation.

/// A weight for each of a bounded number of states.
pub(super) trait Spread<S>: Default {
    /// Adds to a state's weight. Returns `false` if there is no room for the state.
    fn add(&mut self, state: S, weight: f64) -> bool;

    fn weight(&self, state: &S) -> f64;

    fn iter<'a>(&'a self) -> impl Iterator<Item = (&'a S, f64)>
    where
        S: 'a;
}

/// The NES rule needs 72 after a first piece that was not seen, and the 63-bag 63.
const FEW: usize = 80;

#[derive(Clone)]
pub(super) struct Few<S>([Option<(S, f64)>; FEW]);

impl<S> Default for Few<S> {
    fn default() -> Self {
        Self([const { None }; FEW])
    }
}

impl<S: Eq> Spread<S> for Few<S> {
    fn add(&mut self, state: S, weight: f64) -> bool {
        let mut slots = self.0.iter_mut();
        let slot = slots.find(|slot| slot.as_ref().is_none_or(|(known, _)| *known == state));
        slot.map(|slot| slot.get_or_insert((state, 0.0)).1 += weight).is_some()
    }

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
