//! The arcade as a whole.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::adjourned::Adjourned;
use super::bulletin::Bulletin;
use super::feed::Feed;
use super::identity::Identity;
use super::ratings::Ratings;
use super::room::Room;
use super::waiting::WaitingList;
use crate::game::lock;

/// What everyone can see of a visitor.
#[derive(Clone, Debug)]
pub struct Presence {
    pub name: String,
    /// The name of the table that they are playing, if they are.
    pub playing: Option<String>,
    /// How that game stands, as it is to be shown.
    pub score: String,
    pub feed: Feed,
    pub round_trip: Option<Duration>,
    pub(super) identity: Identity,
}

/// A player's name, which is chosen once and is shared by all of their windows.
pub type Name = Arc<OnceLock<String>>;

#[derive(Debug, Default)]
pub struct Shared {
    /// By their numbers, which count the arrivals.
    pub visitors: BTreeMap<u64, Presence>,
    pub arrivals: u64,
    /// Who owns each name, in lower case.
    pub owners: HashMap<String, Identity>,
    /// Of everyone who is here, and of every key that has one.
    pub names: HashMap<Identity, Name>,
    pub rooms: Vec<Room>,
    pub waiting: WaitingList,
    pub bulletin: Arc<Bulletin>,
    /// A name and what its owner has done, the latest first.
    pub feats: VecDeque<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Arcade {
    shared: Arc<Mutex<Shared>>,
    pub ratings: Ratings,
}

impl Arcade {
    /// An arcade in which these names are already taken.
    pub fn new(names: impl IntoIterator<Item = (String, Identity)>) -> Self {
        let mut shared = Shared::default();
        for (name, owner) in names {
            shared.owners.insert(name.to_lowercase(), owner.clone());
            shared.names.insert(owner, Arc::new(name.into()));
        }
        Self { shared: Arc::new(Mutex::new(shared)), ratings: Ratings::default() }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Shared> {
        lock(&self.shared)
    }

    pub fn bulletin(&self) -> Arc<Bulletin> {
        Arc::clone(&self.lock().bulletin)
    }

    /// Everyone copies a new one, so one that says nothing new is not posted.
    pub fn post(&self, bulletin: Bulletin) {
        if *self.bulletin() != bulletin {
            self.lock().bulletin = Arc::new(bulletin);
        }
    }

    pub fn feats(&self) -> Vec<String> {
        self.lock().feats.iter().map(|(name, deed)| format!("{name} {deed}")).collect()
    }

    pub fn visitors(&self) -> BTreeMap<u64, Presence> {
        self.lock().visitors.clone()
    }

    /// The code of the room in which a match waits for this player.
    pub fn room_of(&self, identity: &Identity, now: Duration) -> Option<Arc<str>> {
        let shared = self.lock();
        shared.rooms.iter().find(|room| room.awaits(identity, now)).map(|it| Arc::clone(&it.code))
    }

    /// Takes away the matches that are under way, for the next server to go on with.
    pub fn adjourn(&self, now: Duration) -> Vec<Adjourned> {
        self.lock().rooms.drain(..).filter_map(|room| Adjourned::of(&room, now)).collect()
    }

    /// Tells whether the match can go on.
    pub fn reopen(&self, adjourned: Adjourned) -> bool {
        adjourned.reopen(&self.ratings).map(|room| self.lock().rooms.push(room)).is_some()
    }
}
