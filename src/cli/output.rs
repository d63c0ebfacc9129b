//! Writing results to files, so that no file is lost.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use same_file::Handle;

use super::console::Console;
use crate::error::{Error, Result};
use crate::text::printable;

/// Writes a file, and gives its name.
pub(super) fn write(path: &Path, text: &str) -> Result<String> {
    replace_file(path, text.as_bytes()).map_err(|error| cannot_write(path, &error))?;
    Ok(path.display().to_string())
}

/// Writes a file whole or not at all: after a failure, what was there is still there.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device, a pipe or a link to nothing has no contents to lose, and must stay what it is.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let target = match old {
        // Renaming would replace a link with a file, and ignore that a file is read-only.
        Some(_) => {
            fs::File::options().write(true).open(path).and_then(|_| fs::canonicalize(path))?
        }
        None => std::path::absolute(path)?,
    };
    // Made as any file is, since a temporary one would be readable by its owner alone.
    let folder = target.parent().unwrap_or(&target);
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_all()?;
    new.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Refuses an output that is one of the inputs, under any name. `-` is standard input.
pub(super) fn check_not_input(output: &Path, inputs: &[&Path]) -> Result<()> {
    // Opening a pipe would wait for its writer.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = handle(output) else { return Ok(()) };
    let read =
        |&path: &&Path| if path == Path::new("-") { Handle::stdin().ok() } else { handle(path) };
    if inputs.iter().filter_map(read).any(|input| input == written) {
        let path = printable(&output.display().to_string());
        return Err(Error::new(format!(
            "{path} is an input, and would be lost; write to another file"
        )));
    }
    Ok(())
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
