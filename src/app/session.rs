//! One game as a person has it: running, counting down, or set aside.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::hands::Hands;
use super::link::{Link, Source};
use crate::game::pinball::Supply;
use crate::game::squash::Opponent;
use crate::game::{
    Bookmark, Control, EventKind, Game, Header, LiveGame, Options, Pace, SharedGame,
};
use crate::profile::Context;
use crate::table::{Mode, Table};
use crate::view::Composer;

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

#[derive(Debug)]
pub struct Session {
    pub live: SharedGame,
    /// A copy of it, as of the last advance.
    pub game: Game,
    pub composer: Composer,
    bookmark: Bookmark,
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
}

impl Session {
    pub fn new(table: Arc<Table>, options: Options, seed: u64, role: Role, now: Duration) -> Self {
        let is_practice = table.mode == Mode::Pinball && options.pinball.balls == Supply::Unlimited;
        let pace = if is_practice { Pace::Slow } else { Pace::Full };
        let is_ranked = role == Role::Player && !is_practice;
        let options = Options { autopilot: role != Role::Player, ..options };
        let composer = Composer::new(&table);
        let mut live = LiveGame::new(Header { table, options: options.clone(), seed }, pace);
        live.start(now);
        Self {
            game: live.game().clone(),
            live: SharedGame::new(live),
            composer,
            bookmark: Bookmark::default(),
            options,
            role,
            hands: Hands::default(),
            predicts: false,
            is_ranked,
            is_recorded: false,
            level: None,
            link: None,
            pace,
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
        if self.link.is_some() || running != self.live.lock().is_stopped() {
            return;
        }
        if running {
            let moving =
                self.game.stage().world.balls().iter().any(|ball| ball.velocity != DVec2::ZERO);
            let warned = moving && self.role == Role::Player && !self.game.is_frozen();
            self.live.lock().start(if warned { now + BEAT * COUNTDOWN } else { now });
        } else {
            self.hands.let_go(now);
            self.pass_controls();
            self.live.lock().stop();
        }
    }

    /// The number that the countdown is on.
    pub fn countdown(&self, now: Duration) -> Option<u64> {
        let left = self.live.lock().countdown(now).filter(|_| self.link.is_none())?;
        Some(left.as_millis().div_ceil(BEAT.as_millis()).max(1) as u64)
    }

    pub fn control(&mut self, control: Control, now: Duration) {
        match (self.link.as_ref().map(|link| &link.source), control) {
            (None, _) => self.live.lock().submit(control, now),
            (Some(Source::Duel(duel, seat)), Control::Squash(_, control)) => {
                duel.control(*seat, control, now);
            }
            _ => {}
        }
        self.follow(now);
    }

    fn pass_controls(&mut self) {
        for (at, control) in std::mem::take(&mut self.hands.controls) {
            self.control(Control::Pinball(control), at);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Duration) {
        if let Some(link) = &mut self.link {
            if let Some(live) = link.poll(now).filter(|live| *live != self.live) {
                self.composer = Composer::new(live.lock().game().table());
                (self.live, self.bookmark) = (live, Bookmark::default());
            }
        } else {
            self.hands.advance(now);
            self.pass_controls();
            self.live.lock().advance(now);
        }
        self.follow(now);
    }

    /// Takes in what has happened in the game.
    pub fn follow(&mut self, now: Duration) {
        let live = self.live.lock();
        for event in live.timeline().events(&mut self.bookmark) {
            self.composer.note(event);
            if matches!(event.kind, EventKind::Tilted | EventKind::BallLost { is_last: true }) {
                self.hands.unlatch(now);
            }
        }
        self.game = live.game().clone();
    }

    /// When it next needs attention.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        if let Some(link) = &self.link {
            return Some(link.due);
        }
        let live = self.live.lock();
        live.countdown(now).map(|left| now + left.min(BEAT / 8)).or(live.deadline())
    }
}
