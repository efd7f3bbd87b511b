//! What an operator allows.

use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Limits {
    pub max_players: usize,
    pub max_per_address: usize,
    /// From connecting to being logged in.
    pub login_time: Duration,
    /// Without a key or a click: for a player, and for a demo or a spectator. The first also holds
    /// for a connection with no session.
    pub idle_time: Duration,
    pub watch_time: Duration,
}
