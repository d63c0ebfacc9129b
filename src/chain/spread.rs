//! Where in its chain a game may stand.

use super::mass::Mass;
use crate::erased::{Row, StateId};

/// Chance spread over a rule's states.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    pub(crate) states: Vec<StateId>,
    pub(crate) mass: Mass,
}

impl Spread {
    pub(crate) fn of_row(row: &Row) -> Self {
        Self { states: row.moves.iter().map(|step| step.to).collect(), mass: Mass::of_row(row) }
    }
}
