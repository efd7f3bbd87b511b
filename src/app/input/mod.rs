//! The one path from a key or a click to the game: an [`Event`], then the [`Intent`] of an action,
//! and then the controls that a [`Controller`] works.

mod buttons;
mod controller;
mod event;
mod intent;
mod legs;
mod quiet;
mod repeat;

pub use controller::Controller;
pub use event::{Beat, Click, Event, Stroke};
pub use intent::Intent;
pub use quiet::Quiet;
pub use repeat::KeyReader;
