//! What the visitors to one server share: who is here, their games to watch, their matches, the
//! games that wait for them and the leaderboard. It does no I/O, and every visitor's app tells the
//! time from the same start.
//!
//! Locks are taken in one order: the arcade's, a room's, a game's, and the ratings'.

mod adjourned;
mod battle;
mod bulletin;
mod command;
mod contest;
mod duel;
mod feed;
mod identity;
mod matchmaking;
mod place;
mod ratings;
mod room;
mod shared;
mod visit;
mod waiting;

pub use adjourned::Adjourned;
pub use bulletin::{Bulletin, MESSAGE_LENGTH};
pub use command::{Query, RemoteCommand};
pub use contest::Standing;
pub use feed::{Audience, CHEERS, Spectator};
pub use identity::{Identity, is_name_character, shown_name};
pub use place::{Entrant, Gathering, Place, Rematch};
pub use ratings::Rating;
pub use room::Access;
pub use shared::{Arcade, Presence};
pub use visit::{Resumable, Visit};
pub use waiting::{KeptGame, Ticket};
