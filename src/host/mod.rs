//! Connects an app to a terminal: bytes in, bytes out, and the requests that need a system.

mod abilities;
mod console;
mod decode;
mod listing;
pub mod local;
mod pacer;
mod palette;
mod screen;
pub mod ssh;

pub use abilities::detect;
pub use listing::{placings, score_lists};
#[cfg(feature = "bench")]
pub use screen::Screen;
