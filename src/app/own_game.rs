//! A game that this person plays by themselves, or with others at their keyboard.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::context::Context;
use super::input::{Controller, Intent};
use super::scoring::{self, Claim};
use super::session::Session;
use super::setup::Request;
use super::{ladder, level};
use crate::arcade::KeptGame;
use crate::game::squash::{Feat, Opponent, Rival, Squash};
use crate::game::{Control, EventKind, Options, Play};
use crate::profile::{Correction, Entry};
use crate::table::{Mode, Side, Table};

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
    /// Whether it must count down before it goes on, even if no ball is moving.
    pub was_cut_off: bool,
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
        Self::new(session, ranking, level)
    }

    fn new(session: Session, ranking: Ranking, level: Option<usize>) -> Self {
        Self { session, controller: Controller::default(), ranking, level, was_cut_off: false }
    }

    /// What another connection would need to go on with it.
    pub fn kept(&self) -> KeptGame {
        KeptGame {
            game: self.session.game.clone(),
            is_ranked: self.ranking == Ranking::Ranked,
            level: self.level,
            latches: self.controller.buttons.latches(),
        }
    }

    pub fn from_kept(kept: KeptGame, cx: &Context) -> Self {
        let ranking = if kept.is_ranked { Ranking::Ranked } else { Ranking::Unranked };
        let mut game = Self::new(Session::join(kept.game), ranking, kept.level);
        for side in Side::BOTH.into_iter().filter(|&side| kept.latches[side as usize]) {
            game.controller.buttons.latch(side, cx.seen);
        }
        Self { was_cut_off: true, ..game }
    }

    /// The time that the player's controls come from. Nothing in the sandbox needs timing.
    pub fn seen(&self, cx: &Context) -> Duration {
        if self.session.table().mode == Mode::Sandbox { cx.now } else { cx.seen }
    }

    /// Takes the controls of a demo.
    pub fn take_over(session: Session) -> Self {
        session.game.lock().act_now(Control::Autopilot(false));
        session.game.lock().stop();
        Self::new(session, Ranking::Unranked, None)
    }

    /// Works the controls, and tells whether that is what the action does.
    pub fn work(&mut self, intent: Intent, cx: &Context) -> bool {
        let is_control = self.controller.work(intent, self.session.table(), self.seen(cx));
        self.submit_controls();
        is_control
    }

    fn submit_controls(&mut self) {
        for (at, control) in self.controller.take_controls() {
            self.session.game.lock().submit(control, at);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, cx: &Context) {
        let seen = self.seen(cx);
        self.controller.buttons.advance(seen);
        self.submit_controls();
        let mut game = self.session.game.lock();
        let is_set_by_hand =
            matches!(cx.facts.correction(), Correction::Fixed(it) if !it.is_zero());
        if is_set_by_hand && game.deadline().is_some() {
            self.ranking = Ranking::Unranked;
        }
        game.advance(cx.now, seen);
        drop(game);
        self.session.follow(cx.now, |event| {
            if matches!(event.kind, EventKind::Tilted | EventKind::BallLost { is_last: true }) {
                self.controller.buttons.unlatch(seen);
            }
        });
    }

    /// Starts the clock again. A moving ball waits for a countdown.
    pub fn resume(&mut self, now: Duration) {
        let mut game = self.session.game.lock();
        if game.is_stopped() {
            let mut balls = game.game().stage().world.balls().iter();
            let is_moving = balls.any(|ball| ball.velocity != DVec2::ZERO)
                && !game.game().squash().is_some_and(Squash::is_between_rallies);
            let warns =
                (std::mem::take(&mut self.was_cut_off) || is_moving) && !game.game().is_frozen();
            game.start(if warns { now + BEAT * COUNTDOWN } else { now });
        }
    }

    /// Stops the clock, with the player's hands off the controls.
    pub fn stop(&mut self, cx: &Context) {
        self.session.game.lock().stop();
        self.controller.let_go(self.seen(cx));
        self.submit_controls();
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
        self.has_won_level(cx) || self.session.game.lock().is_over()
    }

    /// Whether leaving now would cut a scored game short.
    pub fn is_under_way(&self, cx: &Context) -> bool {
        !self.has_won_level(cx) && self.session.game.lock().game().is_under_way()
    }

    /// Whether its scores are the kind that goes on a list.
    pub fn is_listed(&self) -> bool {
        self.session.list.is_some() && self.ranking != Ranking::Unranked && self.level.is_none()
    }

    /// Each pinball player's score, or the first squash player's.
    pub fn scores(&self) -> Vec<u64> {
        match self.session.game.lock().game().play() {
            Play::Pinball(pinball) => pinball.players().iter().map(|player| player.score).collect(),
            Play::Squash(squash) => vec![squash.points()],
            Play::Sandbox(_) => Vec::new(),
        }
    }

    pub fn is_on_ladder(&self) -> bool {
        self.session.list.as_ref().is_some_and(|list| list.feat == Some(Feat::Ladder))
    }

    /// The opponent on the ladder whom the player has beaten unaided, if they have.
    pub fn rung_won(&self) -> Option<Rival> {
        let Opponent::Computer(rival) = self.session.header.options.squash.opponent else {
            return None;
        };
        let points = self.session.game.lock().game().squash()?.points();
        (points > 0 && self.is_listed()).then_some(rival)
    }

    /// Saves what has been achieved, once: the game is over, or is being left. Gives the scores that
    /// made a list.
    pub fn record(&mut self, cx: &mut Context) -> Vec<Claim> {
        if self.ranking != Ranking::Ranked {
            return Vec::new();
        }
        self.ranking = Ranking::Recorded;
        self.session.game.lock().stop();
        let level = self.level.filter(|_| self.has_won_level(cx));
        let level = level.map(|index| cx.facts.levels[index].id.clone());
        if let Some(id) = level.or(self.rung_won().map(ladder::id)) {
            cx.facts.records.win(&id);
            cx.requests.push(Request::Keep(Entry::LevelWon(id)));
        }
        let list = self.session.list.as_ref().filter(|_| self.is_listed());
        list.map(|list| scoring::record(list, &self.scores(), cx)).unwrap_or_default()
    }
}
