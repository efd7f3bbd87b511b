//! Moving between games: starting, switching, ending and leaving.

use std::sync::Arc;
use std::time::Duration;

use super::menu::{Command, Exit, Menu, Screen};
use super::session::{Role, Session};
use super::{App, Request};
use crate::game::Options;
use crate::physics::TICK_RATE;
use crate::table::{Mode, Table};

/// How long a touring demo stays on each table, in ticks.
const TOUR_TICKS: u64 = 90 * TICK_RATE as u64;

/// A screen that comes up in the heat of play ignores play keys until they have stopped for this
/// long.
pub const QUIET: Duration = Duration::from_millis(700);

impl App {
    fn new_session(&mut self, table: Arc<Table>, options: Options, role: Role) -> Session {
        let options = Options { seed: self.seed, ..options };
        self.seed = self.seed.wrapping_add(1);
        Session::new(table, options, role, self.now)
    }

    pub(super) fn start(&mut self, table: Arc<Table>, options: Options, role: Role) {
        self.session = self.new_session(table, options, role);
        self.menus.clear();
        self.hint = None;
    }

    fn restart(&mut self) {
        let (table, options) =
            (Arc::clone(self.session.game.table()), self.session.options.clone());
        self.session = self.new_session(table, options, self.session.role);
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.menus.push(Menu::new(screen));
    }

    /// Stops a player's game until they come back to it.
    pub(super) fn pause(&mut self) {
        if self.session.role == Role::Player
            && self.menus.is_empty()
            && !self.session.game.is_frozen()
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
            }
            Role::Demo | Role::Backdrop if game.is_over() => self.restart(),
            Role::Player if game.is_over() && self.menus.is_empty() => {
                self.deaf_until = self.now + QUIET;
                self.open(Screen::GameOver);
            }
            _ => {}
        }
    }

    /// Goes from pinball to squash, or from any other game to pinball.
    pub(super) fn switch_game(&mut self) {
        let role = self.session.role;
        let mode = if self.session.mode() == Mode::Pinball { Mode::Squash } else { Mode::Pinball };
        let other = self.aside.take().filter(|aside| aside.mode() == mode).unwrap_or_else(|| {
            let options = Options { squash: self.squash_format, ..Options::default() };
            self.new_session(Arc::clone(self.library.first(mode)), options, role)
        });
        self.session.set_running(false, self.now);
        self.aside = Some(std::mem::replace(&mut self.session, other));
        self.menus.clear();
        self.hint = None;
    }

    pub(super) fn take_over(&mut self) {
        self.session.role = Role::Player;
        self.session.game.set_autopilot(false);
        self.session.set_running(false, self.now);
        (self.aside, self.is_touring) = (None, false);
    }

    /// Leaves the game, after asking if that would cut one short.
    pub(super) fn ask_to(&mut self, exit: Exit) {
        let aside = self.aside.as_ref().filter(|_| exit != Exit::Restart);
        if self.session.is_under_way() || aside.is_some_and(Session::is_under_way) {
            self.open(Screen::Confirm(exit));
        } else {
            self.exit(exit);
        }
    }

    pub(super) fn exit(&mut self, exit: Exit) {
        match exit {
            Exit::Quit => self.requests.push(Request::Quit),
            Exit::Restart => {
                self.restart();
                self.menus.clear();
            }
            Exit::Title => {
                self.start(Arc::clone(self.library.flagship()), Options::default(), Role::Backdrop);
                (self.aside, self.is_touring) = (None, false);
                self.open(Screen::Title);
            }
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        match command {
            Command::Play(table) => self.start(table, Options::default(), Role::Player),
            Command::Demo => {
                self.start(Arc::clone(self.library.flagship()), Options::default(), Role::Demo);
                self.is_touring = true;
            }
            Command::Squash(choice) => self.choose_squash(choice),
            Command::Open(screen) => self.open(screen),
            Command::Back => self.back(),
            Command::AskTo(exit) => self.ask_to(exit),
            Command::Exit(exit) => self.exit(exit),
        }
    }

    /// What Esc does.
    pub(super) fn back(&mut self) {
        match self.menus.last().map(|menu| menu.screen) {
            None | Some(Screen::GameOver) => self.ask_to(Exit::Title),
            Some(Screen::Title) => {}
            Some(_) => _ = self.menus.pop(),
        }
    }
}
