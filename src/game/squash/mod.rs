//! Squash, seen from the side: the rules, and the computer's players.
//!
//! `contest.rs` is the match, which takes both seats' controls as plain inputs. [`Squash`] adds who
//! has each seat, and a [`Computer`] plans the controls for one that no person has.

mod attempt;
mod computer;
mod contest;
mod control;
mod feat;
mod forecast;
mod format;
mod racket;
mod rally;
mod referee;
mod rival;
mod runner;
mod scene;
mod score;
mod seat;
mod seating;
mod shot;
mod solo;

#[cfg(test)]
mod tests;

pub use attempt::Miss;
pub use computer::Computer;
pub use contest::{LONG_RALLY, Phase};
pub use control::{Control, Way};
pub use feat::Feat;
pub use format::{Format, Handicap, Opponent};
pub use racket::{SWEET_TIME, Touch};
pub use referee::Call;
pub use rival::Rival;
pub use runner::{Arm, FOLLOW_THROUGH, Runner};
pub use scene::SquashScene;
pub use score::Stakes;
pub use seat::Seat;
pub use seating::Squash;
pub use shot::Shot;
pub use solo::{BULL_REACH, Solo, SoloGame, TARGET_REACH};
