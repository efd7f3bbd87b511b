//! A game on the table that is being built. It keeps no score and no replay.

mod controls;
mod log;
mod panel;
mod state;

pub use state::{Throw, Trial};
