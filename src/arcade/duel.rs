//! A squash match between two visitors. There is one game, here on the server; whichever player's
//! app gets to a tick first runs it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Identity, lock};
use crate::game::squash::{self, Format, Opponent, Seat};
use crate::game::{Control, Header, LiveGame, Options, Pace, SharedGame};
use crate::table::Table;

/// How long a match waits for a player who was cut off.
const GRACE: Duration = Duration::from_secs(30);

/// The pause before it starts, and before it goes on.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// Where a match stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Waiting,
    /// Play starts after this long.
    Starting(Duration),
    Playing,
    /// This player was cut off, and has this long left to return.
    Missing(String, Duration),
    /// This player left, or did not return.
    Forfeited(String),
}

#[derive(Debug)]
struct Contestant {
    identity: Identity,
    name: String,
    absent_since: Option<Duration>,
}

#[derive(Debug)]
struct State {
    game: SharedGame,
    contestants: Vec<Contestant>,
    forfeiter: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Duel {
    code: String,
    is_public: bool,
    state: Arc<Mutex<State>>,
}

impl State {
    fn standing(&mut self, now: Duration) -> Standing {
        let absences = self
            .contestants
            .iter()
            .filter_map(|contestant| Some((contestant.absent_since?, &contestant.name)));
        if let Some((since, name)) = absences
            .min()
            .filter(|_| self.forfeiter.is_none() && !self.game.lock().game().is_over())
        {
            if self.contestants.len() == 2 && now < since + GRACE {
                return Standing::Missing(name.clone(), since + GRACE - now);
            }
            self.forfeiter = Some(name.clone());
        }
        match &self.forfeiter {
            Some(name) => Standing::Forfeited(name.clone()),
            None if self.contestants.len() < 2 => Standing::Waiting,
            None if let Some(left) = self.game.lock().countdown(now) => Standing::Starting(left),
            None => Standing::Playing,
        }
    }
}

impl Duel {
    pub(super) fn new(court: Arc<Table>, code: String, is_public: bool, seed: u64) -> Self {
        let squash = Format { opponent: Opponent::Person, ..Format::default() };
        let options = Options { squash, ..Options::default() };
        let game =
            SharedGame::new(LiveGame::new(Header { table: court, options, seed }, Pace::Full));
        Self {
            code,
            is_public,
            state: Arc::new(Mutex::new(State { game, contestants: Vec::new(), forfeiter: None })),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn is_public(&self) -> bool {
        self.is_public
    }

    pub fn standing(&self, now: Duration) -> Standing {
        lock(&self.state).standing(now)
    }

    /// Whether anyone could still take a seat in it, now or later.
    pub(super) fn is_open(&self, now: Duration) -> bool {
        let mut state = lock(&self.state);
        !matches!(state.standing(now), Standing::Forfeited(_))
            && !state.game.lock().game().is_over()
    }

    pub(super) fn wants_anyone(&self) -> bool {
        self.is_public && lock(&self.state).contestants.len() < 2
    }

    pub(super) fn misses(&self, identity: &Identity) -> bool {
        lock(&self.state)
            .contestants
            .iter()
            .any(|contestant| contestant.identity == *identity && contestant.absent_since.is_some())
    }

    /// Gives an empty seat, or back the one that this player was cut off from. A guest has no way
    /// to prove who they are, so any guest's seat will do for them.
    pub(super) fn take_seat(&self, identity: &Identity, name: &str, now: Duration) -> Option<Seat> {
        let state = &mut *lock(&self.state);
        let is_theirs =
            |other: &Identity| other == identity || (other.is_guest() && identity.is_guest());
        let vacated = state.contestants.iter().position(|contestant| {
            contestant.absent_since.is_some() && is_theirs(&contestant.identity)
        });
        let index = vacated.unwrap_or(state.contestants.len());
        let seat = *Seat::BOTH.get(index)?;
        match state.contestants.get_mut(index) {
            Some(contestant) => contestant.absent_since = None,
            None => {
                state.contestants.push(Contestant {
                    identity: identity.clone(),
                    name: name.to_owned(),
                    absent_since: None,
                });
                state.game.lock().names[seat as usize] = Some(name.to_owned());
            }
        }
        if state.contestants.iter().filter(|it| it.absent_since.is_none()).count() == 2 {
            state.game.lock().start(now + COUNTDOWN);
        }
        Some(seat)
    }

    /// Empties a seat: for good if the player meant to go, or else for them to return to.
    pub fn leave(&self, seat: Seat, on_purpose: bool, now: Duration) {
        let state = &mut *lock(&self.state);
        state.game.lock().stop();
        let contestant = &mut state.contestants[seat as usize];
        contestant.absent_since = Some(now);
        if on_purpose && !state.game.lock().game().is_over() {
            state.forfeiter.get_or_insert_with(|| contestant.name.clone());
        }
    }

    pub fn control(&self, seat: Seat, control: squash::Control, now: Duration) {
        let mut state = lock(&self.state);
        if state.standing(now) == Standing::Playing {
            state.game.lock().submit(Control::Squash(seat, control), now);
        }
    }

    /// Runs the ticks that are due. Gives the game, and when its next tick is if it is running.
    pub fn advance(&self, now: Duration) -> (SharedGame, Option<Duration>) {
        let shared = lock(&self.state).game.clone();
        let mut game = shared.lock();
        game.advance(now);
        (shared.clone(), game.deadline().filter(|_| game.countdown(now).is_none()))
    }
}
