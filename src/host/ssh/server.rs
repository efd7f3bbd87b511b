//! What every connection shares.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::Instant;

use super::limits::Limits;
use super::load::Load;
use super::storage::Storage;
use crate::arcade::Arcade;
use crate::profile::Level;
use crate::table::Library;

pub struct Server {
    pub limits: Limits,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub arcade: Arcade,
    pub storage: Storage,
    pub load: Load,
    /// Every app tells the time from here.
    pub start: Instant,
    pub is_closing: watch::Sender<bool>,
}
