//! The arcade, and one visitor's place in it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::duel::{Duel, Place};
use super::identity::{Identity, NAME_LENGTH, NAMELESS, is_name_character, shown_name};
use super::lock::lock;
use crate::game::{Random, SharedGame};
use crate::profile::Score;
use crate::table::Table;

/// How long a room's code is.
const CODE_LENGTH: usize = 4;

/// The game that someone is playing, for those who watch it. It is empty while they play none.
#[derive(Clone, Debug, Default)]
pub struct Feed(Arc<Mutex<Option<SharedGame>>>);

impl Feed {
    pub fn latest(&self) -> Option<SharedGame> {
        lock(&self.0).clone()
    }
}

#[derive(Clone, Debug)]
pub struct Presence {
    pub name: String,
    /// The name of the table that they are playing, if they are.
    pub playing: Option<String>,
    pub feed: Feed,
}

#[derive(Debug, Default)]
struct Shared {
    visitors: BTreeMap<u64, Presence>,
    arrivals: u64,
    /// Who owns each name, in lower case.
    names: HashMap<String, Identity>,
    duels: Vec<Duel>,
    /// Best first, with each player's shown name for initials.
    leaderboard: Arc<[Score]>,
}

#[derive(Clone, Debug, Default)]
pub struct Arcade(Arc<Mutex<Shared>>);

impl Arcade {
    /// An arcade in which these names are already taken.
    pub fn new(names: impl IntoIterator<Item = (String, Identity)>) -> Self {
        let names = names.into_iter().map(|(name, owner)| (name.to_lowercase(), owner)).collect();
        Self(Arc::new(Mutex::new(Shared { names, ..Shared::default() })))
    }

    pub fn leaderboard(&self) -> Arc<[Score]> {
        Arc::clone(&lock(&self.0).leaderboard)
    }

    pub fn post_leaderboard(&self, scores: Vec<Score>) {
        lock(&self.0).leaderboard = scores.into();
    }

    pub fn enter(&self, identity: Identity, name: Option<String>) -> Visit {
        let mut shared = lock(&self.0);
        shared.arrivals += 1;
        let (number, feed) = (shared.arrivals, Feed::default());
        let presence = Presence {
            name: shown_name(name.as_deref(), identity.is_guest()),
            playing: None,
            feed: feed.clone(),
        };
        shared.visitors.insert(number, presence);
        Visit { arcade: self.clone(), number, identity, name, feed, shown: None }
    }
}

/// One visitor's place in the arcade, for as long as they are here.
#[derive(Debug)]
pub struct Visit {
    pub arcade: Arcade,
    number: u64,
    identity: Identity,
    name: Option<String>,
    feed: Feed,
    /// The game that the lobby says they are playing.
    shown: Option<SharedGame>,
}

impl Visit {
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Their name as others see it, once they have one.
    pub fn shown_name(&self) -> Option<String> {
        self.name().map(|name| shown_name(Some(name), self.identity.is_guest()))
    }

    /// Takes a name, or says why not. A guest has theirs until they leave.
    pub fn take_name(&mut self, name: &str) -> Result<(), &'static str> {
        if !NAME_LENGTH.contains(&name.len()) || !name.chars().all(is_name_character) {
            return Err("A name is 2 to 10 letters, digits, - or _");
        }
        let mut shared = lock(&self.arcade.0);
        let is_reserved = [NAMELESS, "you"].contains(&name.to_lowercase().as_str());
        if is_reserved
            || shared.names.get(&name.to_lowercase()).is_some_and(|owner| *owner != self.identity)
        {
            return Err("That name is taken");
        }
        shared.names.retain(|_, owner| *owner != self.identity);
        shared.names.insert(name.to_lowercase(), self.identity.clone());
        if let Some(presence) = shared.visitors.get_mut(&self.number) {
            presence.name = shown_name(Some(name), self.identity.is_guest());
        }
        self.name = Some(name.to_owned());
        Ok(())
    }

    /// Everyone else who is here, in the order in which they came.
    pub fn others(&self) -> Vec<Presence> {
        let shared = lock(&self.arcade.0);
        let others = shared.visitors.iter().filter(|(number, _)| **number != self.number);
        others.map(|(_, presence)| presence.clone()).collect()
    }

    /// Says what they are playing now.
    pub fn show(&mut self, game: Option<&SharedGame>) {
        if self.shown.as_ref() == game {
            return;
        }
        self.shown = game.cloned();
        lock(&self.feed.0).clone_from(&self.shown);
        let table = game.map(|game| game.lock().game().table().name.clone());
        if let Some(presence) = lock(&self.arcade.0).visitors.get_mut(&self.number) {
            presence.playing = table;
        }
    }

    fn join(&self, now: Duration, wanted: impl Fn(&Duel) -> bool) -> Option<Place> {
        let mut shared = lock(&self.arcade.0);
        shared.duels.retain(|duel| duel.is_open(now));
        let name = self.name().unwrap_or(NAMELESS);
        shared
            .duels
            .iter()
            .filter(|duel| wanted(duel))
            .find_map(|duel| duel.take_seat(&self.identity, name, now))
    }

    /// Opens a room and takes its first seat. Anyone can join a public one; otherwise it takes the
    /// code.
    pub fn open_room(
        &self,
        court: &Arc<Table>,
        is_public: bool,
        random: &mut Random,
        now: Duration,
    ) -> Place {
        let mut shared = lock(&self.arcade.0);
        shared.duels.retain(|duel| duel.is_open(now));
        // With no vowels, a code spells no word.
        const LETTERS: &[u8] = b"BCDFGHJKLMNPRSTVWXZ";
        let code = loop {
            let letter = |_| char::from(random.pick(LETTERS));
            let code: String = (0..CODE_LENGTH).map(letter).collect();
            if shared.duels.iter().all(|duel| duel.code() != code) {
                break code;
            }
        };
        let duel = Duel::new(Arc::clone(court), code, is_public, random.bits());
        shared.duels.push(duel.clone());
        duel.add_player(&self.identity, self.name().unwrap_or(NAMELESS), now)
    }

    /// Whether a quick match would start at once.
    pub fn has_challenger(&self, now: Duration) -> bool {
        lock(&self.arcade.0)
            .duels
            .iter()
            .any(|duel| duel.is_open(now) && duel.wants(&self.identity))
    }

    pub fn join_anyone(&self, now: Duration) -> Option<Place> {
        self.join(now, |duel| duel.wants(&self.identity))
    }

    /// A guest who was cut off can also get their seat back this way.
    pub fn join_room(&self, code: &str, now: Duration) -> Option<Place> {
        self.join(now, |duel| duel.code().eq_ignore_ascii_case(code))
    }

    /// The match that this key is in, if there is one. Its old link may not have closed yet.
    pub fn rejoin(&self, now: Duration) -> Option<Place> {
        self.join(now, |duel| duel.awaits(&self.identity))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        *lock(&self.feed.0) = None;
        let mut shared = lock(&self.arcade.0);
        shared.visitors.remove(&self.number);
        if self.identity.is_guest() {
            shared.names.retain(|_, owner| *owner != self.identity);
        }
    }
}
