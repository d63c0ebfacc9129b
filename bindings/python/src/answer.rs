//! Any result as plain Python data, which the package then gives its type.

use ciborium::Value;
use nextpiece::api;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::Serialize;

/// A result's fields, and the forms in which the program prints it.
#[derive(IntoPyObject)]
pub struct Answer(Data, Data);

pub struct ToPython;

impl api::Convert for ToPython {
    type Output = Answer;

    fn convert(self, answer: &impl api::Answer) -> Answer {
        Answer(Data::new(answer), Data::new(&answer.forms().with_json(answer)))
    }
}

/// CBOR's values are not "human readable" to serde, so a fraction of any length is kept.
pub struct Data(Value);

impl Data {
    pub fn new(fields: &impl Serialize) -> Self {
        Self(Value::serialized(fields).expect("a result is plain data"))
    }
}

impl<'py> IntoPyObject<'py> for Data {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Value::Null => py.None().into_bound_py_any(py),
            Value::Bool(flag) => flag.into_bound_py_any(py),
            Value::Integer(number) => i128::from(number).into_bound_py_any(py),
            Value::Float(number) => number.into_bound_py_any(py),
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Array(items) => Ok(PyList::new(py, items.into_iter().map(Data))?.into_any()),
            Value::Map(entries) => {
                let dict = PyDict::new(py);
                for (key, value) in entries {
                    dict.set_item(Data(key), Data(value))?;
                }
                Ok(dict.into_any())
            }
            other => unreachable!("no result holds {other:?}"),
        }
    }
}
