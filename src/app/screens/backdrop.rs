//! The table that plays itself behind the title's menus.

use std::sync::Arc;
use std::time::Duration;

use super::help::Help;
use crate::app::context::Context;
use crate::app::input::Event;
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Exit, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::app::setup::Request;
use crate::game::{Options, SharedGame};
use crate::view::Remarks;

#[derive(Debug)]
pub struct Backdrop(Session);

impl Backdrop {
    pub fn new(cx: &mut Context) -> Self {
        let flagship = Arc::clone(cx.facts.library.flagship());
        Self(Session::start(&flagship, Options::demo(), cx))
    }
}

impl Screen for Backdrop {
    /// It is never on top.
    fn handle(&mut self, _: &Event, _: &mut Context) -> Step {
        Step::Stay
    }

    fn update(&mut self, _: bool, cx: &mut Context) -> Step {
        // Under a box every frame would have to be drawn whole, to little purpose.
        if cx.has_box && cx.visit.is_some() {
            self.0.game.lock().stop()
        } else {
            self.0.play_itself(cx)
        }
        let wanted = cx.previewed.take().filter(|table| table.digest != self.0.table().digest);
        let again = self.0.game.lock().game().is_over().then(|| Arc::clone(self.0.table()));
        if let Some(table) = wanted.or(again) {
            self.0 = Session::start(&table, Options::demo(), cx);
        }
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, _: &Context) {
        self.0.draw(Remarks { attracts: true, ..Remarks::default() }, layers);
        layers.has_room_beside = true;
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        match command {
            Command::Help => {
                return Some(open(Help {
                    scope: self.0.scope(),
                    other: Some(self.0.other_mode(None)),
                }));
            }
            Command::AskTo(Exit::Quit) | Command::Exit(Exit::Quit) => {
                cx.requests.push(Request::Quit)
            }
            _ => {}
        }
        Some(Step::Stay)
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        self.0.deadline()
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.0.game, Role::Backdrop))
    }
}
