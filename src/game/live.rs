//! Keeps a timeline up with real time. This is the one loop that runs every game that anyone sees.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::clock::{Clock, Pace};
use super::control::Control;
use super::header::Header;
use super::moment::Moment;
use super::play::Game;
use super::timeline::Timeline;

/// It is always told the time, as a span from any fixed start.
#[derive(Debug)]
pub struct LiveGame {
    timeline: Timeline,
    pace: Pace,
    /// Unset while the game is stopped.
    clock: Option<Clock>,
    /// What the people in a squash match are called, by seat. Names do not affect play.
    pub names: [Option<String>; 2],
}

impl LiveGame {
    /// A game that waits to be started.
    pub fn new(header: Header, pace: Pace) -> Self {
        Self { timeline: Timeline::new(header), pace, clock: None, names: [None, None] }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// Has the next tick begin at `at`, which may be yet to come.
    pub fn start(&mut self, at: Duration) {
        self.clock = Some(Clock::new(at, self.game().ticks(), self.pace));
    }

    pub fn stop(&mut self) {
        self.clock = None;
    }

    pub fn is_stopped(&self) -> bool {
        self.clock.is_none()
    }

    /// How long it is until a game that has been started goes on, if it has not yet.
    pub fn countdown(&self, now: Duration) -> Option<Duration> {
        Some(self.clock?.start().saturating_sub(now)).filter(|left| !left.is_zero())
    }

    /// Books a control that was worked at `at`.
    pub fn submit(&mut self, control: Control, at: Duration) {
        match self.clock {
            Some(_) if self.game().is_frozen() => {
                self.act_now(control);
                self.start(at);
            }
            Some(clock) => self.timeline.submit(clock.moment(at), control),
            None => self.timeline.submit(Moment::at_tick(self.game().ticks()), control),
        }
    }

    /// Gives a control a tick of its own, so that it shows in a game that is standing still.
    pub fn act_now(&mut self, control: Control) {
        self.timeline.submit(Moment::at_tick(self.game().ticks()), control);
        self.timeline.step();
    }

    /// Whether it should have been running, and has not been for a long time. A player has then
    /// missed what they would need to go on with.
    pub fn has_stalled(&self, now: Duration) -> bool {
        self.deadline().is_some()
            && self.clock.is_some_and(|it| it.has_stalled(self.game().ticks(), now))
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Duration) {
        while self.deadline().is_some()
            && self
                .clock
                .as_mut()
                .is_some_and(|clock| clock.is_due(self.timeline.game().ticks(), now))
        {
            self.timeline.step();
        }
    }

    /// When the next tick is due. There is none while nothing can move.
    pub fn deadline(&self) -> Option<Duration> {
        let game = self.game();
        Some(self.clock?.deadline(game.ticks())).filter(|_| !game.is_frozen() && !game.is_over())
    }
}

/// A game that its players and its spectators all hold. Whichever player reaches a tick first runs
/// it.
#[derive(Clone, Debug)]
pub struct SharedGame(Arc<Mutex<LiveGame>>);

impl SharedGame {
    pub fn new(game: LiveGame) -> Self {
        Self(Arc::new(Mutex::new(game)))
    }

    /// One holder's panic must not lock the others out.
    pub fn lock(&self) -> MutexGuard<'_, LiveGame> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for SharedGame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
