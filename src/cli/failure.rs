//! How a command says that it has failed.

use std::io::{self, Write};

use crate::document::FileError;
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
