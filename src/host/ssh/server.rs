//! What every connection shares.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::Instant;

use super::admission::Admission;
use super::authorized_keys::AuthorizedKeys;
use super::budget::Share;
use super::limits::Limits;
use super::load::Load;
use super::storage::Storage;
use crate::arcade::Arcade;
use crate::profile::Level;
use crate::table::Library;

pub struct Server {
    pub limits: Limits,
    /// If set, only these keys get in.
    pub authorized_keys: Option<Arc<AuthorizedKeys>>,
    pub admission: Admission,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub arcade: Arcade,
    pub storage: Storage,
    pub load: Load,
    pub share: Share,
    /// Every app tells the time from here.
    pub start: Instant,
    pub is_closing: watch::Sender<bool>,
}
