//! Failures as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;

use crate::wording::worded;

pyo3::import_exception!(nextpiece, Error);

pub fn error(message: impl ToString) -> PyErr {
    Error::new_err(message.to_string())
}

/// The library's error, with the option at fault.
pub fn refusal(refused: nextpiece::Error) -> PyErr {
    let exception = error(&refused);
    let option = refused.option().map(|name| if name == "set" { "piece_set" } else { name });
    Python::attach(|py| exception.value(py).setattr("option", option)).err().unwrap_or(exception)
}

/// Leaves Rust code that has no way to fail, as `Rule::deal` has none. [`catching`] ends the flight.
pub fn throw(exception: PyErr) -> ! {
    // Unlike `panic!`, this prints nothing.
    resume_unwind(Box::new(exception))
}

/// Runs code that may call a Python rule, whose exceptions come back as themselves.
pub fn catching<T>(code: impl FnOnce() -> T) -> PyResult<T> {
    worded(|| catch_unwind(AssertUnwindSafe(code)))
        .map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}
