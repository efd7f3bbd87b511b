//! Events to samples. Everything is synthesized, and nothing here reads a clock or does I/O.
//!
//! A [`Soundtrack`] follows a game, and says in [`Cue`]s what should be heard. A [`Mixer`] turns
//! those into samples. They are apart so that the mixer can run on the sound device's thread.

mod effects;
mod instrument;
mod jukebox;
mod performer;
mod pinball;
mod progress;
mod recording;
mod soundtrack;
mod squash;
mod synth;

#[cfg(test)]
mod tests;

pub use jukebox::is_big_moment;
pub use recording::Recording;
pub use soundtrack::Soundtrack;
pub use synth::{Cue, Frame, Mixer, SAMPLE_RATE};
