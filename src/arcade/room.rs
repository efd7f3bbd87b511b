//! Where a match is held: its code, who may take a seat, and when it begins.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::contest::{Contest, Contestant, Standing};
use super::identity::Identity;
use super::ratings::Ratings;
use super::{battle, duel};
use crate::game::lock;
use crate::game::{Header, Options};
use crate::table::{Mode, Table};

/// How long a quick match of pinball that has two players waits for more.
const GATHERING: Duration = Duration::from_secs(10);

/// Who can find a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Whoever asks for a quick match.
    Public,
    ByCode,
}

#[derive(Debug)]
pub struct State {
    pub contest: Contest,
    /// When it will begin with the players that it has by then.
    pub begins_at: Option<Duration>,
    /// How many times a seat has been taken.
    takings: u32,
}

impl State {
    fn seats(&self) -> usize {
        if self.contest.is_squash() { duel::SEATS } else { battle::SEATS }
    }

    fn has_free_seat(&self) -> bool {
        !self.contest.has_begun() && self.contest.contestants.len() < self.seats()
    }

    /// Starts a new game for those who are here.
    pub fn begin(&mut self, now: Duration) {
        let contest = &mut self.contest;
        contest.contestants.retain(Contestant::is_here);
        for it in &mut contest.contestants {
            let fresh = Contestant::new(it.identity.clone(), &it.name);
            *it = Contestant { recording: it.recording.take(), holder: it.holder, ..fresh };
        }
        contest.games =
            if contest.is_squash() { duel::games(contest) } else { battle::games(contest) };
        (0..contest.contestants.len()).for_each(|seat| self.welcome(seat, now));
    }

    pub fn welcome(&mut self, seat: usize, now: Duration) {
        let welcome = if self.contest.is_squash() { duel::welcome } else { battle::welcome };
        welcome(&mut self.contest, seat, now);
    }

    pub fn standing(&mut self, seat: usize, now: Duration) -> Standing {
        match self.contest.is_squash() {
            _ if !self.contest.has_begun() => Standing::Waiting,
            true => duel::standing(&mut self.contest, now),
            false => battle::standing(&mut self.contest, seat, now),
        }
    }

    /// A player who leaves before it has begun gives up their seat. Any other has it kept.
    pub fn vacate(&mut self, seat: usize, now: Duration) {
        if self.contest.has_begun() {
            return self.contest.miss(seat, now);
        }
        self.contest.contestants.remove(seat);
        self.begins_at.take_if(|_| self.contest.contestants.len() < 2);
    }
}

#[derive(Clone, Debug)]
pub struct Room {
    pub code: Arc<str>,
    pub access: Access,
    pub ratings: Ratings,
    state: Arc<Mutex<State>>,
}

/// How a match on this table is played.
pub fn header(table: &Arc<Table>, seed: u64) -> Header {
    let options: Options =
        if table.mode == Mode::Squash { duel::options() } else { battle::options() };
    Header { table: Arc::clone(table), options, seed }
}

impl Room {
    pub fn new(contest: Contest, code: &str, access: Access, ratings: Ratings) -> Self {
        let state = State { contest, begins_at: None, takings: 0 };
        Self { code: code.into(), access, ratings, state: Arc::new(Mutex::new(state)) }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Whether anyone could still take a seat in it, now or later.
    pub fn is_open(&self, now: Duration) -> bool {
        let mut state = self.lock();
        let standing = state.standing(0, now);
        let mut contestants = state.contest.contestants.iter();
        match standing {
            Standing::Forfeited(_) => false,
            // They may yet play again.
            Standing::Over => contestants.filter(|it| it.is_here()).count() >= 2,
            _ => contestants.any(|it| !it.has_forfeited),
        }
    }

    /// How many wait in it, if it is a quick match of this kind that this player could join. Nobody
    /// plays themselves.
    pub fn wants(&self, mode: Mode, identity: &Identity) -> Option<usize> {
        let state = (self.access == Access::Public).then(|| self.lock())?;
        let Contest { header, contestants, .. } = &state.contest;
        let is_new = contestants.iter().all(|it| it.identity != *identity);
        (header.table.mode == mode && state.has_free_seat() && is_new).then_some(contestants.len())
    }

    /// Whether it is under way, and this player has a seat in it.
    pub fn awaits(&self, identity: &Identity, now: Duration) -> bool {
        let mut state = self.lock();
        let is_theirs = |it: &Contestant| it.identity == *identity && !it.has_forfeited;
        !matches!(state.standing(0, now), Standing::Waiting | Standing::Over)
            && state.contest.contestants.iter().any(is_theirs)
    }

    /// Whether a guest of this name has been cut off from it.
    pub fn misses_guest(&self, name: &str) -> bool {
        let contestants = &self.lock().contest.contestants;
        contestants.iter().any(|it| it.is_missing_guest() && it.is_called(name))
    }

    /// Gives a player back their own seat, or else an empty one, and tells the number that holds
    /// it. A guest has no way to prove who they are, so any seat that a guest has been cut off from
    /// will do, and one with their name first.
    pub fn take_seat(&self, identity: &Identity, name: &str, now: Duration) -> Option<u32> {
        let is_theirs = |it: &Contestant| {
            it.identity == *identity || (identity.is_guest() && it.is_missing_guest())
        };
        let state = &mut *self.lock();
        let seats = state.contest.contestants.iter().enumerate().filter(|(_, it)| is_theirs(it));
        let seat = match seats.min_by_key(|(_, it)| !it.is_called(name)) {
            Some((seat, _)) => seat,
            None if state.has_free_seat() => {
                state.contest.contestants.push(Contestant::new(identity.clone(), name));
                state.contest.contestants.len() - 1
            }
            None => return None,
        };
        state.takings += 1;
        state.contest.contestants[seat].holder = state.takings;
        match state.contest.contestants.len() {
            _ if state.contest.has_begun() => state.welcome(seat, now),
            count if count == state.seats() => state.begin(now),
            2.. if self.access == Access::Public => {
                _ = state.begins_at.get_or_insert(now + GATHERING)
            }
            _ => {}
        }
        Some(state.takings)
    }
}
