//! What the visitors to one server share: who is here, their games to watch, their matches and the
//! leaderboard. It does no I/O, and every visitor's app tells the time from the same start.

mod command;
mod duel;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use command::RemoteCommand;
pub use duel::{Duel, Standing};

use crate::game::SharedGame;
use crate::game::squash::Seat;
use crate::profile::Score;
use crate::table::Table;

/// How long a name may be, in characters.
pub const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=10;

/// Stands for a player who has chosen no name.
const NAMELESS: &str = "anonymous";

/// How long a room's code is.
pub const CODE_LENGTH: usize = 4;

/// One visitor's panic must not lock the others out.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Who a visitor is. A login name is never used, so that none is published.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// The fingerprint of their key.
    Key(String),
    /// A random number, for one visit.
    Guest(u64),
}

impl Identity {
    pub fn is_guest(&self) -> bool {
        matches!(self, Self::Guest(_))
    }
}

/// How a player is shown to others.
pub fn shown_name(name: Option<&str>, is_guest: bool) -> String {
    format!("{}{}", name.unwrap_or(NAMELESS), if is_guest { " (guest)" } else { "" })
}

/// Only these are allowed in a name, so none can carry anything to a screen or a log.
pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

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
    pub number: u64,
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

    /// Everyone here, by number, in the order in which they came.
    pub fn company(&self) -> Vec<(u64, Presence)> {
        lock(&self.arcade.0)
            .visitors
            .iter()
            .map(|(&number, presence)| (number, presence.clone()))
            .collect()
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

    fn join(&self, now: Duration, wanted: impl Fn(&Duel) -> bool) -> Option<(Duel, Seat)> {
        let mut shared = lock(&self.arcade.0);
        shared.duels.retain(|duel| duel.is_open(now));
        let name = self.name().unwrap_or(NAMELESS);
        shared
            .duels
            .iter()
            .filter(|duel| wanted(duel))
            .find_map(|duel| Some((duel.clone(), duel.take_seat(&self.identity, name, now)?)))
    }

    /// Opens a room and takes its first seat. Anyone can join a public one; otherwise it takes the
    /// code.
    pub fn open_room(
        &self,
        court: &Arc<Table>,
        is_public: bool,
        rng: &mut fastrand::Rng,
        now: Duration,
    ) -> (Duel, Seat) {
        let mut shared = lock(&self.arcade.0);
        shared.duels.retain(|duel| duel.is_open(now));
        // With no vowels, a code spells no word.
        const LETTERS: &[u8] = b"BCDFGHJKLMNPRSTVWXZ";
        let code = loop {
            let letter = |_| char::from(LETTERS[rng.usize(..LETTERS.len())]);
            let code: String = (0..CODE_LENGTH).map(letter).collect();
            if shared.duels.iter().all(|duel| duel.code() != code) {
                break code;
            }
        };
        let duel = Duel::new(Arc::clone(court), code, is_public, rng.u64(..));
        let seat = duel
            .take_seat(&self.identity, self.name().unwrap_or(NAMELESS), now)
            .unwrap_or(Seat::First);
        shared.duels.push(duel.clone());
        (duel, seat)
    }

    /// Whether a quick match would start at once.
    pub fn has_challenger(&self, now: Duration) -> bool {
        lock(&self.arcade.0).duels.iter().any(|duel| duel.is_open(now) && duel.wants_anyone())
    }

    pub fn join_anyone(&self, now: Duration) -> Option<(Duel, Seat)> {
        self.join(now, Duel::wants_anyone)
    }

    /// A guest who was cut off can also get their seat back this way.
    pub fn join_room(&self, code: &str, now: Duration) -> Option<(Duel, Seat)> {
        self.join(now, |duel| duel.code().eq_ignore_ascii_case(code))
    }

    /// The match that is waiting for this key to come back, if there is one.
    pub fn rejoin(&self, now: Duration) -> Option<(Duel, Seat)> {
        self.join(now, |duel| duel.misses(&self.identity))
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
