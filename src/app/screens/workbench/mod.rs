//! The workbench: `carom edit`. `screen.rs` is the place to start reading.

mod analysis;
mod cursor;
mod drawing;
mod help;
mod lists;
mod mending;
mod mouse;
mod panel_keys;
mod press;
mod questions;
mod saving;
mod screen;
mod sheet;
mod state;
mod table_keys;
mod trial;
mod typing;

pub use state::Workbench;
