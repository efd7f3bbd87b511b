//! Reads TOML, with errors that give the file, the line and the cause. Tables, settings and the
//! campaign all use it.

mod error;
mod points;
mod read;
mod section;
mod spelling;
mod syntax;
mod text;
mod typing;

#[cfg(test)]
mod tests;

pub use error::{Fault, FileError, Lines};
pub use read::{MAX_FILE_BYTES, decode, read_document};
pub use section::{Section, Within};
pub use spelling::{meant, unknown};
pub use text::{bar, grouped, printable};
pub use typing::{lookalike, number_slip};
