//! What the visitors to one server share: who is here, their games to watch, their matches, the
//! games that wait for them and the leaderboard. It does no I/O, and every visitor's app tells the time from the same start.

mod command;
mod duel;
mod identity;
mod lock;
mod visit;
mod waiting;

pub use command::RemoteCommand;
pub use duel::{Place, Rematch, Standing};
pub use identity::{Identity, is_name_character, shown_name};
pub use visit::{Arcade, Feed, Presence, Resumable, Visit};
pub use waiting::{KeptGame, Ticket};
