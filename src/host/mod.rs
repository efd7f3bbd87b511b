//! Connects an app to a terminal: bytes in, bytes out, and the requests that need a system.

mod calendar;
mod cast;
mod console;
mod entropy;
mod listing;
pub mod local;
pub mod ssh;
mod threads;

pub use calendar::epoch;
pub use cast::write_cast;
pub use entropy::random;
pub use listing::{NOT_TEXT, Placing, answer, placings, score_lists};
pub use threads::Threads;
