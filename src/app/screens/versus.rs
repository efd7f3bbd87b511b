//! A squash match against another visitor. Nothing pauses it but a lost link.

use std::sync::Arc;
use std::time::Duration;

use super::confirm::Confirm;
use super::game_keys;
use super::help::Help;
use super::match_over::{Kind, MatchOver};
use crate::app::context::Context;
use crate::app::highlight::Highlight;
use crate::app::hud::Viewer;
use crate::app::input::{Controller, Event, Intent};
use crate::app::keeping;
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Exit, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::arcade::{Place, Rematch, Standing};
use crate::game::{Control, SharedGame, squash};
use crate::profile::{GameId, GameState, KeyScope};
use crate::replay::{Diary, Story};
use crate::view::{Card, Row, badge};

/// How often a match that is not running is looked at.
const WAITING_POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Versus {
    place: Place,
    session: Session,
    controller: Controller,
    /// Only the last point is replayed, once nobody is kept waiting.
    highlight: Highlight,
    standing: Standing,
    /// When it was last looked at.
    updated: Duration,
}

impl Versus {
    pub fn new(place: Place) -> Self {
        let (session, (controller, highlight, updated)) =
            (Session::join(place.game()), Default::default());
        Self { place, session, controller, highlight, standing: Standing::Waiting, updated }
    }

    /// How it ended, if it has.
    fn result(&self) -> Option<MatchOver> {
        let text = match &self.standing {
            Standing::Forfeited(name) => format!("{name} left, and forfeits the match."),
            Standing::Moved => "This match has moved to your other window.".into(),
            Standing::Over => {
                return Some(MatchOver { rows: self.session.match_result(), kind: Kind::Versus });
            }
            _ => return None,
        };
        Some(MatchOver { rows: vec![Row::Text(text)], kind: Kind::Abandoned })
    }

    fn submit_controls(&mut self) {
        for (at, control) in self.controller.take_controls() {
            if let Control::Squash(_, control) = control {
                self.place.control(control, at);
            }
        }
    }

    fn let_go(&mut self, cx: &Context) {
        self.controller.let_go(cx.seen);
        self.submit_controls();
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
        if self.highlight.skips(event) {
            return Step::Stay;
        }
        if let Some(intent) = Intent::of(event, &cx.facts.settings.keys, KeyScope::Squash) {
            self.controller.work(intent, self.session.table(), cx.seen);
        }
        self.submit_controls();
        game_keys::handle(event, cx)
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        let seen = (!cx.facts.link.is_silent).then_some(cx.seen);
        let before = std::mem::replace(&mut self.standing, self.place.advance(cx.now, seen));
        self.updated = cx.now;
        if self.place.game() != self.session.game {
            self.session = Session::join(self.place.game());
            return Step::Uncover;
        }
        // While the match stood still, it heard of no key going down or coming up.
        let has_resumed = self.standing == Standing::Playing && before != self.standing;
        if has_resumed || !is_on_top {
            self.let_go(cx);
        }
        if has_resumed {
            self.place.control(squash::Control::Hold(None), cx.now);
        }
        self.session.follow(cx.now, |_| {});
        self.session.warn_of_lag(cx);
        let is_over = self.standing == Standing::Over;
        if !is_on_top || (is_over && self.highlight.update(&self.session, cx.now)) {
            return Step::Stay;
        }
        let Some(result) = self.result() else { return Step::Stay };
        if is_over {
            let diary = Diary { id: GameId(cx.random.bits().cast_signed()), ..Diary::default() };
            keeping::save(
                &self.session.game,
                &diary,
                Story::default(),
                None,
                GameState::Finished,
                cx,
            );
        }
        cx.quiet.begin(KeyScope::Squash, cx.now);
        open(result)
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        if self.highlight.draw(layers, cx) {
            return;
        }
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
            Standing::Over => match self.place.rematch() {
                Rematch::Unasked => None,
                Rematch::AskedOf(name) => Some(format!("Waiting for {name} to agree")),
                Rematch::AskedBy(name) => Some(format!("{name} wants a rematch")),
                Rematch::Gone(name) => Some(format!("{name} has left")),
            },
            _ => None,
        };
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        let is_under_way =
            self.result().is_none() && self.session.game.lock().game().is_under_way();
        Some(match *command {
            Command::Exit(Exit::Restart) => {
                self.place.ask_for_rematch(cx.now);
                Step::Stay
            }
            Command::AskTo(exit) if is_under_way => open(Confirm {
                exit,
                stakes: "The match goes on. Leaving forfeits it.",
                can_wait: false,
            }),
            Command::AskTo(exit) | Command::Exit(exit) => {
                self.place.resign();
                game_keys::leave(exit, cx)
            }
            Command::Help => open(Help { scope: KeyScope::Squash, other: None }),
            Command::LookAway => {
                self.let_go(cx);
                Step::Stay
            }
            _ => Step::Stay,
        })
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        let tick = self.session.deadline().filter(|_| self.standing == Standing::Playing);
        tick.or(self.highlight.deadline()).or(Some(self.updated + WAITING_POLL))
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Player))
    }
}
