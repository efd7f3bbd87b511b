//! A table's file while the workbench has it open. It does no I/O.
//!
//! The text is the one source. Every edit rewrites a few spans of it, and the table is then read
//! again as any file is, so an edit that would not load is refused with the loader's own cause.
//! `editing.rs` is the place to start reading.

mod court;
mod draft;
mod editing;
mod encoding;
mod field;
mod handle;
mod history;
mod jobs;
mod meanings;
mod number;
mod open_file;
mod outline;
mod palette;
mod picking;
mod rewrite;
mod selection;
mod snap;

#[cfg(test)]
mod tests;

pub use editing::{Editor, Refusal};
pub use field::{Field, Row, rows};
pub use handle::handles;
pub use jobs::{Job, Mailbox, Owner, Reply};
pub use meanings::meaning;
pub use number::{round_step, snapped, spell};
pub use open_file::{Decision, DiskChange, Opening, Resolution};
pub use outline::Block;
pub use palette::PALETTE;
pub use picking::under;
pub use selection::Selection;
pub use snap::Snap;
