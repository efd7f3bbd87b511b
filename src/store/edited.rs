//! The file that the workbench has open.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::{Replacement, read_capped, unreadable};
use super::tables::table_file;
use crate::document::{FileError, MAX_FILE_BYTES, printable};
use crate::editor::{Opening, Owner, Reply};
use crate::table::Library;
use crate::workshop::STARTER;

/// The most copies of one kind that may lie beside a file.
const MOST_COPIES: u32 = 1_000;

/// The file that a command line means, and what is in it. A built-in table's name means a copy of
/// that table in `NAME.toml`, and any other file that is not there starts as the starter.
pub fn open_for_editing(library: &Library, wanted: &Path) -> Result<(PathBuf, Opening), FileError> {
    let built_in = library.get(&wanted.to_string_lossy()).filter(|_| !wanted.is_file());
    let path = match built_in {
        Some(_) => wanted.with_extension("toml"),
        None => table_file(library, wanted).unwrap_or_else(|| wanted.to_owned()),
    };
    let found = read_plain(&path).map_err(|error| unreadable(&path, &error))?;
    let (name, is_new) = (printable(&path.to_string_lossy()), found.is_none());
    let bytes = found.unwrap_or_else(|| built_in.map_or(STARTER, |table| &table.source).into());
    Ok((path, Opening { name, bytes, is_new }))
}

/// Nothing, if the file is not there. A pipe would be waited on for ever.
fn read_plain(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match path.metadata() {
        Ok(file) if file.is_file() => read_capped(path).map(Some),
        Ok(_) => Err(io::Error::other("it is not a plain file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    // Half a file would pass for a whole one.
    written.inspect_err(|_| _ = std::fs::remove_file(path))
}

type Contents = Result<Option<Vec<u8>>, String>;

#[derive(Debug)]
pub struct EditedFile {
    path: PathBuf,
    /// What the last look found, and what the workbench was last told.
    seen: Contents,
    told: Contents,
}

impl EditedFile {
    pub fn new(path: PathBuf, opening: &Opening) -> Self {
        let contents = Ok((!opening.is_new).then(|| opening.bytes.clone()));
        Self { path, seen: contents.clone(), told: contents }
    }

    /// Tells of a change once two looks agree on it, since editors save in several steps. It goes by
    /// the contents: a file's time may be too coarse to tell two saves apart.
    pub fn look(&mut self) -> Option<Reply> {
        let found = read_plain(&self.path).map_err(|error| error.to_string());
        let is_steady = std::mem::replace(&mut self.seen, found) == self.seen;
        (is_steady && self.seen != self.told).then(|| {
            self.told = self.seen.clone();
            self.seen.clone().map_or_else(Reply::Unreadable, Reply::Found)
        })
    }

    /// Writes the file, unless it holds something that the workbench has not seen.
    pub fn save(&mut self, bytes: Vec<u8>, expected: &[u8]) -> Vec<Reply> {
        match self.replace(&bytes, expected) {
            Ok(None) => {
                self.told = Ok(Some(bytes.clone()));
                self.seen = self.told.clone();
                vec![Reply::Saved(bytes)]
            }
            Ok(other) => {
                self.told = Ok(other.clone());
                vec![Reply::NotSaved("the file has changed on disk".into()), Reply::Found(other)]
            }
            Err(error) => vec![Reply::NotSaved(error.to_string())],
        }
    }

    /// Gives what the file holds, if that is why it has been left alone.
    fn replace(&self, bytes: &[u8], expected: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let replacement = Replacement::begin(&std::path::absolute(&self.path)?)?;
        match read_plain(&self.path)? {
            Some(found) if found == bytes => {}
            // Only its start has been read, so no copy of it could be whole.
            Some(found) if found.len() > MAX_FILE_BYTES => {
                return Err(io::Error::other("the file on disk is too large to be a table"));
            }
            Some(found) if found != expected => return Ok(Some(found)),
            // A replacement for nothing would be for its owner's eyes only.
            None if !self.path.is_symlink() => write_new(&self.path, bytes)?,
            _ => replacement.finish(bytes)?,
        }
        Ok(None)
    }

    /// Whether the file is just these bytes.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        read_plain(&self.path).is_ok_and(|found| found.as_deref() == Some(bytes))
    }

    /// Writes a new file beside it, or failing that in the folder for temporary files, and gives its
    /// name. That does not end in `.toml`, so no list of tables takes it for one.
    pub fn keep_copy(&self, owner: Owner, bytes: &[u8]) -> Result<String, String> {
        let suffix = if owner == Owner::Disk { "theirs" } else { "unsaved" };
        let beside = |path: &Path| {
            let names = (1..=MOST_COPIES).map(|number| match number {
                1 => path.with_added_extension(suffix),
                _ => path.with_added_extension(format!("{suffix}-{number}")),
            });
            let mut tries = names.map(|name| write_new(&name, bytes).map(|()| name));
            let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
            let outcome = tries.find(|outcome| !outcome.as_ref().is_err_and(is_taken));
            outcome.unwrap_or_else(|| Err(io::Error::other("there are too many copies already")))
        };
        let elsewhere =
            std::env::temp_dir().join(self.path.file_name().unwrap_or("table".as_ref()));
        let copy = beside(&self.path).or_else(|error| beside(&elsewhere).map_err(|_| error));
        copy.map(|name| printable(&name.to_string_lossy())).map_err(|error| error.to_string())
    }
}
