//! One player's hold on a seat in a match, and the match as they see it.

use std::sync::Arc;
use std::time::Duration;

use super::contest::{Contest, Contestant, Standing};
use super::identity::Identity;
use super::room::{self, Access, Room, State};
use super::{battle, duel};
use crate::game::pinball::Hazard;
use crate::game::squash::Seat;
use crate::game::{Control, SharedGame};
use crate::replay::Replay;
use crate::table::Mode;

/// A match that has yet to begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gathering {
    pub table: String,
    pub mode: Mode,
    /// Unset for a quick match.
    pub code: Option<Arc<str>>,
    pub names: Vec<String>,
    /// The seconds until it begins, once that is settled.
    pub seconds: Option<u64>,
}

/// One of a match's players, as it is now.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub game: SharedGame,
    pub score: u64,
    pub is_oneself: bool,
    pub is_recording: bool,
    pub has_forfeited: bool,
    /// Before the match and after it, once it has been rated.
    pub rating: Option<[i64; 2]>,
}

/// Whether those who have finished a match will play another, as one of them sees it. Each has the
/// names of the others whom it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rematch {
    Unasked,
    AskedOf(String),
    AskedBy(String),
    Gone(String),
}

/// Dropping it leaves the seat for them to return to.
#[derive(Debug)]
pub struct Place {
    room: Room,
    holder: u32,
    /// When the match was last looked at from here.
    updated: Duration,
}

impl Place {
    pub(super) fn take(
        room: &Room,
        identity: &Identity,
        name: &str,
        now: Duration,
    ) -> Option<Self> {
        let holder = room.take_seat(identity, name, now)?;
        Some(Self { room: room.clone(), holder, updated: now })
    }

    /// A match of pinball against a recording, in a room that nobody else can find.
    pub fn against(replay: &Arc<Replay>, name: &str, now: Duration) -> Self {
        let recording = Some(Arc::clone(replay));
        let own = Contestant { holder: 1, ..Contestant::new(Identity::Guest(0), "You") };
        let contestants =
            vec![own, Contestant { recording, ..Contestant::new(Identity::Guest(1), name) }];
        let header = room::header(&replay.header.table, replay.header.seed);
        let contest = Contest { header, contestants, games: Vec::new() };
        let room = Room::new(contest, "", Access::ByCode, Default::default());
        room.lock().begin(now);
        Self { room, holder: 1, updated: now }
    }

    pub fn code(&self) -> &str {
        &self.room.code
    }

    pub fn mode(&self) -> Mode {
        self.room.lock().contest.header.table.mode
    }

    /// Does something to the match, unless the seat has since been taken from here.
    fn with_seat<T>(&self, act: impl FnOnce(&mut State, usize) -> T) -> Option<T> {
        let state = &mut *self.room.lock();
        let seat = state.contest.contestants.iter().position(|it| it.holder == self.holder)?;
        let result = act(state, seat);
        if state.contest.is_squash() && state.contest.has_begun() {
            duel::rate(&mut state.contest, &self.room.ratings);
        }
        Some(result)
    }

    /// Their game and their side of a court, once the match has begun.
    pub fn game(&self) -> Option<(SharedGame, Seat)> {
        let game = |state: &mut State, seat: usize| {
            Some((state.contest.games.get(seat)?.clone(), Seat::BOTH[seat % 2]))
        };
        self.with_seat(game)?
    }

    pub fn gathering(&self, now: Duration) -> Gathering {
        let State { contest, begins_at, .. } = &*self.room.lock();
        Gathering {
            table: contest.header.table.name.clone(),
            mode: contest.header.table.mode,
            code: (self.room.access == Access::ByCode).then(|| Arc::clone(&self.room.code)),
            names: contest.contestants.iter().map(|it| it.name.clone()).collect(),
            seconds: begins_at.map(|at| at.saturating_sub(now).as_secs_f64().ceil() as u64),
        }
    }

    /// Has it begin without waiting for more players.
    pub fn begin(&self, now: Duration) {
        self.with_seat(|state, _| {
            state.begins_at = (state.contest.contestants.len() >= 2).then_some(now)
        });
    }

    /// Runs the ticks that are due, and tells where the match then stands. `seen` is the time that
    /// this player's controls now come from; it is unset while their link is silent.
    pub fn advance(&mut self, now: Duration, seen: Option<Duration>) -> Standing {
        self.updated = now;
        let standing = self.with_seat(|state, seat| {
            if !state.contest.has_begun() {
                if state.begins_at.take_if(|at| *at <= now).is_some() {
                    state.begin(now);
                }
                return state.standing(seat, now);
            }
            let contestant = &mut state.contest.contestants[seat];
            contestant.lag = seen.map_or(contestant.lag, |seen| now.saturating_sub(seen));
            match (seen, contestant.absent_since) {
                (None, None) => state.contest.miss(seat, now),
                (Some(_), Some(_))
                    if !matches!(state.standing(seat, now), Standing::Forfeited(_)) =>
                {
                    state.welcome(seat, now);
                }
                _ => {}
            }
            match state.contest.is_squash() {
                true => duel::advance(&state.contest, seat, now),
                false => battle::advance(&mut state.contest, seat, now),
            }
            state.standing(seat, now)
        });
        standing.unwrap_or(Standing::Moved)
    }

    /// Books a control that was worked at `at`.
    pub fn control(&self, control: Control, at: Duration) {
        self.with_seat(|state, seat| {
            let control = match control {
                Control::Squash(_, control) => Control::Squash(Seat::BOTH[seat % 2], control),
                other => other,
            };
            if state.standing(seat, at) == Standing::Playing {
                state.contest.games[seat].lock().submit(control, at);
            }
        });
    }

    /// Everyone in it, the leader first.
    pub fn entrants(&self) -> Vec<Entrant> {
        let contest = &self.room.lock().contest;
        let entrant = |(it, game): (&Contestant, &SharedGame)| Entrant {
            name: it.name.clone(),
            game: game.clone(),
            score: game.lock().game().score(),
            is_oneself: it.holder == self.holder,
            is_recording: it.recording.is_some(),
            has_forfeited: it.has_forfeited,
            rating: it.progress.rating,
        };
        let mut all: Vec<_> = contest.contestants.iter().zip(&contest.games).map(entrant).collect();
        all.sort_by_key(|it| (it.has_forfeited, std::cmp::Reverse(it.score)));
        all
    }

    /// The hazard that has been sent since this was last asked, and by whom if not from here.
    pub fn take_attack(&self) -> Option<(Hazard, Option<String>)> {
        self.with_seat(|state, seat| {
            let own = &mut state.contest.contestants[seat];
            let (hazard, name) = own.progress.attack.take()?;
            Some((hazard, (name != own.name).then_some(name)))
        })?
    }

    pub fn rematch(&self) -> Rematch {
        let contestants = &self.room.lock().contest.contestants;
        let names = |wanted: fn(&Contestant) -> bool| {
            let others = contestants.iter().filter(|it| it.holder != self.holder && wanted(it));
            let names: Vec<&str> = others.map(|it| it.name.as_str()).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let has_asked = contestants.iter().any(|it| it.holder == self.holder && it.wants_rematch);
        let rematch = match names(Contestant::is_here) {
            None => names(|_| true).map(Rematch::Gone),
            _ if has_asked => names(|it| it.is_here() && !it.wants_rematch).map(Rematch::AskedOf),
            _ => names(|it| it.is_here() && it.wants_rematch).map(Rematch::AskedBy),
        };
        rematch.unwrap_or(Rematch::Unasked)
    }

    /// Once all who are still here have asked, a new game takes the place of the one that is over.
    pub fn ask_for_rematch(&self, now: Duration) {
        self.with_seat(|state, seat| {
            state.contest.contestants[seat].wants_rematch =
                state.standing(seat, now) == Standing::Over;
            let Contest { contestants, header, .. } = &mut state.contest;
            let here = || contestants.iter().filter(|it| it.is_here());
            if here().count() >= 2 && here().all(|it| it.wants_rematch || it.recording.is_some()) {
                header.seed =
                    header.seed.wrapping_add(here().all(|it| it.recording.is_none()).into());
                state.begin(now);
            }
        });
    }

    /// Gives the match up, unless their game is over.
    pub fn resign(&self) {
        self.with_seat(|state, seat| {
            let is_squash = state.contest.is_squash();
            let Contest { contestants, games, .. } = &mut state.contest;
            let is_running = games.get(seat).is_some_and(|game| !game.lock().is_over());
            // Whoever is left on a court has won already.
            let has_won = is_squash && contestants.iter().any(|it| it.has_forfeited);
            contestants[seat].has_forfeited |= is_running && !has_won;
        });
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.with_seat(|state, seat| state.vacate(seat, self.updated));
    }
}
