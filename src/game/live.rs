//! Keeps a timeline up with real time. This is the one loop that runs every game that anyone sees.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::clock::{Clock, Pace};
use super::control::Control;
use super::header::Header;
use super::lock::lock;
use super::moment::Moment;
use super::play::Game;
use super::timeline::Timeline;

/// It is always told the time, as a span from any fixed start. A remote player's controls come with
/// the earlier time that they were looking at.
#[derive(Debug)]
pub struct LiveGame {
    timeline: Timeline,
    pace: Pace,
    /// Unset while the game is stopped.
    clock: Option<Clock>,
    /// The tick at which a recording stops.
    end: u64,
    /// How long after its end a tick is confirmed.
    lag: Duration,
    /// No control is booked before this, so that those on either side of a stop keep their order.
    earliest: Moment,
    /// What the people in a squash match are called, by seat. Names do not affect play.
    pub names: [Option<String>; 2],
}

impl LiveGame {
    /// A game that waits to be started.
    pub fn new(header: Header, pace: Pace) -> Self {
        Self::on(Timeline::new(header), pace)
    }

    pub fn on(timeline: Timeline, pace: Pace) -> Self {
        Self {
            timeline,
            pace,
            clock: None,
            end: u64::MAX,
            lag: Duration::ZERO,
            earliest: Moment::default(),
            names: Default::default(),
        }
    }

    /// A copy that waits to play these ticks over again.
    pub fn rerun(&self, ticks: Range<u64>, pace: Pace) -> Self {
        let mut timeline = self.timeline.clone();
        timeline.jump(ticks.start);
        Self { names: self.names.clone(), ..Self::on(timeline, pace) }.ending_at(ticks.end)
    }

    /// A copy that waits to go its own way from a tick that has been run.
    pub fn branch(&self, tick: u64, pace: Pace) -> Self {
        Self::on(self.rerun(tick..tick, pace).timeline.branch(), pace)
    }

    pub fn ending_at(self, end: u64) -> Self {
        Self { end, ..self }
    }

    pub fn has_reached_end(&self) -> bool {
        self.game().ticks() >= self.end
    }

    /// Stops a recording, and takes it to a tick. The next tick is run, and any other is sought.
    pub fn go_to(&mut self, tick: u64) {
        self.clock = None;
        match tick.min(self.end) {
            next if next == self.game().ticks() + 1 => self.timeline.step(),
            tick => self.timeline.jump(tick),
        }
    }

    /// It takes effect at the next start.
    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
    }

    /// The timeline, with every late control taken in.
    pub fn settled(&mut self) -> &Timeline {
        self.timeline.advance(self.game().ticks(), 0);
        &self.timeline
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// Has the next tick begin at `at`, which may be yet to come.
    pub fn start(&mut self, at: Duration) {
        self.confirm();
        self.clock = Some(Clock::new(at, self.game().ticks(), self.pace));
    }

    pub fn stop(&mut self) {
        self.confirm();
        if self.clock.take().is_some() {
            self.earliest = Moment(Moment::at_tick(self.game().ticks() + 1).0 - 1);
        }
    }

    /// Makes all that has been run final, since no rewind may cross a break in the clock.
    fn confirm(&mut self) {
        let ticks = self.game().ticks();
        self.timeline.advance(ticks, ticks);
    }

    /// Whether it has ended, beyond the reach of a late control.
    pub fn is_over(&self) -> bool {
        self.game().is_over() && self.timeline.is_confirmed()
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
            clock => {
                let moment = clock.map(|clock| clock.moment(at)).unwrap_or_default();
                self.timeline.submit(moment.max(self.earliest), control);
            }
        }
    }

    /// Gives a control a tick of its own, so that it shows in a game that is standing still.
    pub fn act_now(&mut self, control: Control) {
        self.timeline.submit(Moment::at_tick(self.game().ticks()).max(self.earliest), control);
        self.timeline.step();
    }

    /// Whether it should have been running, and has not been for a long time. A player has then
    /// missed what they would need to go on with.
    pub fn has_stalled(&self, now: Duration) -> bool {
        self.deadline().is_some()
            && self.clock.is_some_and(|it| it.has_stalled(self.game().ticks(), now))
    }

    /// Runs the ticks that are due, and confirms those that ended by `seen`. No control can still
    /// come from before then.
    pub fn advance(&mut self, now: Duration, seen: Duration) {
        self.lag = now.saturating_sub(seen);
        let Some(clock) = &mut self.clock else { return };
        loop {
            let (game, tick) = (self.timeline.game(), self.timeline.game().ticks());
            let can_run = !game.is_frozen() && !game.is_over() && tick < self.end;
            let runs = can_run && clock.is_due(tick, now);
            if runs || game.is_over() {
                self.timeline.advance(tick + u64::from(runs), clock.moment(seen).tick());
            }
            if !runs {
                return;
            }
        }
    }

    /// When the next tick is due, or the last is confirmed. There is none while nothing can change.
    pub fn deadline(&self) -> Option<Duration> {
        let (game, clock) = (self.game(), self.clock?);
        match game.is_over() {
            true if self.timeline.is_confirmed() => None,
            true => Some(clock.deadline(game.ticks() - 1) + self.lag),
            false => {
                (!game.is_frozen() && !self.has_reached_end()).then(|| clock.deadline(game.ticks()))
            }
        }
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

    pub fn lock(&self) -> MutexGuard<'_, LiveGame> {
        lock(&self.0)
    }
}

impl PartialEq for SharedGame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
