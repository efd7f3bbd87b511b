//! Games as they are kept: a replay, its file, and what can be told from it. It does no I/O.
//!
//! `docs/replays.md` has the file's format, and what a change to the physics or the rules must do
//! so that every replay still plays the same.

mod diary;
mod file;
mod header;
mod model;
mod moments;
mod tally;
mod words;

#[cfg(test)]
mod tests;

pub use diary::{Diary, Ranking, SavedGame};
pub use file::MOST_BYTES;
#[cfg(test)]
pub use model::Outcome;
pub use model::{ENGINE, MOST_TICKS, Replay, Story};
pub use moments::BigMoment;
pub use tally::{Tally, lowest_flippers};
