//! Connects an app to a terminal: bytes in, bytes out, and the requests that need a system.

mod console;
mod listing;
pub mod local;
pub mod ssh;

pub use listing::{Placing, placings, score_lists};
