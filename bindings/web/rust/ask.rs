//! Any job of the library's `api`, with JSON in and out.

use std::cell::RefCell;
use std::sync::Arc;

use nextpiece::api::{self, Context, Event, File};
use wasm_bindgen::prelude::*;

use crate::error::Result;

#[wasm_bindgen]
extern "C" {
    /// Hears each seed that is found, and says whether to go on.
    pub type Listener;
    #[wasm_bindgen(method)]
    fn found(this: &Listener, seed: &str) -> bool;
}

thread_local! {
    /// A job's own listener must be fit for other threads, which no JavaScript value is.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// A recording's files.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<File>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push(File { name, bytes });
    }
}

impl From<Files> for Context {
    fn from(files: Files) -> Self {
        Self::new(files.0)
    }
}

struct ToJson {
    with_forms: bool,
}

impl api::Convert for ToJson {
    type Output = String;

    fn convert(self, answer: &impl api::Answer) -> String {
        let forms = self.with_forms.then(|| answer.forms().texts);
        serde_json::to_string(&(answer, forms)).expect("a result is plain data")
    }
}

/// The result, and its other forms if they are wanted, as a JSON pair.
#[wasm_bindgen]
pub fn ask(
    job: &str,
    request: &str,
    files: Files,
    listener: Option<Listener>,
    with_forms: bool,
) -> Result<String> {
    let mut context = Context::from(files);
    let progress = context.progress.clone();
    context.listener = Arc::new(move |event| {
        let seed = match event {
            Event::Recovered(seed) => Some(seed),
            Event::Found(so_far) => so_far.seeds.last().map(String::as_str),
            Event::Note(_) => None,
        };
        // Taken out meanwhile, as the listener may ask a question of its own.
        let listener = LISTENER.take();
        if listener.as_ref().zip(seed).is_some_and(|(listener, seed)| !listener.found(seed)) {
            progress.cancel();
        }
        LISTENER.set(listener);
    });
    LISTENER.set(listener);
    let answer = api::ask(job, request, &context, ToJson { with_forms });
    LISTENER.take();
    Ok(answer?)
}

#[wasm_bindgen]
pub fn jobs() -> Vec<String> {
    api::JOBS.iter().map(|&job| job.to_owned()).collect()
}
