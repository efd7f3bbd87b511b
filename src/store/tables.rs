//! Table files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::file::{read_capped, unreadable};
use crate::document::{FileError, meant};
use crate::profile::Refiling;
use crate::table::{Library, Table};

/// How often a watched file is looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(150);

fn read_table(path: &Path) -> Result<Table, FileError> {
    let name = path.display().to_string();
    match read_capped(path) {
        Ok(bytes) => Table::parse(&name, &bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(FileError::whole(&name, "no such file"))
        }
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// The table that a command line means: a built-in name, or else a file's path.
pub fn find_table(library: &Library, wanted: &Path) -> Result<Arc<Table>, FileError> {
    let name = wanted.to_string_lossy();
    if let Some(table) = library.get(&name) {
        return Ok(Arc::clone(table));
    }
    if wanted.extension().is_none() && wanted.components().count() <= 1 && !wanted.exists() {
        let cause = match meant(&name, library.entries().map(|entry| entry.0)) {
            Some(guess) => format!("no such table or file; did you mean `{guess}`?"),
            None => "no such table or file; `carom tables` lists the built-in ones".into(),
        };
        return Err(FileError::whole(&name, cause));
    }
    read_table(wanted).map(Arc::new)
}

/// Reads a table file again after each save, for as long as `tell` returns true.
pub fn watch_table(
    path: PathBuf,
    tell: impl Fn(Result<Arc<Table>, FileError>) -> bool + Send + 'static,
) {
    let stamp = |path: &Path| path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
    let (mut loaded, mut seen) = (stamp(&path), stamp(&path));
    thread::spawn(move || {
        loop {
            thread::sleep(WATCH_INTERVAL);
            // Editors save in several steps, so a change counts once it has stopped.
            let is_steady = std::mem::replace(&mut seen, stamp(&path)) == seen;
            if is_steady
                && std::mem::replace(&mut loaded, seen) != seen
                && !tell(read_table(&path).map(Arc::new))
            {
                return;
            }
        }
    });
}

/// The library with every `NAME.toml` in an operator's folder added, as `NAME`. The extension may
/// be in any letter case.
pub fn add_tables(library: &Library, folder: Option<&Path>) -> Result<Library, FileError> {
    let mut library = library.clone();
    let Some(folder) = folder else { return Ok(library) };
    let paths = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths = paths.map_err(|error| unreadable(folder, &error))?;
    paths.sort();
    let is_table = |path: &&PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    for path in paths.iter().filter(is_table) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        // Editors leave hidden copies about.
        if !name.starts_with('.') {
            library
                .add(&name, read_table(path)?)
                .map_err(|cause| FileError::whole(&path.display().to_string(), cause))?;
        }
    }
    Ok(library)
}

/// Where the first release filed this table's scores, and where they belong.
pub fn refiling(table: &Table) -> Refiling {
    Refiling { from: table.digest, to: table.version }
}
