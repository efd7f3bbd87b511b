//! A game that plays itself, on one table or on each in turn.

use std::sync::Arc;
use std::time::Duration;

use super::game_keys;
use super::help::Help;
use super::play::Play;
use crate::app::context::Context;
use crate::app::hud::Viewer;
use crate::app::input::Event;
use crate::app::menu_screen::open;
use crate::app::own_game::OwnGame;
use crate::app::screen::{Command, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::game::{Options, SharedGame};
use crate::physics::TICK_RATE;
use crate::profile::{Action, Key};
use crate::table::Table;
use crate::view::Remarks;

/// How long a tour stays on each table, in ticks.
const TOUR_TICKS: u64 = 90 * TICK_RATE as u64;

#[derive(Debug)]
pub struct Demo {
    session: Session,
    /// The game that Tab leads to, just as it was left.
    aside: Option<Session>,
    /// Whether it moves on from table to table.
    is_touring: bool,
    is_screensaver: bool,
}

impl Demo {
    /// With no table, it tours them all.
    pub fn new(table: Option<Arc<Table>>, is_screensaver: bool, cx: &mut Context) -> Self {
        let is_touring = table.is_none();
        let table = table.unwrap_or_else(|| Arc::clone(cx.facts.library.flagship()));
        let session = Session::start(&table, Options::demo(), cx);
        Self { session, aside: None, is_touring, is_screensaver }
    }

    fn switch_game(&mut self, cx: &mut Context) {
        let table =
            Arc::clone(cx.facts.library.first(self.session.other_mode(self.aside.as_ref())));
        let options = Options { squash: cx.facts.options.squash, ..Options::demo() };
        let other = self.aside.take().unwrap_or_else(|| Session::start(&table, options, cx));
        self.session.game.lock().stop();
        self.aside = Some(std::mem::replace(&mut self.session, other));
    }
}

impl Screen for Demo {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if event.new_key() == Some(Key::Enter) {
            let mut session = Session::join(self.session.game.clone());
            session.predicts = self.session.predicts;
            return Step::Close.then(Step::open(Play::new(OwnGame::take_over(session, cx))));
        }
        self.session.predicts ^= event.new_action(&cx.facts.settings.keys) == Some(Action::Predict);
        game_keys::handle(event, cx)
    }

    fn update(&mut self, _: bool, cx: &mut Context) -> Step {
        self.session.play_itself(cx);
        let game = self.session.game.lock();
        let (is_over, ticks) = (game.game().is_over(), game.game().ticks());
        drop(game);
        if self.is_touring && (is_over || ticks >= TOUR_TICKS) {
            let table = Arc::clone(cx.facts.library.after(self.session.table()));
            (self.session, self.aside) = (Session::start(&table, Options::demo(), cx), None);
        } else if is_over {
            let header = self.session.header.clone();
            self.session = Session::start(&header.table, header.options, cx);
        }
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let other = self.session.other_mode(self.aside.as_ref());
        let viewer = if self.is_screensaver { Viewer::Screensaver } else { Viewer::Demo { other } };
        self.session.draw_for(viewer, Remarks::default(), layers, cx);
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        match command {
            &(Command::AskTo(exit) | Command::Exit(exit)) => {
                return Some(game_keys::leave(exit, cx));
            }
            Command::Help => {
                let other = Some(self.session.other_mode(self.aside.as_ref()));
                return Some(open(Help { scope: self.session.scope(), other }));
            }
            Command::SwitchGame => self.switch_game(cx),
            Command::Reload(old, table) => {
                if self.aside.as_ref().is_some_and(|aside| aside.table().digest == *old) {
                    self.switch_game(cx);
                }
                if self.session.table().digest == *old {
                    self.session = Session::start(table, Options::demo(), cx);
                    self.session.show_hint("Reloaded", cx.now);
                }
            }
            Command::Decide(_) => return None,
            Command::NextLevel
            | Command::KeepAnd(_)
            | Command::AskName
            | Command::Fetched(..)
            | Command::RecordsRead
            | Command::LookAway => {}
        }
        Some(Step::Stay)
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        self.session.deadline()
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Onlooker))
    }
}
