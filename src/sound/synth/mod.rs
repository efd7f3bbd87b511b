//! The synthesizer. It knows nothing of games: tones go in, and samples come out.
//!
//! It works in short blocks. Envelopes, pitches and gains are reckoned once for each, and the
//! samples between follow a straight line. Its maths comes from `libm`, so that the samples are the
//! same on every machine.

mod block;
mod limiter;
mod mixer;
mod oscillator;
mod room;
mod tone;

pub use block::SAMPLE_RATE;
pub use mixer::{Cue, Frame, Mixer};
pub use tone::Tone;
