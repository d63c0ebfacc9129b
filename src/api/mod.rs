//! The one way in: a request and a result for each job, shared by the program, Python and JS.
//!
//! The program fills a request in from its arguments. The bindings send it as JSON to [`ask`].

mod catalog;
mod dealing;
mod design;
mod evidence;
mod job;
mod luck;
mod odds;
mod reading;
mod report;
mod seeds;

use serde::de::DeserializeOwned;

pub use catalog::{List, Show};
pub use dealing::{
    Deal, dealing_cost, rest_of_bag, track, tracked_bag, tracked_spec, trackers_agree,
};
pub use design::{Design, Export};
pub use evidence::{Audit, Identify, with_identifier};
pub use job::{Answer, Context, Event, File, Forms, GivenRandomizer, Request, decode};
pub use luck::Luck;
pub use odds::{Claims, Next, Odds, Stats};
pub use reading::{GivenSet, Read, Reading};
pub use report::Report;
pub use seeds::{Recover, Search};

use crate::error::Error;

/// Turns any job's result into a binding's own data.
pub trait Convert {
    /// That data.
    type Output;

    /// Converts one result.
    fn convert(self, answer: &impl Answer) -> Self::Output;
}

/// Why a request in JSON got no answer.
#[derive(Debug)]
pub enum Failure {
    /// It has an unknown field, or a value of the wrong type.
    Malformed(String),
    /// The job refused it.
    Refused(Error),
}

/// Reads a request from JSON.
pub fn parse<R: DeserializeOwned>(json: &str) -> Result<R, Failure> {
    let malformed = |error: &dyn ToString| Failure::Malformed(error.to_string());
    // Through a value, so that an error names no line of a text that its reader never wrote.
    let value: serde_json::Value = serde_json::from_str(json).map_err(|error| malformed(&error))?;
    serde_path_to_error::deserialize(value).map_err(|error| malformed(&error))
}

macro_rules! jobs {
    ($($name:literal => $request:ty,)+) => {
        /// The jobs that [`ask`] takes, by their commands' names.
        pub const JOBS: &[&str] = &[$($name),+];

        /// Does the job of this name, whose request is JSON.
        pub fn ask<C: Convert>(
            job: &str,
            request: &str,
            context: &Context,
            converter: C,
        ) -> Result<C::Output, Failure> {
            let converted = match job {
                $($name => parse::<$request>(request)?.run(context).map(|answer| converter.convert(&answer)),)+
                _ => return Err(Failure::Malformed(format!("there is no job {job}"))),
            };
            converted.map_err(Failure::Refused)
        }
    };
}

jobs! {
    "list" => List,
    "show" => Show,
    "stats" => Stats,
    "odds" => Odds,
    "next" => Next,
    "claims" => Claims,
    "read" => Read,
    "identify" => Identify,
    "audit" => Audit,
    "luck" => Luck,
    "recover" => Recover,
    "search" => Search,
    "report" => Report,
    "design" => Design,
    "export" => Export,
}
