//! Any rule behind one type, so that the analysis is compiled once and specs can choose at run time.

mod classes;
mod row;
mod space;
mod stream;

use std::sync::Arc;

pub(crate) use classes::Classes;
pub(crate) use row::{Move, Row, common_multiple, quotient};
pub(crate) use space::{Space, StateId};
pub(crate) use stream::{Looped, Stream};

use crate::dealer::Dealer;
use crate::error::Result;
use crate::piece::PieceSet;
use crate::rule::Rule;
use crate::tracker::{AnyTracker, Joins};

/// A [`Rule`] without its types.
pub(crate) trait AnyRule: Send + Sync {
    fn pieces(&self) -> PieceSet;

    /// The pieces that fair dice deal from this seed.
    fn stream(&self, seed: u64) -> Box<dyn Stream>;

    /// Its states, none of them met yet.
    fn space(&self) -> Box<dyn Space>;

    fn tracker(&self, joins: Joins) -> Result<AnyTracker>;
}

pub(crate) fn erase<R>(rule: R) -> Arc<dyn AnyRule>
where
    R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
{
    Arc::new(Erased(rule))
}

struct Erased<R>(R);

impl<R> AnyRule for Erased<R>
where
    R: Rule<State: Send + Sync> + Clone + Send + Sync + 'static,
{
    fn pieces(&self) -> PieceSet {
        self.0.pieces()
    }

    fn space(&self) -> Box<dyn Space> {
        Box::new(space::RuleSpace::new(self.0.clone()))
    }

    fn tracker(&self, joins: Joins) -> Result<AnyTracker> {
        AnyTracker::new(self.0.clone(), joins)
    }

    fn stream(&self, seed: u64) -> Box<dyn Stream> {
        Box::new(Dealer::new(self.0.clone(), seed))
    }
}
