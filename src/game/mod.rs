//! The games: pinball, squash and the sandbox. Timed controls go in; scenes and events come out.
//!
//! A [`Game`] is the state of play at one tick, and a pure function of its [`Header`] and its
//! controls. A [`Timeline`] logs those controls, so that it can go back and run them again. A
//! [`LiveGame`] keeps a timeline up with a time that it is told. Nothing here reads a clock, does
//! I/O or draws.

mod clock;
mod computers;
mod control;
mod event;
mod header;
mod landmarks;
mod live;
mod lock;
mod log;
mod moment;
pub mod pinball;
mod play;
mod random;
mod reports;
pub mod sandbox;
mod scene;
pub mod squash;
pub mod stage;
mod timeline;

#[cfg(test)]
mod tests;

pub use clock::Pace;
pub use control::{Author, Control, TimedControl};
pub use event::{Event, EventKind};
pub use header::{Header, Options};
pub use live::{LiveGame, SharedGame};
pub use lock::lock;
pub use moment::Moment;
pub use play::{Game, Play};
pub use random::Random;
pub use reports::Bookmark;
pub use scene::{ModeScene, Scene};
pub use timeline::{MOST_CONTROLS, Timeline};
