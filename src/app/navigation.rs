//! Moving between games: starting, switching, ending and leaving.

use std::sync::Arc;
use std::time::Duration;

use super::lobby::Prompt;
use super::menu::{Command, Exit, Menu, Screen};
use super::session::{Role, Session};
use super::{App, Request};
use crate::document::FileError;
use crate::game::{Control, Options};
use crate::physics::TICK_RATE;
use crate::table::{Mode, Table};

/// How long a touring demo stays on each table, in ticks.
const TOUR_TICKS: u64 = 90 * TICK_RATE as u64;

/// A screen that comes up in the heat of play ignores play keys until they have stopped for this
/// long.
pub const QUIET: Duration = Duration::from_millis(700);

impl App {
    pub(super) fn new_session(
        &mut self,
        table: Arc<Table>,
        options: Options,
        role: Role,
    ) -> Session {
        let seed = self.seed;
        self.seed = self.seed.wrapping_add(1);
        self.furniture = None;
        Session::new(table, options, seed, role, self.now)
    }

    pub(super) fn start(&mut self, table: Arc<Table>, options: Options, role: Role) {
        self.record_scores();
        self.session = self.new_session(table, options, role);
        self.menus.clear();
        self.hint = None;
    }

    /// Starts a game like the one in hand, on `table`.
    fn restart_on(&mut self, table: Arc<Table>) {
        self.record_scores();
        let (options, level) =
            (self.session.live.lock().timeline().header().options.clone(), self.session.level);
        self.session = self.new_session(table, options, self.session.role);
        self.session.level = level;
    }

    fn restart(&mut self) {
        self.restart_on(Arc::clone(self.session.game.table()));
    }

    /// Takes a new version of the table file that the app was started on. After a bad one it goes
    /// on with the last that was good.
    pub fn reload(&mut self, table: Result<Arc<Table>, FileError>, now: Duration) {
        self.advance(now);
        self.notice = table.as_ref().err().map(|error| (error.to_string(), None));
        let Some(table) = table.ok().filter(|table| table.digest != self.first_table) else {
            return;
        };
        let old = std::mem::replace(&mut self.first_table, table.digest);
        let is_old = |session: &Session| session.game.table().digest == old;
        if self.aside.as_ref().is_some_and(is_old) {
            self.switch_game();
        }
        if is_old(&self.session) {
            self.restart_on(table);
            (self.menus, self.claims) = Default::default();
            self.show_hint("Reloaded".into());
        }
        self.settle();
    }

    /// Saves the scores of whatever is under way, since the app is about to end.
    pub fn close(&mut self) {
        self.record_scores();
        self.drop_aside();
        (self.session.link, self.visit) = (None, None);
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.menus.push(Menu::new(screen));
    }

    /// Stops a player's game until they come back to it.
    pub(super) fn pause(&mut self) {
        if self.session.role == Role::Player
            && self.menus.is_empty()
            && !self.session.game.is_frozen()
            && self.session.link.is_none()
        {
            self.open(Screen::Pause);
        }
    }

    /// Does what the state of the game calls for.
    pub(super) fn follow_game(&mut self) {
        let game = &self.session.game;
        match self.session.role {
            Role::Demo if self.is_touring && (game.ticks() >= TOUR_TICKS || game.is_over()) => {
                let table = Arc::clone(self.library.after(game.table()));
                self.session = self.new_session(table, Options::default(), Role::Demo);
                self.aside = None;
            }
            Role::Demo | Role::Backdrop if game.is_over() => self.restart(),
            Role::Player
                if self.menus.is_empty()
                    && (self.session.is_over(self.now) || self.is_level_won()) =>
            {
                self.deaf_until = self.now + QUIET;
                self.record_level();
                self.open(Screen::GameOver);
                self.claims = self.record_scores();
                self.furniture = None;
                if self.visit.is_some() {
                    // The score goes under the visitor's name, not under initials.
                    if !std::mem::take(&mut self.claims).is_empty() && self.needs_name() {
                        self.prompt(Prompt::Name(None));
                    }
                } else if !self.claims.is_empty() {
                    self.open(Screen::Initials);
                }
            }
            _ => {}
        }
    }

    /// The kind of game that Tab leads to: the one set aside, or else squash from pinball and
    /// pinball from any other.
    fn other_mode(&self) -> Mode {
        match (&self.aside, self.session.mode()) {
            (Some(aside), _) => aside.mode(),
            (None, Mode::Pinball) => Mode::Squash,
            (None, _) => Mode::Pinball,
        }
    }

    pub(super) fn other_game(&self) -> &'static str {
        self.other_mode().name()
    }

    pub(super) fn switch_game(&mut self) {
        if self.session.link.is_some() {
            return;
        }
        let (role, mode) = (self.session.role, self.other_mode());
        let other = self.aside.take().unwrap_or_else(|| {
            let options = Options { squash: self.squash_format, ..Options::default() };
            self.new_session(Arc::clone(self.library.first(mode)), options, role)
        });
        self.session.set_running(false, self.now);
        self.aside = Some(std::mem::replace(&mut self.session, other));
        self.menus.clear();
        self.hint = None;
        self.furniture = None;
    }

    pub(super) fn take_over(&mut self) {
        self.session.role = Role::Player;
        self.session.live.lock().act_now(Control::Autopilot(false));
        self.session.follow(self.now);
        self.session.set_running(false, self.now);
        (self.aside, self.is_touring) = (None, false);
    }

    /// Leaves the game, after asking if that would cut one short.
    pub(super) fn ask_to(&mut self, exit: Exit) {
        let aside = self.aside.as_ref().filter(|_| exit != Exit::Restart);
        let is_under_way =
            self.session.is_under_way() && !self.is_level_won() && !self.session.is_over(self.now);
        if is_under_way || aside.is_some_and(Session::is_under_way) {
            self.open(Screen::Confirm(exit));
        } else {
            self.exit(exit);
        }
    }

    pub(super) fn exit(&mut self, exit: Exit) {
        if let Some(link) = &mut self.session.link {
            link.resigns = true;
        }
        match exit {
            Exit::Quit => self.requests.push(Request::Quit),
            Exit::Restart => {
                self.restart();
                self.menus.clear();
            }
            Exit::Title => {
                let (was_linked, was_level) =
                    (self.session.link.is_some(), self.session.level.is_some());
                self.start(Arc::clone(self.library.flagship()), Options::default(), Role::Backdrop);
                self.drop_aside();
                self.is_touring = false;
                self.open(Screen::Title);
                if was_linked {
                    self.open(Screen::Lobby);
                } else if was_level {
                    self.open_campaign();
                }
            }
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        match command {
            Command::Play(table) => self.start(table, Options::default(), Role::Player),
            Command::PlayAsSet(table) => {
                let options = Options {
                    pinball: self.pinball_format,
                    squash: self.squash_format,
                    ..Options::default()
                };
                self.start(table, options, Role::Player);
            }
            Command::Errand(errand) => self.run_errand(errand),
            Command::Prompt(prompt) => self.prompt(prompt),
            Command::Campaign => self.open_campaign(),
            Command::Level(index) => self.start_level(index),
            Command::Turn(dial) => self.turn(dial, true),
            Command::UsualKeys => self.restore_usual_keys(),
            Command::Demo => {
                self.start(Arc::clone(self.library.flagship()), Options::default(), Role::Demo);
                self.is_touring = true;
            }
            Command::PlaySquash(opponent) => self.play_squash(opponent),
            Command::Open(screen) => self.open(screen),
            Command::Close => _ = self.menus.pop(),
            Command::AskTo(exit) => self.ask_to(exit),
            Command::Exit(exit) => self.exit(exit),
        }
    }

    /// What Esc does.
    pub(super) fn back(&mut self) {
        match self.screen() {
            None | Some(Screen::GameOver | Screen::Briefing) => self.ask_to(Exit::Title),
            Some(Screen::Title) => {}
            Some(Screen::KeyTest) if self.menus.len() == 1 => self.exit(Exit::Quit),
            Some(_) => _ = self.menus.pop(),
        }
    }
}
