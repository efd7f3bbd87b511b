//! One game as a person has it: running, counting down, or set aside.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::hands::Hands;
use super::link::{Link, Source};
use crate::game::pinball::{Happening, Supply};
use crate::game::squash::Opponent;
use crate::game::{Clock, Control, Game, Moment, Options, Pace, Play};
use crate::profile::Context;
use crate::table::{Mode, Table};

/// The countdown before a moving ball goes on: how many beats, and how long each is.
const COUNTDOWN: u32 = 3;
const BEAT: Duration = Duration::from_millis(400);

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Demo,
    /// The table behind the title menu.
    Backdrop,
    /// Nobody here: it is another visitor's game.
    Spectator,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Stopped,
    /// Until this time.
    CountingDown(Duration),
    Running(Clock),
}

#[derive(Debug)]
pub struct Session {
    pub game: Game,
    pub options: Options,
    pub role: Role,
    pub hands: Hands,
    pub predicts: bool,
    /// Whether the score is the player's own unaided work.
    pub is_ranked: bool,
    /// Whether its scores have gone to the store.
    pub is_recorded: bool,
    /// Its place in the campaign.
    pub level: Option<usize>,
    /// Set if the game is a copy of one that runs elsewhere.
    pub link: Option<Link>,
    pace: Pace,
    run: Run,
}

impl Session {
    pub fn new(table: Arc<Table>, options: Options, role: Role, now: Duration) -> Self {
        let mut game = Game::new(table, &options);
        game.set_autopilot(role != Role::Player);
        let is_practice =
            game.table().mode == Mode::Pinball && options.pinball.balls == Supply::Unlimited;
        let pace = if is_practice { Pace::Slow } else { Pace::Full };
        let is_ranked = role == Role::Player && !is_practice;
        let run = Run::Running(Clock::new(now, 0, pace));
        Self {
            game,
            options,
            role,
            hands: Hands::default(),
            predicts: false,
            is_ranked,
            is_recorded: false,
            level: None,
            link: None,
            pace,
            run,
        }
    }

    pub fn mode(&self) -> Mode {
        self.game.table().mode
    }

    pub fn is_practice(&self) -> bool {
        self.pace == Pace::Slow
    }

    /// Which keys apply.
    pub fn context(&self) -> Context {
        match self.mode() {
            Mode::Pinball => Context::Pinball,
            Mode::Squash if self.options.squash.opponent == Opponent::Person => Context::SquashPair,
            Mode::Squash => Context::Squash,
            Mode::Sandbox => Context::Sandbox,
        }
    }

    /// Whether leaving now would cut a scored game short.
    pub fn is_under_way(&self) -> bool {
        self.role == Role::Player && self.game.is_under_way()
    }

    /// Whether it has been played out or given up.
    pub fn is_over(&self, now: Duration) -> bool {
        self.game.is_over() || self.link.as_ref().is_some_and(|link| link.forfeiter(now).is_some())
    }

    /// Stops or starts the clock. A player gets a countdown before a moving ball goes on.
    pub fn set_running(&mut self, running: bool, now: Duration) {
        match self.run {
            _ if self.link.is_some() => {}
            Run::Stopped if running => {
                let moving =
                    self.game.stage().world.balls().iter().any(|ball| ball.velocity != DVec2::ZERO);
                let warned = moving && self.role == Role::Player && !self.game.is_frozen();
                self.run = Run::CountingDown(if warned { now + BEAT * COUNTDOWN } else { now });
                self.advance(now);
            }
            Run::CountingDown(_) | Run::Running(_) if !running => {
                self.hands.let_go(now);
                self.pass_controls();
                self.run = Run::Stopped;
            }
            _ => {}
        }
    }

    /// Whether it is waiting for a player.
    pub fn is_stopped(&self, now: Duration) -> bool {
        match &self.link {
            Some(link) => link.is_waiting(now),
            None => matches!(self.run, Run::Stopped) || self.game.is_frozen(),
        }
    }

    /// The number that the countdown is on.
    pub fn countdown(&self, now: Duration) -> Option<u64> {
        let Run::CountingDown(until) = self.run else { return None };
        Some(until.saturating_sub(now).as_millis().div_ceil(BEAT.as_millis()).max(1) as u64)
    }

    pub fn control(&mut self, control: Control, now: Duration) {
        if let Some(link) = &self.link {
            if let (Source::Duel(duel, seat), Control::Squash(_, control)) = (&link.source, control)
            {
                duel.control(*seat, control, now);
            }
            return;
        }
        let at = match &mut self.run {
            // A frozen game's clock has stood still, and must not now make up for it.
            Run::Running(clock) if self.game.is_frozen() => {
                *clock = Clock::new(now, self.game.ticks(), self.pace);
                clock.moment(now)
            }
            Run::Running(clock) => clock.moment(now),
            _ => Moment::at_tick(self.game.ticks()),
        };
        self.game.control(at, control);
    }

    fn pass_controls(&mut self) {
        for (at, control) in std::mem::take(&mut self.hands.controls) {
            self.control(Control::Pinball(control), at);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Duration) {
        if let Some(link) = &mut self.link {
            if let Some(copy) = link.poll(now) {
                self.game = copy;
            }
            return;
        }
        if let Run::CountingDown(until) = self.run
            && now >= until
        {
            self.run = Run::Running(Clock::new(now, self.game.ticks(), self.pace));
        }
        self.hands.advance(now);
        while let Run::Running(clock) = &mut self.run
            && !self.game.is_frozen()
            && clock.is_due(self.game.ticks(), now)
        {
            self.pass_controls();
            self.game.tick();
            if let Play::Pinball(pinball) = self.game.play() {
                let emptied = pinball.live_balls().next().is_none();
                let clears = |happening: &Happening| {
                    *happening == Happening::Tilted
                        || (emptied && matches!(happening, Happening::Lost { .. }))
                };
                if pinball.happenings().iter().any(clears) {
                    self.hands.unlatch(now);
                }
            }
        }
    }

    /// When it next needs attention.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        if let Some(link) = &self.link {
            return Some(link.due);
        }
        match self.run {
            Run::CountingDown(until) => Some(until - BEAT * (self.countdown(now)? as u32 - 1)),
            Run::Running(clock) if !self.game.is_frozen() => {
                Some(clock.deadline(self.game.ticks()))
            }
            _ => None,
        }
    }
}
