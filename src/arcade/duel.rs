//! A squash match between two visitors: who has each seat, and whether they are still there. There
//! is one game, here on the server.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::identity::Identity;
use super::lock::lock;
use crate::game::squash::{self, Format, Opponent, Seat};
use crate::game::{Control, Header, LiveGame, Options, Pace, SharedGame};
use crate::table::Table;

/// How long a match waits for a player who was cut off.
const GRACE: Duration = Duration::from_secs(30);

/// The pause before it starts, and before it goes on.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// Where a match stands, for one of its players.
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
    /// The same key has taken the seat from another connection.
    Moved,
    Over,
}

/// Whether two who have finished a match will play another, as one of them sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rematch {
    Unasked,
    /// Each of these has the other player's name.
    AskedOf(String),
    AskedBy(String),
    Gone(String),
}

#[derive(Debug)]
struct Contestant {
    identity: Identity,
    name: String,
    absent_since: Option<Duration>,
    /// How far back their controls are taken.
    lag: Duration,
    /// How many times the seat has been taken. Only the latest [`Place`] holds it.
    takings: u32,
    wants_rematch: bool,
}

impl Contestant {
    fn is_missing_guest(&self) -> bool {
        self.identity.is_guest() && self.absent_since.is_some()
    }

    fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

#[derive(Debug)]
struct State {
    game: SharedGame,
    contestants: Vec<Contestant>,
    forfeiter: Option<String>,
}

impl State {
    /// Has play go on after a countdown, once both players are there.
    fn welcome(&mut self, seat: Seat, now: Duration) {
        self.contestants[seat as usize].absent_since = None;
        if self.contestants.iter().filter(|it| it.absent_since.is_none()).count() == 2 {
            self.game.lock().start(now + COUNTDOWN);
        }
    }

    /// Stops play for a player who is gone. They are first missed when the next tick is due.
    fn miss(&mut self, seat: Seat, now: Duration) {
        let mut game = self.game.lock();
        self.contestants[seat as usize].absent_since.get_or_insert(game.deadline().unwrap_or(now));
        game.stop();
    }

    fn standing(&mut self, now: Duration) -> Standing {
        let game = self.game.lock();
        let absences = self.contestants.iter().filter_map(|it| Some((it.absent_since?, &it.name)));
        match (&self.forfeiter, absences.min()) {
            (Some(name), _) => Standing::Forfeited(name.clone()),
            _ if game.is_over() => Standing::Over,
            (_, Some((since, name))) if self.contestants.len() == 2 && now < since + GRACE => {
                Standing::Missing(name.clone(), since + GRACE - now)
            }
            (_, Some((_, name))) => {
                Standing::Forfeited(self.forfeiter.insert(name.clone()).clone())
            }
            _ if self.contestants.len() < 2 => Standing::Waiting,
            _ => game.countdown(now).map_or(Standing::Playing, Standing::Starting),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Duel {
    code: String,
    is_public: bool,
    state: Arc<Mutex<State>>,
}

impl Duel {
    pub fn new(court: Arc<Table>, code: String, is_public: bool, seed: u64) -> Self {
        let squash = Format { opponent: Opponent::Person, ..Format::default() };
        let header =
            Header { table: court, options: Options { squash, ..Options::default() }, seed };
        let game = SharedGame::new(LiveGame::new(header, Pace::Full));
        let state = State { game, contestants: Vec::new(), forfeiter: None };
        Self { code, is_public, state: Arc::new(Mutex::new(state)) }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether anyone could still take a seat in it, now or later.
    pub fn is_open(&self, now: Duration) -> bool {
        let mut state = lock(&self.state);
        match state.standing(now) {
            Standing::Forfeited(_) => false,
            // They may yet play again.
            Standing::Over => state.contestants.iter().all(|it| it.absent_since.is_none()),
            _ => true,
        }
    }

    /// Whether it is a quick match that this player could join. Nobody plays themselves.
    pub fn wants(&self, identity: &Identity) -> bool {
        self.is_public
            && matches!(&lock(&self.state).contestants[..], [it] if it.identity != *identity)
    }

    /// Whether it has begun, and this player has a seat in it.
    pub fn awaits(&self, identity: &Identity) -> bool {
        let contestants = &lock(&self.state).contestants;
        contestants.len() == 2 && contestants.iter().any(|it| it.identity == *identity)
    }

    /// Whether a guest of this name has been cut off from it.
    pub fn misses_guest(&self, name: &str) -> bool {
        lock(&self.state).contestants.iter().any(|it| it.is_missing_guest() && it.is_called(name))
    }

    /// Gives a player back their own seat, or else an empty one. A guest has no way to prove who
    /// they are, so any seat that a guest has been cut off from will do, and one with their name first.
    pub fn take_seat(&self, identity: &Identity, name: &str, now: Duration) -> Option<Place> {
        let is_theirs = |it: &Contestant| {
            it.identity == *identity || (identity.is_guest() && it.is_missing_guest())
        };
        let state = lock(&self.state);
        let seats = state.contestants.iter().enumerate().filter(|(_, it)| is_theirs(it));
        let own = seats.min_by_key(|(_, it)| !it.is_called(name)).map(|(index, _)| index);
        let count = state.contestants.len();
        drop(state);
        match own {
            Some(index) => Some(self.occupy(Seat::BOTH[index], now)),
            None => (count < 2).then(|| self.add_player(identity, name, now)),
        }
    }

    /// Gives the next seat, of which there must be one. The arcade's lock keeps others from it.
    pub fn add_player(&self, identity: &Identity, name: &str, now: Duration) -> Place {
        let mut state = lock(&self.state);
        let (seat, identity) = (Seat::BOTH[state.contestants.len()], identity.clone());
        state.game.lock().names[seat as usize] = Some(name.into());
        state.contestants.push(Contestant {
            identity,
            name: name.into(),
            absent_since: None,
            lag: Duration::ZERO,
            takings: 0,
            wants_rematch: false,
        });
        drop(state);
        self.occupy(seat, now)
    }

    fn occupy(&self, seat: Seat, now: Duration) -> Place {
        let state = &mut *lock(&self.state);
        let contestant = &mut state.contestants[seat as usize];
        contestant.takings += 1;
        let place = Place { duel: self.clone(), seat, taking: contestant.takings, updated: now };
        state.welcome(seat, now);
        place
    }
}

/// One player's hold on a seat. Dropping it leaves the seat for them to return to.
#[derive(Debug)]
pub struct Place {
    duel: Duel,
    seat: Seat,
    taking: u32,
    /// When the match was last looked at from here.
    updated: Duration,
}

impl Place {
    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn code(&self) -> &str {
        self.duel.code()
    }

    pub fn is_public(&self) -> bool {
        self.duel.is_public
    }

    pub fn game(&self) -> SharedGame {
        lock(&self.duel.state).game.clone()
    }

    /// Does something to the match, unless the seat has since been taken from here.
    fn with_seat<T>(&self, act: impl FnOnce(&mut State) -> T) -> Option<T> {
        let state = &mut *lock(&self.duel.state);
        (state.contestants[self.seat as usize].takings == self.taking).then(|| act(state))
    }

    /// Runs the ticks that are due, and tells where the match then stands. `seen` is the time that
    /// this player's controls now come from; it is unset while their link is silent.
    pub fn advance(&mut self, now: Duration, seen: Option<Duration>) -> Standing {
        self.updated = now;
        let standing = self.with_seat(|state| {
            let is_missing = matches!(state.standing(now), Standing::Missing(..));
            let contestant = &mut state.contestants[self.seat as usize];
            contestant.lag = seen.map_or(contestant.lag, |seen| now.saturating_sub(seen));
            match (seen, contestant.absent_since) {
                (None, None) if state.contestants.len() == 2 => state.miss(self.seat, now),
                (Some(_), Some(_)) if is_missing => state.welcome(self.seat, now),
                _ => {}
            }
            let lag = state.contestants.iter().map(|it| it.lag).max().unwrap_or_default();
            let mut game = state.game.lock();
            if game.has_stalled(now) {
                game.start(now + COUNTDOWN);
            }
            game.advance(now, now.saturating_sub(lag));
            drop(game);
            state.standing(now)
        });
        standing.unwrap_or(Standing::Moved)
    }

    /// Books a control that was worked at `at`.
    pub fn control(&self, control: squash::Control, at: Duration) {
        self.with_seat(|state| {
            if state.standing(at) == Standing::Playing {
                state.game.lock().submit(Control::Squash(self.seat, control), at);
            }
        });
    }

    pub fn rematch(&self) -> Rematch {
        let contestants = &lock(&self.duel.state).contestants;
        match contestants.get(self.seat.other() as usize) {
            Some(other) if other.absent_since.is_some() => Rematch::Gone(other.name.clone()),
            Some(other) if other.wants_rematch => Rematch::AskedBy(other.name.clone()),
            Some(other) if contestants[self.seat as usize].wants_rematch => {
                Rematch::AskedOf(other.name.clone())
            }
            _ => Rematch::Unasked,
        }
    }

    /// Once both have asked, a new game takes the place of the one that is over.
    pub fn ask_for_rematch(&self, now: Duration) {
        self.with_seat(|state| {
            state.contestants[self.seat as usize].wants_rematch =
                state.standing(now) == Standing::Over;
            if state.contestants.iter().all(|it| it.wants_rematch && it.absent_since.is_none()) {
                let mut game =
                    LiveGame::new(state.game.lock().timeline().header().clone(), Pace::Full);
                game.names = state.game.lock().names.clone();
                state.game = SharedGame::new(game);
                state.contestants.iter_mut().for_each(|it| it.wants_rematch = false);
                state.welcome(self.seat, now);
            }
        });
    }

    /// Gives the match up, unless it is over.
    pub fn resign(&self) {
        self.with_seat(|state| {
            if !state.game.lock().is_over() {
                let name = &state.contestants[self.seat as usize].name;
                state.forfeiter.get_or_insert_with(|| name.clone());
            }
        });
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.with_seat(|state| state.miss(self.seat, self.updated));
    }
}
