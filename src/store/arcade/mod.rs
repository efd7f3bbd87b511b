//! What a server keeps, in a database apart from the operator's own.

mod backup;
mod bans;
mod board;
mod change;
mod matches;
mod players;
mod schema;

#[cfg(test)]
mod tests;

pub use backup::{back_up, restore};
pub use bans::{Ban, Target};
pub use change::Change;
pub use players::StoredPlayer;
pub use schema::ArcadeDatabase;
