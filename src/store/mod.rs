//! What is kept on disk.

mod tables;

pub use tables::{find_table, read_table};
