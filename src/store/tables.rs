//! Table files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use crate::table::{Library, MAX_FILE_BYTES, Table, TableError, nearest};

/// Reads no more of a file than it takes to know that it is too large.
pub fn read_table(path: &Path) -> Result<Table, TableError> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(_) => Table::parse(&name, &bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(TableError::whole(&name, "no such file"))
        }
        Err(error) => Err(TableError::whole(&name, format_args!("cannot be read: {error}"))),
    }
}

/// The table that a command line means: a built-in name, or else a file's path.
pub fn find_table(library: &Library, wanted: &Path) -> Result<Arc<Table>, TableError> {
    let name = wanted.to_string_lossy();
    if let Some(table) = library.get(&name) {
        return Ok(Arc::clone(table));
    }
    if wanted.extension().is_none() && wanted.components().count() <= 1 && !wanted.exists() {
        let guess = nearest(&name, library.entries().map(|entry| entry.0)).unwrap_or_default();
        let cause =
            format!("no such table or file; did you mean `{guess}`? `carom tables` lists them");
        return Err(TableError::whole(&name, cause));
    }
    read_table(wanted).map(Arc::new)
}
