//! One step of the forward algorithm, which trackers, likelihoods and entropy all take.

use crate::error::Result;

/// A weight that a chance can scale.
pub(crate) trait Weight: Copy {
    fn times(self, chance: f64) -> Self;
}

impl Weight for f64 {
    /// Never rounds to 0, which would make a possible state look impossible.
    #[inline]
    fn times(self, chance: f64) -> Self {
        (self * chance).max(1e-200)
    }
}

/// Weights by state.
pub(crate) trait Distribution<S, W = f64> {
    /// Adds to a state's weight, and gives the state's index.
    fn add(&mut self, state: S, weight: W) -> usize;
}

/// Takes in the transitions out of one state.
pub(crate) struct Successors<'a, W, D> {
    /// The index of that state, and its weight.
    pub(crate) from: (usize, W),
    into: &'a mut D,
}

impl<W: Weight, D> Successors<'_, W, D> {
    #[inline]
    pub(crate) fn add<S>(&mut self, state: S, chance: f64) -> usize
    where
        D: Distribution<S, W>,
    {
        self.into.add(state, self.from.1.times(chance))
    }
}

/// Moves each state's weight along its transitions. If those are only the ones that agree with an
/// observation, the weight that arrives is the observation's chance.
#[inline]
pub(crate) fn forward<S, W: Weight, D>(
    from: impl IntoIterator<Item = (S, W)>,
    into: &mut D,
    mut transitions: impl FnMut(S, &mut Successors<'_, W, D>) -> Result<()>,
) -> Result<()> {
    for (index, (state, weight)) in from.into_iter().enumerate() {
        transitions(state, &mut Successors { from: (index, weight), into })?;
    }
    Ok(())
}
