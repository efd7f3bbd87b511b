//! The arcade, and one visitor's place in it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::duel::{Duel, Place};
use super::identity::{
    CODE_LETTERS, Identity, NAME_LENGTH, NAMELESS, is_name_character, shown_name,
};
use super::lock::lock;
use super::waiting::{KeptGame, Ticket, Waiting, WaitingList};
use crate::game::{Random, SharedGame};
use crate::profile::Score;
use crate::table::Table;

/// How long a room's code is.
const CODE_LENGTH: usize = 4;

/// How many wrong return codes one visit may try.
const MOST_GUESSES: u32 = 5;

/// A waiting game that a visitor may be able to go on with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resumable {
    /// Their key's, on the table of this name.
    Own(String),
    /// Some guest's, for whoever has its code.
    ByCode,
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
    pub round_trip: Option<Duration>,
    identity: Identity,
}

/// A player's name, which is chosen once and is shared by all of their windows.
type Name = Arc<OnceLock<String>>;

#[derive(Debug, Default)]
struct Shared {
    visitors: BTreeMap<u64, Presence>,
    arrivals: u64,
    /// Who owns each name, in lower case.
    owners: HashMap<String, Identity>,
    /// Of everyone who is here, and of every key that has one.
    names: HashMap<Identity, Name>,
    duels: Vec<Duel>,
    waiting: WaitingList,
    /// Best first, with each player's shown name for initials.
    leaderboard: Arc<[Score]>,
}

#[derive(Clone, Debug, Default)]
pub struct Arcade(Arc<Mutex<Shared>>);

impl Arcade {
    /// An arcade in which these names are already taken.
    pub fn new(names: impl IntoIterator<Item = (String, Identity)>) -> Self {
        let mut shared = Shared::default();
        for (name, owner) in names {
            shared.owners.insert(name.to_lowercase(), owner.clone());
            shared.names.insert(owner, Arc::new(name.into()));
        }
        Self(Arc::new(Mutex::new(shared)))
    }

    pub fn leaderboard(&self) -> Arc<[Score]> {
        Arc::clone(&lock(&self.0).leaderboard)
    }

    pub fn post_leaderboard(&self, scores: Vec<Score>) {
        lock(&self.0).leaderboard = scores.into();
    }

    /// `stored_name` counts only if the arcade knows of no name for them.
    pub fn enter(&self, identity: Identity, stored_name: Option<String>) -> Visit {
        let mut shared = lock(&self.0);
        let name = Arc::clone(shared.names.entry(identity.clone()).or_default());
        if let Some(stored_name) = stored_name {
            name.get_or_init(|| stored_name);
        }
        shared.arrivals += 1;
        let (number, feed) = (shared.arrivals, Feed::default());
        let presence = Presence {
            name: shown_name(name.get().map(String::as_str), identity.is_guest()),
            playing: None,
            round_trip: None,
            feed: feed.clone(),
            identity: identity.clone(),
        };
        shared.visitors.insert(number, presence);
        Visit { arcade: self.clone(), number, identity, name, feed, shown: None, guesses: 0 }
    }
}

/// One visitor's place in the arcade, for as long as they are here.
#[derive(Debug)]
pub struct Visit {
    pub arcade: Arcade,
    number: u64,
    identity: Identity,
    name: Name,
    feed: Feed,
    /// The game that the lobby says they are playing.
    shown: Option<SharedGame>,
    guesses: u32,
}

impl Visit {
    pub fn name(&self) -> Option<&str> {
        self.name.get().map(String::as_str)
    }

    /// Their name as others see it, once they have one.
    pub fn shown_name(&self) -> Option<String> {
        self.name().map(|name| shown_name(Some(name), self.identity.is_guest()))
    }

    /// Takes a name, or says why not. A guest has theirs until they leave.
    pub fn take_name(&mut self, name: &str) -> Result<(), String> {
        if !NAME_LENGTH.contains(&name.len()) || !name.chars().all(is_name_character) {
            return Err("A name is 2 to 10 letters, digits, - or _".into());
        }
        let mut shared = lock(&self.arcade.0);
        // They may have been asked in two windows at once.
        match self.name() {
            Some(own) if own == name => return Ok(()),
            Some(own) => return Err(format!("You are already {own} in another window")),
            None => {}
        }
        let lower_case = name.to_lowercase();
        // A guest who comes back to a match needs their name before their old link has closed.
        let is_returning = |owner: &Identity| {
            owner.is_guest()
                && self.identity.is_guest()
                && shared.duels.iter().any(|duel| duel.misses_guest(name))
        };
        if [NAMELESS, "you"].contains(&lower_case.as_str())
            || shared.owners.get(&lower_case).is_some_and(|owner| !is_returning(owner))
        {
            return Err("That name is taken".into());
        }
        shared.owners.insert(lower_case, self.identity.clone());
        self.name.get_or_init(|| name.to_owned());
        for presence in shared.visitors.values_mut().filter(|other| other.identity == self.identity)
        {
            presence.name = shown_name(Some(name), self.identity.is_guest());
        }
        Ok(())
    }

    /// Everyone else who is here, in the order in which they came.
    pub fn others(&self) -> Vec<Presence> {
        let shared = lock(&self.arcade.0);
        let others = shared.visitors.iter().filter(|(number, _)| **number != self.number);
        others.map(|(_, presence)| presence.clone()).collect()
    }

    /// The tables that this key is playing in its other windows.
    pub fn busy_tables(&self) -> Vec<String> {
        let shared = lock(&self.arcade.0);
        let windows = shared
            .visitors
            .iter()
            .filter(|(number, it)| **number != self.number && it.identity == self.identity);
        windows.filter_map(|(_, presence)| presence.playing.clone()).collect()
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

    pub fn show_round_trip(&self, round_trip: Option<Duration>) {
        if let Some(presence) = lock(&self.arcade.0).visitors.get_mut(&self.number) {
            presence.round_trip = round_trip;
        }
    }

    pub fn return_code(&self) -> Option<String> {
        self.identity.return_code()
    }

    /// Leaves games to wait for this visitor, who has been cut off.
    pub fn leave_waiting(&self, games: Vec<KeptGame>, now: Duration) -> Ticket {
        let waiting = Waiting::new(self.identity.clone(), self.name.get().cloned(), games, now);
        let ticket = waiting.ticket.clone();
        lock(&self.arcade.0).waiting.add(waiting);
        ticket
    }

    pub fn resumable(&self, now: Duration) -> Option<Resumable> {
        let mut shared = lock(&self.arcade.0);
        let mut waiting = shared.waiting.at(now).iter();
        match self.identity.is_guest() {
            true => waiting.any(|it| it.owner.is_guest()).then_some(Resumable::ByCode),
            false => waiting
                .find(|it| it.owner == self.identity)
                .map(|it| Resumable::Own(it.table.clone())),
        }
    }

    /// Takes back the games that wait for this key.
    pub fn resume(&self, now: Duration) -> Option<Vec<KeptGame>> {
        Some(lock(&self.arcade.0).waiting.take(now, |owner| *owner == self.identity)?.games)
    }

    /// Takes back a guest's games, and their name if this visitor has none.
    pub fn resume_by_code(&mut self, code: &str, now: Duration) -> Result<Vec<KeptGame>, String> {
        if self.guesses == MOST_GUESSES {
            return Err("Too many wrong codes".into());
        }
        let mut shared = lock(&self.arcade.0);
        let has_code =
            |owner: &Identity| owner.return_code().is_some_and(|it| it.eq_ignore_ascii_case(code));
        let Some(Waiting { owner, name, games, .. }) = shared.waiting.take(now, has_code) else {
            self.guesses += 1;
            return Err("No game waits under that code".into());
        };
        // Their old link may not have closed yet.
        shared.owners.retain(|_, other| *other != owner);
        drop(shared);
        _ = name.map(|name| self.take_name(&name));
        Ok(games)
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
        let code = loop {
            let letter = |_| char::from(random.pick(CODE_LETTERS));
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
        let is_still_here = shared.visitors.values().any(|other| other.identity == self.identity);
        if !is_still_here && (self.identity.is_guest() || self.name().is_none()) {
            shared.names.remove(&self.identity);
            shared.owners.retain(|_, owner| *owner != self.identity);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_one_name_in_all_of_its_windows_and_a_guest_has_theirs_until_they_leave() {
        let key = |name: &str| Identity::Key(name.into());
        let arcade = Arcade::new([("Old".to_owned(), key("b"))]);
        let [mut first, mut second] = [(); 2].map(|()| arcade.enter(key("a"), None));
        let mut guest = arcade.enter(Identity::Guest(1), None);
        first.take_name("Ann").unwrap();
        assert_eq!(second.take_name("Bea").unwrap_err(), "You are already Ann in another window");
        assert_eq!((second.take_name("Ann"), second.name()), (Ok(()), Some("Ann")));
        assert!(guest.others().iter().map(|other| &other.name).eq(["Ann", "Ann"]));
        drop((first, second));
        assert!(["ann", "OLD"].iter().all(|name| guest.take_name(name).is_err()));
        guest.take_name("Bea").unwrap();
        drop(guest);
        assert_eq!(arcade.enter(Identity::Guest(2), None).take_name("bea"), Ok(()));
        // The name is known even when the database could not be read.
        assert_eq!(arcade.enter(key("b"), None).name(), Some("Old"));
        assert_eq!(lock(&arcade.0).names.len(), 2);
    }
}
