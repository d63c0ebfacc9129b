//! Writing results to files.

use std::path::Path;
use std::{fs, io};

use super::console::Console;
use crate::error::{Error, Result};
use crate::text::printable;

/// Writes a file, and gives its name.
pub(super) fn write(path: &Path, text: &str) -> Result<String> {
    fs::write(path, text).map_err(|error| cannot_write(path, &error))?;
    Ok(path.display().to_string())
}

pub(super) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))
}

pub(super) fn announce(files: &[String], console: &Console) -> io::Result<()> {
    files.iter().try_for_each(|file| console.text(format_args!("wrote {}", printable(file))))
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let path = printable(&path.display().to_string());
    Error::new(format!("cannot write {path}: {error}; check the path"))
}
