//! The visits that are under way, as the operator knows them, and the means to end each.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::oneshot;

use super::dismissal::Dismissal;
use crate::arcade::Identity;
use crate::game::lock;

#[derive(Clone, Debug)]
pub struct Entry {
    pub peer: SocketAddr,
    pub identity: Identity,
    frames: Arc<AtomicU64>,
}

impl Entry {
    /// How many they have been sent.
    pub fn frames(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
    }
}

/// By each visit's number in the arcade. One that has been told to end is no longer listed.
#[derive(Debug, Default)]
pub struct Roster(Mutex<BTreeMap<u64, (Entry, oneshot::Sender<Dismissal>)>>);

/// Keeps a visit listed until it is dropped.
#[derive(Debug)]
pub struct Listing<'r> {
    roster: &'r Roster,
    number: u64,
    frames: Arc<AtomicU64>,
    pub dismissal: oneshot::Receiver<Dismissal>,
}

impl Roster {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, (Entry, oneshot::Sender<Dismissal>)>> {
        lock(&self.0)
    }

    pub fn add(&self, number: u64, peer: SocketAddr, identity: Identity) -> Listing<'_> {
        let (frames, (dismiss, dismissal)) = (Arc::default(), oneshot::channel());
        self.lock()
            .insert(number, (Entry { peer, identity, frames: Arc::clone(&frames) }, dismiss));
        Listing { roster: self, number, frames, dismissal }
    }

    pub fn entries(&self) -> BTreeMap<u64, Entry> {
        self.lock().iter().map(|(&number, (entry, _))| (number, entry.clone())).collect()
    }

    pub fn dismiss(&self, number: u64, reason: Dismissal) {
        if let Some((_, dismiss)) = self.lock().remove(&number) {
            _ = dismiss.send(reason);
        }
    }
}

impl Listing<'_> {
    pub fn count_frame(&self) {
        self.frames.fetch_add(1, Ordering::Relaxed);
    }
}

impl Drop for Listing<'_> {
    fn drop(&mut self) {
        self.roster.lock().remove(&self.number);
    }
}
