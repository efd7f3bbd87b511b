//! How a command says that it has failed.

use std::io::{self, Write};
use std::path::Path;

use crate::document::{FileError, printable};
use crate::store::DatabaseError;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.report())]
    File(#[from] FileError),
    #[error("error: {0}")]
    Io(#[from] io::Error),
    #[error("error: {0}")]
    Database(#[from] DatabaseError),
    #[error("error: {0}")]
    Refused(String),
}

/// Writes a line to standard error, which may be closed.
pub fn complain(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// A failure that names the file which it concerns.
pub(super) fn about(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Refused(printable(&format!("{}: {error}", path.display())))
}
