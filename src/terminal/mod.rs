//! Speaks a terminal's language: bytes to events, and buffers to bytes at a pace that it can take.
//! It does no I/O.

mod abilities;
mod decode;
mod encode;
mod pacer;
mod palette;

pub use abilities::detect;
pub use decode::{Decoder, Input};
pub use encode::Encoder;
pub use pacer::Pacer;
