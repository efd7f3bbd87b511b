//! Connects an app to a terminal: bytes in, bytes out, and the requests that need a system.

mod abilities;
mod console;
mod decode;
pub mod local;
mod pacer;
mod palette;
mod screen;

pub use abilities::detect;
#[cfg(feature = "bench")]
pub use screen::Screen;
