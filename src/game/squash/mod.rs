//! Squash, seen from the side: the rules, and the computer's players.
//!
//! `contest.rs` is the match, which takes both seats' controls as plain inputs. [`Squash`] adds who
//! has each seat, and a [`Computer`] plans the controls for one that no person has.

mod computer;
mod contest;
mod control;
mod forecast;
mod format;
mod level;
mod racket;
mod referee;
mod runner;
mod scene;
mod score;
mod seat;
mod seating;
mod shot;

#[cfg(test)]
mod tests;

pub use computer::Computer;
pub use contest::Phase;
pub use control::Control;
pub use format::{Format, Opponent};
pub use level::Level;
pub use racket::{SWEET_TIME, Touch};
pub use referee::Call;
pub use runner::{Arm, FOLLOW_THROUGH, Runner};
pub use scene::SquashScene;
pub use score::Stakes;
pub use seat::Seat;
pub use seating::Squash;
pub use shot::Shot;
