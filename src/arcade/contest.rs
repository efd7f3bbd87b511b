//! One match between visitors: who is in it, and their games. `duel.rs` and `battle.rs` have the
//! rules for each kind.

use std::sync::Arc;
use std::time::Duration;

use super::identity::Identity;
use crate::game::pinball::Hazard;
use crate::game::{Bookmark, Header, SharedGame};
use crate::replay::Replay;
use crate::table::Mode;

/// How long a match waits for a player who was cut off.
pub const GRACE: Duration = Duration::from_secs(30);

/// The pause before it starts, and before it goes on.
pub const COUNTDOWN: Duration = Duration::from_secs(3);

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

#[derive(Debug)]
pub struct Contestant {
    pub identity: Identity,
    pub name: String,
    /// Set if they are not here at all, and this is played in their place.
    pub recording: Option<Arc<Replay>>,
    /// Tells which place holds the seat. It changes whenever the seat is taken.
    pub holder: u32,
    pub absent_since: Option<Duration>,
    /// How long they may be absent.
    pub grace: Duration,
    pub has_forfeited: bool,
    /// How far back their controls are taken.
    pub lag: Duration,
    pub wants_rematch: bool,
    pub progress: Progress,
}

/// What a contestant has done in one game of a match.
#[derive(Debug, Default)]
pub struct Progress {
    pub bookmark: Bookmark,
    pub hazards_sent: usize,
    /// The last hazard that they have yet to be told of, and who sent it.
    pub attack: Option<(Hazard, String)>,
    /// Their rating before the game and after it, if it was rated.
    pub rating: Option<[i64; 2]>,
}

impl Contestant {
    pub fn new(identity: Identity, name: &str) -> Self {
        Self {
            identity,
            name: name.into(),
            recording: None,
            holder: 0,
            absent_since: None,
            grace: GRACE,
            has_forfeited: false,
            lag: Duration::ZERO,
            wants_rematch: false,
            progress: Progress::default(),
        }
    }

    pub fn is_here(&self) -> bool {
        self.absent_since.is_none() && !self.has_forfeited
    }

    /// How long they have left to return, if they are absent.
    pub fn time_left(&self, now: Duration) -> Option<Duration> {
        Some((self.absent_since? + self.grace).saturating_sub(now))
    }

    pub fn is_missing_guest(&self) -> bool {
        self.identity.is_guest() && self.absent_since.is_some() && !self.has_forfeited
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

#[derive(Debug)]
pub struct Contest {
    pub header: Header,
    pub contestants: Vec<Contestant>,
    /// One for each contestant, once it has begun. In squash both are the same game.
    pub games: Vec<SharedGame>,
}

impl Contest {
    pub fn is_squash(&self) -> bool {
        self.header.table.mode == Mode::Squash
    }

    pub fn has_begun(&self) -> bool {
        !self.games.is_empty()
    }

    /// Stops a player's game. They are first missed when its next tick is due.
    pub fn miss(&mut self, seat: usize, now: Duration) {
        let mut game = self.games[seat].lock();
        self.contestants[seat].absent_since.get_or_insert(game.deadline().unwrap_or(now));
        game.stop();
    }

    /// Runs the ticks of a player's game that are due, and confirms those that are `lag` old.
    pub fn run(&self, seat: usize, lag: Duration, now: Duration) {
        let mut game = self.games[seat].lock();
        if game.has_stalled(now) {
            game.start(now + COUNTDOWN);
        }
        game.advance(now, now.saturating_sub(lag));
    }
}
