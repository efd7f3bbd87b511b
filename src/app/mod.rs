//! One person's screens and keys. Input and time come in; requests go out. It does no I/O.
//!
//! An [`App`] holds a stack of screens, each of which owns its state, and the small context that
//! they share. `screen.rs` is the place to start reading.

mod cache;
mod context;
mod daily;
mod facts;
mod ghost;
mod highlight;
mod hud;
mod input;
mod keeping;
mod ladder;
mod level;
mod lists;
mod medals;
mod menu;
mod menu_screen;
mod mute;
mod own_game;
mod rivals;
mod root;
mod saving;
mod scoring;
mod screen;
mod screens;
mod session;
mod setup;
mod speaker;
mod stack;
mod summary;
mod task;
mod time_words;
mod visitor;

#[cfg(test)]
mod tests;

pub use lists::List;
pub use medals::{Standing, standings};
pub use root::App;
pub use setup::{Request, Setup, Start};
pub use speaker::Sound;
pub use time_words::clock;
