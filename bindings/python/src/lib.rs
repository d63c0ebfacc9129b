//! `nextpiece._native`: the crate's calls, with plain data in and out. The Python package around
//! it gives them their keywords, types and documentation.

mod answer;
mod deal;
mod dice;
mod error;
mod evidence;
mod job;
mod odds;
mod randomizer;
mod recording;
mod report;
mod rule;
mod seeds;
mod tracker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        deal::{Dealer, deal_batch},
        dice::Dice,
        evidence::{audit, identify},
        odds::{claims, next_odds, odds, stats},
        randomizer::{Randomizer, catalog},
        recording::read,
        report::report,
        seeds::{recover, search},
        tracker::Tracker,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_FILE_BYTES: usize = nextpiece::Recording::MAX_BYTES;

    #[pymodule_export]
    const DEFAULT_ALPHA: f64 = nextpiece::Identifier::DEFAULT_ALPHA;

    /// Runs the program, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| nextpiece::cli::run(arguments));
        // Rust does this when its own `main` returns.
        _ = std::io::stdout().flush();
        status
    }
}
