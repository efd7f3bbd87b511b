//! A game of pinball: the rules of the table's file, run on its parts, for players in turn.
//! `tick.rs` is the place to start reading.

mod actions;
mod aims;
mod author;
mod autopilot;
mod clocks;
mod conditions;
mod control;
mod during;
mod format;
mod goals;
mod hazards;
mod parts;
mod player;
mod reach;
mod rules;
mod saucer;
mod scene;
mod search;
mod serve;
mod shot_search;
mod state;
mod subway;
mod tick;
mod tilt;
mod timing;
mod turn;
mod twist;

#[cfg(test)]
mod tests;

pub use autopilot::Autopilot;
pub use control::{Control, Hazard, Nudge, Plunge};
pub use format::{Format, MOST_PLAYERS, Supply, Twist};
pub use scene::PinballScene;
pub use serve::PULL_SECONDS;
pub use state::Pinball;
