//! Recordings, and the questions that are asked of them.

use std::cell::RefCell;

use nextpiece::html::{self, Evidence};
use nextpiece::{Audit, AuditOptions, Identifier, Lines, Randomizer, ReadOptions, RecoverOptions};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::analysis::json;
use crate::options::parse;

thread_local! {
    /// It remembers the catalog's chains, which makes every call but the first quick.
    static IDENTIFIER: RefCell<Identifier> = RefCell::new(Identifier::new());
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Reading {
    start: bool,
    hold: bool,
    exact: bool,
    lines: Option<String>,
    order: Option<String>,
    column: Option<String>,
    #[serde(rename = "match")]
    pattern: Option<String>,
}

#[wasm_bindgen]
pub struct Recording(nextpiece::Recording);

#[wasm_bindgen]
impl Recording {
    /// Reads one file, in the pieces of `randomizer` if one is given.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: &[u8],
        options: &str,
        randomizer: Option<String>,
    ) -> Result<Recording> {
        let Reading { start, hold, exact, lines, order, column, pattern } = parse(options)?;
        let set = randomizer.as_deref().map(Randomizer::new).transpose()?.map(|rule| rule.pieces());
        let lines = lines.as_deref().map(str::parse::<Lines>).transpose()?;
        let mut options = set.into_iter().fold(ReadOptions::new(), ReadOptions::piece_set);
        options = lines.into_iter().fold(options, ReadOptions::lines);
        options = order.as_deref().into_iter().fold(options, ReadOptions::order);
        options = column.as_deref().into_iter().fold(options, ReadOptions::column);
        options = pattern.as_deref().into_iter().fold(options, ReadOptions::matching);
        let read = nextpiece::Recording::read(name, bytes, &options)?;
        let (start, exact) = (start || read.is_from_start(), exact || read.is_exact());
        Ok(Self(read.with_start(start).with_hold(hold).with_exact(exact)))
    }

    pub fn append(&mut self, other: Recording) -> Result<()> {
        Ok(self.0.append(other.0)?)
    }

    pub fn read(&self) -> Result<String> {
        json(&self.0)
    }

    pub fn is_from_start(&self) -> bool {
        self.0.is_from_start()
    }

    pub fn is_exact(&self) -> bool {
        self.0.is_exact()
    }

    pub fn identify(&self, among: Option<Vec<String>>, alpha: Option<f64>) -> Result<String> {
        if among.is_none() && alpha.is_none() {
            return json(&IDENTIFIER.with_borrow_mut(|identifier| identifier.identify(&self.0))?);
        }
        let mut identifier = alpha.into_iter().fold(Identifier::new(), Identifier::alpha);
        if let Some(names) = among {
            let rules = names.iter().map(|name| Ok(Randomizer::new(name)?));
            identifier = identifier.among(rules.collect::<Result<Vec<_>>>()?);
        }
        json(&identifier.identify(&self.0)?)
    }

    pub fn audit(&self, expect: Option<String>, alpha: Option<f64>) -> Result<String> {
        json(&self.audited(expect, alpha)?)
    }

    fn audited(&self, expect: Option<String>, alpha: Option<f64>) -> Result<Audit> {
        let expect = expect.as_deref().map(Randomizer::new).transpose()?;
        let options = expect.into_iter().fold(AuditOptions::new(), AuditOptions::expect);
        Ok(self.0.audit(&alpha.into_iter().fold(options, AuditOptions::alpha))?)
    }

    pub fn recover(
        &self,
        game: &str,
        limit: Option<usize>,
        range: Option<String>,
    ) -> Result<String> {
        let options = limit.into_iter().fold(RecoverOptions::new(), RecoverOptions::limit);
        let options = range.as_deref().into_iter().fold(options, RecoverOptions::range);
        json(&Randomizer::new(game)?.recover(&self.0, &options)?)
    }

    /// Its audit, as HTML for the page.
    pub fn audit_view(&self, expect: Option<String>) -> Result<String> {
        Ok(html::audit(&self.audited(expect, None)?))
    }

    /// What dealt it, and its pieces, as HTML for the page.
    pub fn view(&self) -> Result<String> {
        let evidence = |identifier: &mut Identifier| Evidence::new(self.0.clone(), identifier);
        Ok(IDENTIFIER.with_borrow_mut(evidence)?.to_html())
    }
}
