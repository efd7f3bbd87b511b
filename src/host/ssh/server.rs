//! What every connection shares.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::Instant;

use super::admission::Admission;
use super::authorized_keys::AuthorizedKeys;
use super::budget::Share;
use super::dismissal::Dismissal;
use super::limits::Limits;
use super::load::Load;
use super::roster::Roster;
use super::storage::Storage;
use super::tables::Tables;
use crate::arcade::{Arcade, Identity};
use crate::profile::Level;
use crate::table::Library;

pub struct Server {
    pub limits: Limits,
    /// If set, only these keys get in.
    pub authorized_keys: Option<Arc<AuthorizedKeys>>,
    pub admission: Admission,
    pub roster: Roster,
    pub tables: Tables,
    pub levels: Arc<[Level]>,
    pub arcade: Arcade,
    pub storage: Storage,
    pub load: Load,
    pub share: Share,
    /// Every app tells the time from here.
    pub start: Instant,
    pub is_closing: watch::Sender<bool>,
}

impl Server {
    pub fn library(&self) -> Arc<Library> {
        Arc::clone(&self.tables.borrow())
    }

    /// Why no further connection from this address may play, limits aside.
    pub fn objection(&self, address: IpAddr) -> Option<&'static str> {
        if self.storage.bans.borrow().iter().any(|ban| ban.target.has_address(address)) {
            return Some("this address is banned from the arcade");
        }
        self.load.is_overwhelmed().then_some("the arcade is too busy; try again in a few minutes")
    }

    /// Why someone may not be here, if they may not.
    pub fn dismissal(&self, identity: &Identity, address: IpAddr) -> Option<Dismissal> {
        let ban = self
            .storage
            .bans
            .borrow()
            .iter()
            .find(|it| it.target.covers(identity, address))
            .cloned();
        ban.map(Dismissal::Banned).or(self.is_closing.borrow().then_some(Dismissal::Closing))
    }

    /// Ends the visits of all who may not be here.
    pub fn show_out(&self) {
        for (number, entry) in self.roster.entries() {
            if let Some(reason) = self.dismissal(&entry.identity, entry.peer.ip()) {
                self.roster.dismiss(number, reason);
            }
        }
    }
}
