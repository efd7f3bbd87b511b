//! Table files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use super::file::{read_capped, unreadable};
use super::home::Home;
use crate::document::{FileError, MAX_FILE_BYTES, meant, printable};
use crate::profile::Refiling;
use crate::table::{Library, Table, is_same_name};

/// How often a watched file is looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(150);

/// How much of the player's folder is listed. All of that is read at every start.
const MOST_OWN_TABLES: usize = 200;
const MOST_OWN_BYTES: u64 = 8 << 20;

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

/// The table that a command line means: a built-in name, a file's path, or the name of one of the
/// player's own.
pub fn find_table(library: &Library, wanted: &Path) -> Result<Arc<Table>, FileError> {
    let name = wanted.to_string_lossy();
    let Some(path) = table_file(library, wanted) else {
        return library.get(&name).cloned().ok_or_else(|| {
            let own: Vec<_> = own_files().unwrap_or_default().iter().map(|it| stem(it)).collect();
            let known = library.entries().map(|entry| entry.0).chain(own.iter().map(|it| &**it));
            let cause = match meant(&name, known) {
                Some(guess) => format!("no such table or file; did you mean `{guess}`?"),
                None => "no such table or file; `carom tables` lists them".into(),
            };
            FileError::whole(&name, cause)
        });
    };
    if path == wanted { read_table(&path) } else { read_listed(&path) }.map(Arc::new)
}

/// The file that a command line means, unless it means one of `library` or nothing at all.
pub fn table_file(library: &Library, wanted: &Path) -> Option<PathBuf> {
    let name = wanted.to_string_lossy();
    if library.get(&name).is_some() {
        return None;
    }
    let is_path =
        wanted.extension().is_some() || wanted.components().count() > 1 || wanted.exists();
    let is_file = wanted.exists() && !wanted.is_dir();
    let files = if is_file { Vec::new() } else { own_files().unwrap_or_default() };
    let own = files.into_iter().find(|path| is_same_name(&stem(path), &name));
    own.or_else(|| is_path.then(|| wanted.to_owned()))
}

/// A file from a folder may be a pipe, which would be waited on for ever.
pub(super) fn read_listed(path: &Path) -> Result<Table, FileError> {
    if path.exists() && !path.is_file() {
        return Err(FileError::whole(&path.display().to_string(), "is not a plain file"));
    }
    read_table(path)
}

pub(super) fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// Every `NAME.toml` in a folder, in order. The extension may be in any letter case.
pub(super) fn table_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // Editors leave hidden copies about.
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && !stem(path).starts_with('.')
    });
    paths.sort();
    Ok(paths)
}

fn own_files() -> Result<Vec<PathBuf>, FileError> {
    let Some(Home { tables, .. }) = Home::find() else { return Ok(Vec::new()) };
    match table_files(&tables) {
        Err(_) if !tables.exists() => Ok(Vec::new()),
        files => files.map_err(|error| unreadable(&tables, &error)),
    }
}

/// The library with the player's own tables added. What is wrong with one harms no other.
pub fn with_own_tables(library: &Library) -> Library {
    let mut library = library.clone();
    let mut files = own_files().unwrap_or_else(|error| {
        library.add_own("tables".into(), Err(error));
        Vec::new()
    });
    files.sort_by_cached_key(|path| stem(path).to_lowercase());
    let mut bytes = 0;
    for (place, path) in files.iter().enumerate() {
        let (name, whole) = (stem(path), printable(&path.display().to_string()));
        bytes += path.metadata().map_or(0, |file| file.len()).min(MAX_FILE_BYTES as u64);
        if place == MOST_OWN_TABLES || bytes > MOST_OWN_BYTES {
            let cause = format!(
                "is not listed, nor are the files after it: the limit is {MOST_OWN_TABLES} tables \
                 and {} MiB; they can still be played by name",
                MOST_OWN_BYTES >> 20
            );
            library.add_own(name, Err(FileError::whole(&whole, cause)));
            break;
        }
        let is_taken = library.get(&name).is_some()
            || library.broken().iter().any(|other| is_same_name(&other.0, &name));
        library.add_own(if is_taken { whole } else { name }, read_listed(path));
    }
    library
}

/// Changes when a file is saved. It is unset if the file cannot be looked at.
pub(super) type Stamp = Option<(Option<SystemTime>, u64)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

/// Reads a table file again after each save, for as long as `tell` returns true.
pub fn watch_table(
    path: PathBuf,
    tell: impl Fn(Result<Arc<Table>, FileError>) -> bool + Send + 'static,
) {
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

/// Where the first release filed this table's scores, and where they belong.
pub fn refiling(table: &Table) -> Refiling {
    Refiling { from: table.digest, to: table.version }
}
