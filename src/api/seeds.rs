//! `recover` and `search`.

use serde::Deserialize;

use super::job::{Context, Event, GivenRandomizer, Request, With, text_answers};
use super::reading::Reading;
use crate::error::{Error, Result};
use crate::seed::{self, RecoverOptions, Recovery, SearchOptions, Shard};
use crate::wording::SHARD;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recover {
    pub game: GivenRandomizer,
    pub recording: Reading,
    pub length: Option<u32>,
    pub missed: Option<usize>,
    pub limit: Option<usize>,
    pub range: Option<String>,
    pub shard: Option<String>,
    pub resume: Option<String>,
}

impl Request for Recover {
    type Answer = Recovery;

    fn run(self, context: &Context) -> Result<Recovery> {
        let listener = context.listener.clone();
        let options = (RecoverOptions::new().progress(&context.progress))
            .on_found(move |seed| listener(Event::Recovered(seed)))
            .with(self.length, RecoverOptions::length)
            .with(self.missed, RecoverOptions::missed)
            .with(self.limit, RecoverOptions::limit)
            .with(self.range.as_deref(), RecoverOptions::range)
            .with(self.resume.as_deref(), RecoverOptions::resume)
            .with(shard(self.shard)?, RecoverOptions::shard);
        let game = [self.game.resolve(context)?];
        game[0].recover(&self.recording.read(&game, context)?, &options)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    pub game: GivenRandomizer,
    pub n: Option<usize>,
    pub opens: Vec<String>,
    pub contains: Vec<String>,
    pub avoid: Vec<String>,
    pub max_drought: Vec<String>,
    pub count: Vec<String>,
    pub distinct: bool,
    /// Lists of seeds, each as its name and its text.
    pub exclude: Vec<(String, String)>,
    pub random_order: Option<String>,
    pub all: bool,
    pub limit: Option<usize>,
    pub range: Option<String>,
    pub shard: Option<String>,
    pub resume: Option<String>,
}

impl Search {
    pub const DEFAULT_N: usize = 100;
}

impl Request for Search {
    type Answer = seed::Search;

    fn run(self, context: &Context) -> Result<seed::Search> {
        let options = SearchOptions::new(self.n.unwrap_or(Self::DEFAULT_N))
            .progress(&context.progress)
            .with(texts(&self.opens), SearchOptions::opens)
            .with(texts(&self.contains), SearchOptions::contains)
            .with(texts(&self.avoid), SearchOptions::avoid)
            .with(texts(&self.max_drought), SearchOptions::max_drought)
            .with(texts(&self.count), SearchOptions::count)
            .distinct(self.distinct)
            .with(&self.exclude, |options, (name, list)| options.exclude(name, list))
            .with(self.random_order.as_deref(), SearchOptions::random_order)
            .all(self.all)
            .with(self.limit, SearchOptions::limit)
            .with(self.range.as_deref(), SearchOptions::range)
            .with(self.resume.as_deref(), SearchOptions::resume)
            .with(shard(self.shard)?, SearchOptions::shard);
        let game = self.game.resolve(context)?;
        game.search_with(&options, |so_far| (context.listener)(Event::Found(so_far)))
    }
}

text_answers!(Recovery, seed::Search);

fn texts(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(String::as_str)
}

fn shard(text: Option<String>) -> Result<Option<Shard>> {
    text.as_deref().map(str::parse).transpose().map_err(|error: Error| error.about(SHARD))
}
