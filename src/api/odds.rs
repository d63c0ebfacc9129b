//! `stats`, `odds`, `next` and `claims`.

use serde::Deserialize;

use super::job::{Answer, Context, Forms, GivenRandomizer, Request, With};
use super::job::{no_randomizer, resolve_all, text_answers};
use crate::claims;
use crate::error::{Error, Result};
use crate::odds::{self, Comparison, NextOdds, OddsOptions, StatsOptions};
use crate::wording::{DROUGHT, QUEUE, QUEUES};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    pub randomizers: Vec<GivenRandomizer>,
    pub piece: Option<String>,
    pub real: bool,
    pub simulate: Option<u64>,
    pub seed: u64,
}

impl Request for Stats {
    type Answer = Comparison;

    fn run(self, context: &Context) -> Result<Comparison> {
        let randomizers = resolve_all(self.randomizers, context)?;
        randomizers.first().ok_or_else(no_randomizer)?;
        let options = StatsOptions::new().real(self.real).seed(self.seed);
        let options =
            options.progress(&context.progress).with(self.simulate, StatsOptions::simulate);
        let each = randomizers.iter().map(|randomizer| randomizer.stats(&options));
        let comparison = Comparison::new(each.collect::<Result<_>>()?);
        self.piece.as_deref().into_iter().try_fold(comparison, Comparison::about_piece)
    }
}

impl Answer for Comparison {
    fn forms(&self) -> Forms {
        let tables = |of: &Self| {
            Forms::text(of)
                .and("markdown", of.to_markdown())
                .and("mediawiki", of.to_mediawiki())
                .and("csv", of.to_csv())
        };
        let parts =
            self.randomizers.iter().map(|stats| tables(&self.of_one(stats)).with_json(stats));
        Forms { parts: parts.collect(), ..tables(self) }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Odds {
    pub randomizer: GivenRandomizer,
    pub pattern: Option<String>,
    pub drought: Option<(String, u64)>,
    pub queue: Option<String>,
    /// A file of queues, as its name and its text.
    pub queues: Option<(String, String)>,
    pub hold: bool,
    pub held: Option<String>,
    pub within: Option<u64>,
    pub wait: bool,
    pub start: bool,
    pub at: Option<u64>,
    pub after: Option<String>,
    pub real: bool,
    pub simulate: Option<u64>,
    pub seed: u64,
}

impl Request for Odds {
    type Answer = odds::Odds;

    fn run(self, context: &Context) -> Result<odds::Odds> {
        let Self { randomizer, start, at, after, real, simulate, seed, .. } = self;
        let place = Next { randomizer, start, at, after, real, simulate, seed };
        let options = (place.options(context).wait(self.wait).hold(self.hold))
            .with(self.within, OddsOptions::within)
            .with(self.held.as_deref(), OddsOptions::held);
        let randomizer = place.randomizer.resolve(context)?;
        match (self.pattern, self.drought, self.queue, self.queues) {
            (Some(pattern), None, None, None) => randomizer.odds(&pattern, &options),
            (_, Some((_, 0)), ..) => {
                Err(Error::new("give a length of 1 or more").in_option(DROUGHT))
            }
            (None, Some((piece, length)), None, None) => {
                randomizer.drought_odds(&piece, length, &options)
            }
            (None, None, Some(queue), None) => randomizer.queue_odds(&queue, &options),
            (None, None, None, Some((name, text))) => {
                randomizer.queue_file_odds(&name, &text, &options)
            }
            _ => Err(Error::new(format!(
                "give either a pattern, such as [SZ]{{3}}, or one of {DROUGHT}, {QUEUE} and {QUEUES}"
            ))),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Next {
    pub randomizer: GivenRandomizer,
    pub start: bool,
    pub at: Option<u64>,
    pub after: Option<String>,
    pub real: bool,
    pub simulate: Option<u64>,
    pub seed: u64,
}

impl Next {
    fn options(&self, context: &Context) -> OddsOptions {
        (OddsOptions::new().start(self.start).real(self.real).seed(self.seed))
            .progress(&context.progress)
            .with(self.at, OddsOptions::at)
            .with(self.after.as_deref(), OddsOptions::after)
            .with(self.simulate, OddsOptions::simulate)
    }
}

impl Request for Next {
    type Answer = NextOdds;

    fn run(self, context: &Context) -> Result<NextOdds> {
        let options = self.options(context);
        self.randomizer.resolve(context)?.next_odds(&options)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Claims {}

impl Request for Claims {
    type Answer = claims::Claims;

    fn run(self, context: &Context) -> Result<claims::Claims> {
        claims::claims_with(&context.progress)
    }
}

text_answers!(odds::Odds, NextOdds, claims::Claims);
