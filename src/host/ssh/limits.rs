//! What an operator allows.

use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Limits {
    pub max_players: usize,
    pub max_per_address: usize,
    /// From connecting to asking for a game.
    pub login_time: Duration,
    /// Without a key or a click: for a player, and for a demo or a spectator.
    pub idle_time: Duration,
    pub watch_time: Duration,
    /// If set, only the keys in this file get in.
    pub authorized_keys: Option<PathBuf>,
}
