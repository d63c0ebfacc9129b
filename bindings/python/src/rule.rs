//! Two Python functions as a [`Rule`].

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use nextpiece::{Piece, PieceSet, Rule};
use pyo3::prelude::*;

use crate::dice::Dice;
use crate::error::{error, throw};
use crate::job::check_wanted;

#[derive(Clone)]
pub struct PythonRule {
    pub pieces: PieceSet,
    /// `start(dice) -> state`
    pub start: Arc<Py<PyAny>>,
    /// `deal(state, dice) -> (piece, state)`
    pub deal: Arc<Py<PyAny>>,
}

/// A hashable object. Cloning and hashing it need no GIL.
#[derive(Clone)]
pub struct State {
    object: Arc<Py<PyAny>>,
    hash: isize,
}

impl State {
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        let hash = object.hash().map_err(|cause| {
            let exception = error(format!(
                "the rule's state {object:?} cannot be hashed; use a tuple, a frozenset or a string"
            ));
            exception.set_cause(object.py(), Some(cause));
            exception
        })?;
        Ok(Self { object: Arc::new(object.unbind()), hash })
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&*other.object)
                || in_python(|py| self.object.bind(py).eq(&*other.object)))
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

fn in_python<T>(code: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    check_wanted().and_then(|()| Python::attach(code)).unwrap_or_else(|exception| throw(exception))
}

impl PythonRule {
    fn piece_and_state(&self, returned: &Bound<'_, PyAny>) -> PyResult<(Piece, State)> {
        let Ok((name, state)) = returned.extract::<(Bound<'_, PyAny>, Bound<'_, PyAny>)>() else {
            return Err(error(format!("the rule returned {returned:?}; return (piece, state)")));
        };
        let Some(piece) = name.extract().ok().and_then(|name| self.pieces.find(name)) else {
            return Err(error(format!(
                "the rule dealt {name:?}, which is not one of {}; return (piece, state), \
                 and name any other set with pieces=",
                self.pieces
            )));
        };
        Ok((piece, State::new(state)?))
    }
}

impl Rule for PythonRule {
    type State = State;

    fn pieces(&self) -> PieceSet {
        self.pieces
    }

    fn start(&self, dice: &mut impl nextpiece::Dice) -> State {
        in_python(|py| Dice::lend(py, dice, |dice| State::new(self.start.bind(py).call1((dice,))?)))
    }

    fn deal(&self, state: &mut State, dice: &mut impl nextpiece::Dice) -> Piece {
        in_python(|py| {
            let deal = self.deal.bind(py);
            let returned = Dice::lend(py, dice, |dice| deal.call1((&*state.object, dice)))?;
            let (piece, following) = self.piece_and_state(&returned)?;
            *state = following;
            Ok(piece)
        })
    }
}
