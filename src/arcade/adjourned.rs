//! Matches that are put aside while the server restarts.

use std::time::Duration;

use super::contest::{Contest, Contestant, Standing};
use super::identity::Identity;
use super::ratings::Ratings;
use super::room::{Access, Room};
use crate::game::{LiveGame, Pace, SharedGame};
use crate::replay::{Replay, Story};

/// How long such a match waits for its players, from the start of the next server.
const GRACE: Duration = Duration::from_secs(600);

#[derive(Debug)]
pub struct Adjourned {
    pub code: String,
    /// Each player, their name and their game.
    pub seats: Vec<(Identity, String, Replay)>,
}

impl Adjourned {
    /// None unless a match is under way in the room.
    pub(super) fn of(room: &Room, now: Duration) -> Option<Self> {
        let mut state = room.lock();
        if matches!(
            state.standing(0, now),
            Standing::Waiting | Standing::Forfeited(_) | Standing::Over
        ) {
            return None;
        }
        let seat = |(it, game): (&Contestant, &SharedGame)| {
            let mut game = game.lock();
            let story = Story { names: game.names.clone(), ..Story::default() };
            Some((it.identity.clone(), it.name.clone(), Replay::of(game.settled(), story)?))
        };
        let seats = state.contest.contestants.iter().zip(&state.contest.games);
        let seats = seats.filter(|seat| !seat.0.has_forfeited).map(seat).collect::<Option<_>>()?;
        Some(Self { code: room.code.to_string(), seats })
    }

    /// A room in which everyone is absent. None if a game no longer plays as it did.
    pub(super) fn reopen(self, ratings: &Ratings) -> Option<Room> {
        let header = self.seats.first()?.2.header.clone();
        let mut contest = Contest { header, contestants: Vec::new(), games: Vec::new() };
        for (identity, name, replay) in self.seats {
            let absent_since = Some(Duration::ZERO);
            let contestant =
                Contestant { absent_since, grace: GRACE, ..Contestant::new(identity, &name) };
            contest.contestants.push(contestant);
            let mut game = LiveGame::on(replay.resume(|_, _| {}).ok()?, Pace::Full);
            game.names = replay.story.names;
            let shared = contest.games.first().filter(|_| contest.is_squash()).cloned();
            contest.games.push(shared.unwrap_or_else(|| SharedGame::new(game)));
        }
        let is_whole = !contest.is_squash() || contest.games.len() == 2;
        is_whole.then(|| Room::new(contest, &self.code, Access::ByCode, ratings.clone()))
    }
}
