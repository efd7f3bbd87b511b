//! The ways in which a visitor gets a seat in a match.

use std::sync::Arc;
use std::time::Duration;

use super::contest::Contest;
use super::identity::{CODE_LETTERS, NAMELESS};
use super::place::Place;
use super::room::{self, Access, Room};
use super::visit::Visit;
use crate::game::Random;
use crate::table::{Mode, Table};

/// How long a room's code is.
const CODE_LENGTH: usize = 4;

impl Visit {
    fn sit_in(&self, room: &Room, now: Duration) -> Option<Place> {
        Place::take(room, &self.identity, self.name().unwrap_or(NAMELESS), now)
    }

    fn join(&self, now: Duration, wanted: impl Fn(&Room) -> bool) -> Option<Place> {
        let mut shared = self.arcade.lock();
        shared.rooms.retain(|room| room.is_open(now));
        shared.rooms.iter().filter(|room| wanted(room)).find_map(|room| self.sit_in(room, now))
    }

    /// Takes a seat in a new room. For a quick match, any room that has players waiting for the same
    /// kind of game comes first.
    pub fn ask_for_match(
        &self,
        table: &Arc<Table>,
        access: Access,
        random: &mut Random,
        now: Duration,
    ) -> Option<Place> {
        let mut shared = self.arcade.lock();
        shared.rooms.retain(|room| room.is_open(now));
        let is_wanted = |room: &&Room| {
            access == Access::Public && room.wants(table.mode, &self.identity).is_some()
        };
        if let Some(place) =
            shared.rooms.iter().filter(is_wanted).find_map(|it| self.sit_in(it, now))
        {
            return Some(place);
        }
        let code = loop {
            let letter = |_| char::from(random.pick(CODE_LETTERS));
            let code: String = (0..CODE_LENGTH).map(letter).collect();
            if shared.rooms.iter().all(|room| *room.code != code) {
                break code;
            }
        };
        let header = room::header(table, random.bits());
        let contest = Contest { header, contestants: Vec::new(), games: Vec::new() };
        let room = Room::new(contest, &code, access, self.arcade.ratings.clone());
        self.sit_in(shared.rooms.push_mut(room), now)
    }

    /// How many others wait for a quick match of this kind.
    pub fn challengers(&self, mode: Mode) -> usize {
        self.arcade.lock().rooms.iter().filter_map(|room| room.wants(mode, &self.identity)).sum()
    }

    /// A guest who was cut off can also get their seat back this way.
    pub fn join_room(&self, code: &str, now: Duration) -> Option<Place> {
        self.join(now, |room| room.code.eq_ignore_ascii_case(code))
    }

    /// The match that this key is in, if there is one. Its old link may not have closed yet.
    pub fn rejoin(&self, now: Duration) -> Option<Place> {
        self.join(now, |room| room.awaits(&self.identity, now))
    }
}
