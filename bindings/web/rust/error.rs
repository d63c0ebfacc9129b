//! Failures as JavaScript's exceptions.

use nextpiece::api::Failure;
use wasm_bindgen::prelude::*;

use crate::wording::camel_case;

pub type Result<T> = std::result::Result<T, Error>;

#[wasm_bindgen]
extern "C" {
    pub type Error;
    #[wasm_bindgen(constructor)]
    pub fn new(message: &str) -> Error;
    #[wasm_bindgen(method, setter)]
    fn set_option(this: &Error, name: &str);

    #[wasm_bindgen(extends = Error)]
    type TypeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;
}

impl From<nextpiece::Error> for Error {
    fn from(refused: nextpiece::Error) -> Self {
        let error = Self::new(&refused.to_string());
        refused.option().inspect(|name| error.set_option(&camel_case(name)));
        error
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Malformed(why) => {
                TypeError::new(&format!("options: {}", camel_case(&why))).into()
            }
            Failure::Refused(error) => error.into(),
        }
    }
}
