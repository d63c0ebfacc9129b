//! Any result as plain Python data, which the package then gives its type.

use std::fmt::Display;

use ciborium::Value;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::Serialize;

/// A result's fields, and the forms in which the program prints it.
#[derive(IntoPyObject)]
pub struct Answer(Data, std::collections::HashMap<&'static str, String>);

impl Answer {
    pub fn new(result: &(impl Serialize + Display)) -> Self {
        Self::with_text(result, result)
    }

    pub fn with_text(result: &impl Serialize, text: &impl Display) -> Self {
        Self::without_text(result).with_form("text", text.to_string())
    }

    pub fn without_text(result: &impl Serialize) -> Self {
        let json = serde_json::to_string(result).expect("a result can be written as JSON");
        Self(Data::new(result), [("json", json)].into())
    }

    pub fn with_form(mut self, name: &'static str, text: String) -> Self {
        self.1.insert(name, text);
        self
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
