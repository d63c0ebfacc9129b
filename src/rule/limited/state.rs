//! The state of a rule within limits.

use crate::rule::builtin::BuiltinState;
use crate::rule::limits::Lengths;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LimitedState {
    pub(super) rule: BuiltinState,
    pub(super) lengths: Lengths,
}
