//! Decides what each thing in a game looks like: its shape, its colour, its flashes and its words.

mod art;
mod athlete;
mod backbox;
mod balls;
mod body;
mod composer;
mod court;
mod effects;
mod figures;
mod hazards;
mod messages;
pub mod overlays;
mod paint;
mod parts;
mod pinball;
pub mod plan;
mod players;
mod ramp;
mod remarks;
mod sandbox;
mod scoreboard;
mod signs;
mod spectacle;
mod squash;
mod toys;

#[cfg(test)]
mod tests;

pub use composer::Composer;
pub use remarks::Remarks;
pub use scoreboard::{badge, call_word, match_result};
