//! A game that this person plays by themselves, or with others at their keyboard.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::context::Context;
use super::input::{Controller, Intent};
use super::level;
use super::scoring::{self, Claim};
use super::session::Session;
use super::setup::Request;
use crate::game::{Control, EventKind, Options, Play};
use crate::profile::Entry;
use crate::table::{Mode, Table};

/// The countdown before a moving ball goes on: how many beats, and how long each is.
const COUNTDOWN: u32 = 3;
const BEAT: Duration = Duration::from_millis(400);

/// Whether what the player achieves counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// It is their own unaided work.
    Ranked,
    /// It was, and it has gone to the store.
    Recorded,
    Unranked,
}

#[derive(Debug)]
pub struct OwnGame {
    pub session: Session,
    pub controller: Controller,
    pub ranking: Ranking,
    /// Its place in the campaign, if it is a level.
    pub level: Option<usize>,
}

impl OwnGame {
    pub fn start(
        table: &Arc<Table>,
        options: Options,
        level: Option<usize>,
        cx: &mut Context,
    ) -> Self {
        let session = Session::start(table, Options { autopilot: false, ..options }, cx);
        let ranking = if session.is_practice() { Ranking::Unranked } else { Ranking::Ranked };
        Self { session, controller: Controller::default(), ranking, level }
    }

    /// Takes the controls of a demo.
    pub fn take_over(session: Session) -> Self {
        session.game.lock().act_now(Control::Autopilot(false));
        session.game.lock().stop();
        Self { session, controller: Controller::default(), ranking: Ranking::Unranked, level: None }
    }

    /// Works the controls, and tells whether that is what the action does.
    pub fn work(&mut self, intent: Intent, now: Duration) -> bool {
        let is_control = self.controller.work(intent, self.session.table(), now);
        self.submit_controls();
        is_control
    }

    fn submit_controls(&mut self) {
        for (at, control) in self.controller.take_controls() {
            self.session.game.lock().submit(control, at);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Duration) {
        self.controller.buttons.advance(now);
        self.submit_controls();
        self.session.game.lock().advance(now);
        self.session.follow(now, |event| {
            if matches!(event.kind, EventKind::Tilted | EventKind::BallLost { is_last: true }) {
                self.controller.buttons.unlatch(now);
            }
        });
    }

    /// Starts the clock again. A moving ball waits for a countdown.
    pub fn resume(&mut self, now: Duration) {
        let mut game = self.session.game.lock();
        if game.is_stopped() {
            let mut balls = game.game().stage().world.balls().iter();
            let warns = balls.any(|ball| ball.velocity != DVec2::ZERO) && !game.game().is_frozen();
            game.start(if warns { now + BEAT * COUNTDOWN } else { now });
        }
    }

    /// Stops the clock, with the player's hands off the controls.
    pub fn stop(&mut self, now: Duration) {
        self.controller.buttons.let_go(now);
        self.submit_controls();
        self.session.game.lock().stop();
    }

    /// The number that the countdown is on, and when it next changes.
    pub fn countdown(&self, now: Duration) -> Option<(u32, Duration)> {
        let left = self.session.game.lock().countdown(now)?;
        let number = left.as_nanos().div_ceil(BEAT.as_nanos()) as u32;
        Some((number, now + left - BEAT * (number - 1)))
    }

    pub fn has_won_level(&self, cx: &Context) -> bool {
        let Some(level) = self.level.map(|index| &cx.facts.levels[index]) else { return false };
        matches!(self.session.game.lock().game().play(), Play::Pinball(it) if level::is_won(level, it))
    }

    pub fn is_over(&self, cx: &Context) -> bool {
        self.has_won_level(cx) || self.session.game.lock().game().is_over()
    }

    /// Whether leaving now would cut a scored game short.
    pub fn is_under_way(&self, cx: &Context) -> bool {
        !self.has_won_level(cx) && self.session.game.lock().game().is_under_way()
    }

    /// Whether its scores are the kind that goes on a list.
    pub fn is_listed(&self) -> bool {
        self.session.table().mode == Mode::Pinball
            && self.ranking != Ranking::Unranked
            && self.level.is_none()
    }

    /// Each pinball player's score.
    pub fn scores(&self) -> Vec<u64> {
        match self.session.game.lock().game().play() {
            Play::Pinball(pinball) => pinball.players().iter().map(|player| player.score).collect(),
            _ => Vec::new(),
        }
    }

    /// Saves what has been achieved, once: the game is over, or is being left. Gives the scores that
    /// made a list.
    pub fn record(&mut self, cx: &mut Context) -> Vec<Claim> {
        if self.ranking != Ranking::Ranked {
            return Vec::new();
        }
        self.ranking = Ranking::Recorded;
        if let Some(index) = self.level.filter(|_| self.has_won_level(cx)) {
            let id = cx.facts.levels[index].id.clone();
            cx.facts.records.win(&id);
            cx.requests.push(Request::Keep(Entry::LevelWon(id)));
        }
        let scores = if self.is_listed() { self.scores() } else { Vec::new() };
        scoring::record(self.session.table(), &scores, cx)
    }
}
