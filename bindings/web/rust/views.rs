//! Results as HTML, for the page.

use std::cell::RefCell;
use std::collections::HashMap;

use nextpiece::api::{self, Context, Request};
use nextpiece::html::{self, Evidence};
use nextpiece::wording::{self, Mention};
use nextpiece::{Identifier, Randomizer, ReportOptions};
use wasm_bindgen::prelude::*;

use crate::ask::Files;
use crate::dealer::Game;
use crate::error::Result;

thread_local! {
    static LABELS: RefCell<HashMap<String, String>> = RefCell::default();
}

/// From here on, messages name options by these labels, which are a JSON object.
#[wasm_bindgen]
pub fn use_labels(labels: &str) -> Result<()> {
    LABELS.set(api::parse(labels)?);
    wording::set(as_labels);
    Ok(())
}

fn as_labels(mention: Mention<'_>) -> String {
    let label_of = |key: &str| LABELS.with_borrow(|labels| labels.get(key).cloned());
    match (mention, label_of(mention.name())) {
        (Mention::Command("list"), _) => "the field's arrow".to_owned(),
        (Mention::Command("audit"), _) => "The audit below".to_owned(),
        (Mention::Number(_, number), Some(label)) => format!("“{label}”: {number}"),
        (Mention::Text(name, text), Some(label)) => match label_of(&format!("{name}={text}")) {
            Some(choice) => format!("“{label} {choice}”"),
            None => format!("“{label}”: {text}"),
        },
        (_, Some(label)) => format!("“{label}”"),
        (_, None) => format!("the program's {}", wording::as_flags(mention)),
    }
}

#[wasm_bindgen]
pub fn odds_view(request: &str, files: Files) -> Result<String> {
    Ok(html::odds(&api::parse::<api::Odds>(request)?.run(&files.into())?))
}

#[wasm_bindgen]
pub fn audit_view(request: &str, files: Files) -> Result<String> {
    Ok(html::audit(&api::parse::<api::Audit>(request)?.run(&files.into())?))
}

/// What dealt the recording of an audit's request, and how it was read, as JSON.
#[wasm_bindgen]
pub fn recording_view(request: &str, files: Files) -> Result<String> {
    let api::Audit { recording, expect, .. } = api::parse(request)?;
    let context = Context::from(files);
    let expected = expect.map(|rule| rule.resolve(&context)).transpose()?;
    let read = recording.read(expected.as_slice(), &context)?;
    let identify = |identifier: &mut Identifier| Evidence::new(read.clone(), identifier);
    let html = api::with_identifier(Identifier::DEFAULT_ALPHA, &context, identify)?.to_html();
    let (start, exact) = (read.is_from_start(), read.is_exact());
    Ok(serde_json::json!({ "html": html, "read": read, "start": start, "exact": exact })
        .to_string())
}

#[wasm_bindgen]
pub fn dealt_view(game: &mut Game, count: usize) -> String {
    html::dealt(&mut game.0, count)
}

#[wasm_bindgen]
pub struct Report(nextpiece::Report);

#[wasm_bindgen]
impl Report {
    #[wasm_bindgen(constructor)]
    pub fn new(randomizer: &str) -> Result<Report> {
        Ok(Self(Randomizer::new(randomizer)?.report(&ReportOptions::new())?))
    }

    pub fn beside(&self, other: &Report) -> Report {
        Self(self.0.clone().beside(other.0.clone()))
    }

    pub fn about_piece(&self, name: &str) -> Result<Report> {
        Ok(Self(self.0.clone().about_piece(name)?))
    }

    pub fn view(&self) -> String {
        self.0.to_html_fragment()
    }

    pub fn page(&self) -> String {
        self.0.to_html()
    }

    pub fn run(&self, seed: u32) -> LiveRun {
        LiveRun(html::LiveRun::new(self.0.clone(), seed.into()))
    }
}

#[wasm_bindgen]
pub struct LiveRun(html::LiveRun);

#[wasm_bindgen]
impl LiveRun {
    pub fn advance(&mut self, count: usize) -> String {
        self.0.advance(count)
    }
}
