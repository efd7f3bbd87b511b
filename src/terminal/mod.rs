//! Speaks a terminal's language: bytes to events, and buffers to bytes at a pace that it can take.
//! It does no I/O.

mod abilities;
mod decode;
mod effects_budget;
mod encode;
mod keyboard;
mod pacer;
mod palette;
mod round_trip;
mod sequence;
mod split;
mod true_color;
mod window;

#[cfg(test)]
mod tests;

pub use abilities::detect;
pub use decode::{Decoded, Decoder};
pub use effects_budget::{EffectsBudget, Sent};
pub use encode::Encoder;
pub use keyboard::{Code, RawKey};
pub use pacer::{Pacer, QUERY};
pub use true_color::QUERY as TRUE_COLOR_QUERY;
pub use window::Window;
