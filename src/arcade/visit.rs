//! One visitor's place in the arcade: their name, what others see of them, and their waiting games.

use std::sync::Arc;
use std::time::Duration;

use super::feed::{Audience, Feed};
use super::identity::{Identity, NAME_LENGTH, NAMELESS, is_name_character, shown_name};
use super::shared::{Arcade, Name, Presence};
use super::waiting::{KeptGame, Ticket, Waiting};
use crate::document::grouped;
use crate::game::{Game, SharedGame};

/// How many feats the arcade remembers.
const MOST_FEATS: usize = 3;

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

impl Arcade {
    /// `stored_name` counts only if the arcade knows of no name for them.
    pub fn enter(&self, identity: Identity, stored_name: Option<String>) -> Visit {
        let mut shared = self.lock();
        let name = Arc::clone(shared.names.entry(identity.clone()).or_default());
        if let Some(stored_name) = stored_name {
            name.get_or_init(|| stored_name);
        }
        shared.arrivals += 1;
        let (number, feed) = (shared.arrivals, Feed::default());
        let presence = Presence {
            name: shown_name(name.get().map(String::as_str), identity.is_guest()),
            playing: None,
            score: String::new(),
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
    pub number: u64,
    pub(super) identity: Identity,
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
            return Err("Use 2 to 10 letters, digits, - or _".into());
        }
        let mut shared = self.arcade.lock();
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
                && shared.rooms.iter().any(|room| room.misses_guest(name))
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
        let shared = self.arcade.lock();
        let others = shared.visitors.iter().filter(|(number, _)| **number != self.number);
        others.map(|(_, presence)| presence.clone()).collect()
    }

    /// The tables that this key is playing in its other windows.
    pub fn busy_tables(&self) -> Vec<String> {
        let shared = self.arcade.lock();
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
        self.feed.show(self.shown.clone());
        let table = game.map(|game| game.lock().game().table().name.clone());
        self.change_presence(|presence| presence.playing = table);
        self.show_score();
    }

    /// The lobby reads it from here, and so never waits for a game.
    pub fn show_score(&self) {
        let score = self.shown.as_ref().map(|game| score_of(game.lock().game()));
        self.change_presence(|presence| presence.score = score.unwrap_or_default());
    }

    pub fn show_round_trip(&self, round_trip: Option<Duration>) {
        self.change_presence(|presence| presence.round_trip = round_trip);
    }

    fn change_presence(&self, change: impl FnOnce(&mut Presence)) {
        self.arcade.lock().visitors.get_mut(&self.number).map(change);
    }

    /// Tells the lobby what they have done. Only their latest feat is kept, so nobody fills the list.
    pub fn announce(&self, deed: String) {
        let name = shown_name(self.name(), self.identity.is_guest());
        let feats = &mut self.arcade.lock().feats;
        feats.retain(|feat| feat.0 != name);
        feats.push_front((name, deed));
        feats.truncate(MOST_FEATS);
    }

    pub fn audience(&self, now: Duration) -> Audience {
        self.feed.audience(now)
    }

    pub fn rating(&self) -> Option<i64> {
        self.arcade.ratings.of(&self.identity)
    }

    pub fn return_code(&self) -> Option<String> {
        self.identity.return_code()
    }

    /// Leaves games to wait for this visitor, who has been cut off.
    pub fn leave_waiting(&self, games: Vec<KeptGame>, now: Duration) -> Ticket {
        let waiting = Waiting::new(self.identity.clone(), self.name.get().cloned(), games, now);
        let ticket = waiting.ticket.clone();
        self.arcade.lock().waiting.add(waiting);
        ticket
    }

    pub fn resumable(&self, now: Duration) -> Option<Resumable> {
        let mut shared = self.arcade.lock();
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
        Some(self.arcade.lock().waiting.take(now, |owner| *owner == self.identity)?.games)
    }

    /// Takes back a guest's games, and their name if this visitor has none.
    pub fn resume_by_code(&mut self, code: &str, now: Duration) -> Result<Vec<KeptGame>, String> {
        if self.guesses == MOST_GUESSES {
            return Err("Too many wrong codes".into());
        }
        let mut shared = self.arcade.lock();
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
}

fn score_of(game: &Game) -> String {
    match game.squash().map(|squash| (squash.points(), squash.score().points)) {
        Some((0, [first, second])) => format!("{first}-{second}"),
        None if game.pinball().is_none() => String::new(),
        _ => grouped(game.score()),
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.feed.show(None);
        let mut shared = self.arcade.lock();
        shared.visitors.remove(&self.number);
        let is_still_here = shared.visitors.values().any(|other| other.identity == self.identity);
        if !is_still_here && (self.identity.is_guest() || self.name().is_none()) {
            shared.names.remove(&self.identity);
            let name = self.name().unwrap_or_default().to_lowercase();
            // A guest who has come back to a match may have taken it over.
            if shared.owners.get(&name) == Some(&self.identity) {
                shared.owners.remove(&name);
            }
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
        assert_eq!(arcade.lock().names.len(), 2);
    }
}
