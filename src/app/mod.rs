//! One person's screens and keys. Input and time come in; requests go out. It does no I/O.
//!
//! An [`App`] holds a stack of screens, each of which owns its state, and the small context that
//! they share. `screen.rs` is the place to start reading.

mod cache;
mod context;
mod facts;
mod highlight;
mod hud;
mod input;
mod ladder;
mod level;
mod lists;
mod menu;
mod menu_screen;
mod mute;
mod own_game;
mod root;
mod scoring;
mod screen;
mod screens;
mod session;
mod setup;
mod speaker;
mod stack;
mod story;

#[cfg(test)]
mod tests;

pub use lists::List;
pub use root::App;
pub use setup::{Request, Setup, Start};
pub use speaker::Sound;
