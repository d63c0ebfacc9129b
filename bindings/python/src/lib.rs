//! `nextpiece._native`: the crate's calls, with plain data in and out. The Python package around
//! it gives them their keywords, types and documentation.

mod answer;
mod ask;
mod deal;
mod dice;
mod error;
mod job;
mod randomizer;
mod rule;
mod tracker;
mod wording;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        ask::ask,
        deal::{Dealer, deal_batch},
        dice::Dice,
        randomizer::Randomizer,
        tracker::Tracker,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_FILE_BYTES: usize = nextpiece::Recording::MAX_BYTES;

    #[pymodule_export]
    const DEFAULT_ALPHA: f64 = nextpiece::Identifier::DEFAULT_ALPHA;

    #[pymodule_export]
    const JOBS: &[&str] = nextpiece::api::JOBS;

    #[pyfunction]
    fn decode(name: &str, bytes: &[u8]) -> PyResult<String> {
        nextpiece::api::decode(name, bytes).map_err(crate::error::refusal)
    }

    /// Writes a file whole or not at all.
    #[pyfunction]
    fn replace_file(path: PathBuf, text: &str) -> PyResult<()> {
        Ok(nextpiece::cli::replace_file(&path, text.as_bytes())?)
    }

    /// Runs the program, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| nextpiece::cli::run(arguments));
        // Rust does this when its own `main` returns.
        _ = std::io::stdout().flush();
        status
    }
}
