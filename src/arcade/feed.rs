//! A player's game as it goes out to those who watch, and the cheers that come back.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::game::SharedGame;
use crate::game::lock;

/// All that a spectator can say, so there is nothing to moderate.
pub const CHEERS: [&str; 4] = ["Bravo!", "Wow!", "So close!", "Go on!"];

/// How long a cheer shows. Whoever gave it can give no other meanwhile.
const CHEER_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
struct Channel {
    /// Unset while they play none.
    game: Option<SharedGame>,
    watchers: usize,
    /// The latest, and until when it shows.
    cheer: Option<(Arc<str>, Duration)>,
}

#[derive(Clone, Debug, Default)]
pub struct Feed(Arc<Mutex<Channel>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audience {
    pub watchers: usize,
    /// With the name of whoever gave it.
    pub cheer: Option<Arc<str>>,
}

impl Feed {
    pub fn latest(&self) -> Option<SharedGame> {
        lock(&self.0).game.clone()
    }

    pub(super) fn show(&self, game: Option<SharedGame>) {
        lock(&self.0).game = game;
    }

    pub fn audience(&self, now: Duration) -> Audience {
        let Channel { watchers, cheer, .. } = &*lock(&self.0);
        let cheer = cheer.as_ref().filter(|cheer| now < cheer.1).map(|cheer| Arc::clone(&cheer.0));
        Audience { watchers: *watchers, cheer }
    }

    pub fn watch(self) -> Spectator {
        lock(&self.0).watchers += 1;
        Spectator { feed: self, next_cheer: Duration::ZERO }
    }
}

/// Is counted in the audience until it is dropped.
#[derive(Debug)]
pub struct Spectator {
    pub feed: Feed,
    next_cheer: Duration,
}

impl Spectator {
    /// `cheer` is a place in [`CHEERS`].
    pub fn cheer(&mut self, cheer: usize, name: &str, now: Duration) {
        if let Some(words) = CHEERS.get(cheer).filter(|_| now >= self.next_cheer) {
            self.next_cheer = now + CHEER_TIME;
            lock(&self.feed.0).cheer = Some((format!("{name}: {words}").into(), self.next_cheer));
        }
    }
}

impl Drop for Spectator {
    fn drop(&mut self) {
        lock(&self.feed.0).watchers -= 1;
    }
}
