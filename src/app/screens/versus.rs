//! A squash match against another visitor. Nothing pauses it but a lost link.

use std::sync::Arc;
use std::time::Duration;

use super::confirm::Confirm;
use super::game_keys;
use super::game_over::GameOver;
use super::help::Help;
use crate::app::context::Context;
use crate::app::hud::Viewer;
use crate::app::input::{Controller, Event, Intent};
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::arcade::{Place, Standing};
use crate::game::{Control, SharedGame};
use crate::profile::KeyScope;
use crate::view::{Card, Row, badge};

/// How often a match that is not running is looked at.
const WAITING_POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Versus {
    place: Place,
    session: Session,
    controller: Controller,
    standing: Standing,
    /// When it was last looked at.
    updated: Duration,
}

impl Versus {
    pub fn new(place: Place) -> Self {
        let (session, controller) = (Session::join(place.game()), Controller::default());
        Self { place, session, controller, standing: Standing::Waiting, updated: Duration::ZERO }
    }

    /// How it ended, if it has.
    fn result(&self) -> Option<Vec<Row>> {
        let text = match &self.standing {
            Standing::Forfeited(name) => format!("{name} left, and forfeits the match."),
            Standing::Moved => "This match has moved to your other window.".into(),
            Standing::Over => return Some(self.session.match_result()),
            _ => return None,
        };
        Some(vec![Row::Text(text)])
    }

    /// What stands over the court until there is an opponent.
    fn waiting_card(&self) -> Card {
        let rows = if self.place.is_public() {
            vec![Row::Text("The next visitor who asks for a quick match will play you.".into())]
        } else {
            vec![
                Row::Picture(format!("Your room's code is {}", self.place.code())),
                Row::Gap,
                Row::Text("Your friend enters it under Lobby, Join a room.".into()),
            ]
        };
        let (title, footer) = ("Waiting for an opponent".into(), "Esc gives up".into());
        Card { title, rows, footer, ..Card::default() }
    }
}

impl Screen for Versus {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if let Some(intent) = Intent::of(event, &cx.facts.settings.keys, KeyScope::Squash) {
            self.controller.work(intent, self.session.table(), cx.seen);
        }
        for (at, control) in self.controller.take_controls() {
            if let Control::Squash(_, control) = control {
                self.place.control(control, at);
            }
        }
        game_keys::handle(event, cx)
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        let seen = (!cx.facts.link.is_silent).then_some(cx.seen);
        (self.standing, self.updated) = (self.place.advance(cx.now, seen), cx.now);
        self.session.follow(cx.now, |_| {});
        self.session.warn_of_lag(cx);
        let Some(rows) = is_on_top.then(|| self.result()).flatten() else { return Step::Stay };
        cx.quiet.begin(KeyScope::Squash, cx.now);
        open(GameOver::Versus(rows))
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let (seat, code) = (self.place.seat(), self.place.code());
        let seconds = |time: &Duration| time.as_millis().div_ceil(1000);
        self.session.draw_for(Viewer::Opponent(seat, code.into()), [false; 2], layers, cx);
        layers.card = (self.standing == Standing::Waiting).then(|| Arc::new(self.waiting_card()));
        layers.notice = match &self.standing {
            Standing::Starting(left) => Some(format!(
                "Play in {}. You are {}. If cut off, return to room {code}",
                seconds(left),
                badge(seat)
            )),
            Standing::Missing(name, left) => {
                Some(format!("{name} was cut off, and has {} s to return", seconds(left)))
            }
            _ => None,
        };
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        let is_under_way =
            self.result().is_none() && self.session.game.lock().game().is_under_way();
        Some(match *command {
            Command::AskTo(exit) if is_under_way => {
                open(Confirm { exit, stakes: "The match goes on. Leaving forfeits it." })
            }
            Command::AskTo(exit) | Command::Exit(exit) => {
                self.place.resign();
                game_keys::leave(exit, cx)
            }
            Command::Help => open(Help { scope: KeyScope::Squash, other: None }),
            _ => Step::Stay,
        })
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        let tick = self.session.deadline().filter(|_| self.standing == Standing::Playing);
        tick.or(Some(self.updated + WAITING_POLL))
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Player))
    }
}
