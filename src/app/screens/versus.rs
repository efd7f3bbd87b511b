//! A match against other visitors, or against a recording. Nothing pauses it but a lost link.

use std::sync::Arc;
use std::time::Duration;

use super::confirm::Confirm;
use super::game_keys;
use super::help::Help;
use super::match_over::{Kind, MatchOver};
use super::rule_card;
use crate::app::context::Context;
use crate::app::highlight::Highlight;
use crate::app::hud::Viewer;
use crate::app::input::{Controller, Event, Intent};
use crate::app::keeping;
use crate::app::menu_screen::open;
use crate::app::rivals::{self, Rivals};
use crate::app::screen::{Command, Exit, Layers, Role, Screen, Step, WAITING_POLL};
use crate::app::session::Session;
use crate::arcade::{Access, Entrant, Place, Rematch, Standing};
use crate::game::squash::{self, Seat};
use crate::game::{Control, SharedGame};
use crate::profile::{GameState, KeyScope};
use crate::replay::{Diary, Story};
use crate::table::Mode;
use crate::view::{Remarks, Row, badge};

#[derive(Debug)]
struct Versus {
    place: Place,
    seat: Seat,
    session: Session,
    controller: Controller,
    diary: Diary,
    /// Only the last point is replayed, once nobody is kept waiting.
    highlight: Highlight,
    /// Set for pinball.
    rivals: Option<Rivals>,
    standing: Standing,
    /// When it was last looked at.
    updated: Duration,
}

/// The step that opens a match which has begun.
pub fn enter_match(place: Place) -> Step {
    let Some((game, seat)) = place.game() else { return Step::Stay };
    let rivals = (place.mode() == Mode::Pinball).then(Rivals::default);
    let (session, standing) = (Session::join(game), Standing::Waiting);
    Step::open(Versus {
        place,
        seat,
        session,
        controller: Controller::default(),
        diary: Diary::default(),
        highlight: Highlight::default(),
        rivals,
        standing,
        updated: Duration::ZERO,
    })
}

impl Versus {
    fn scope(&self) -> KeyScope {
        if self.rivals.is_some() { KeyScope::Pinball } else { KeyScope::Squash }
    }

    /// How it ended, if it has.
    fn result(&self, entrants: &[Entrant]) -> Option<MatchOver> {
        let text = |text: String| (vec![Row::Text(text)], Kind::Abandoned);
        let (mut rows, kind) = match &self.standing {
            Standing::Forfeited(name) => text(format!("{name} left, and forfeits the match.")),
            Standing::Moved => text("This match has moved to your other window.".into()),
            Standing::Over if self.rivals.is_some() => (rivals::result(entrants), Kind::Versus),
            Standing::Over => (self.session.match_result(), Kind::Versus),
            _ => return None,
        };
        let rating = entrants.iter().find(|it| it.is_oneself).and_then(|own| own.rating);
        rows.extend(
            rating.map(|[old, new]| Row::Text(format!("Your rating: {new} ({:+})", new - old))),
        );
        Some(MatchOver { rows, kind })
    }

    /// Keeps the replay of a match that was played out, and tells the lobby of a win.
    fn record(&mut self, entrants: &[Entrant], cx: &mut Context) {
        self.diary.id = cx.new_game_id();
        let (game, story) = (&self.session.game, Story::default());
        keeping::save(game, &self.diary, story, None, GameState::Finished, cx);
        let has_won = match game.lock().game().squash() {
            Some(squash) => squash.score().winner() == Some(self.seat),
            None => rivals::winner(entrants).is_some_and(|winner| winner.is_oneself),
        };
        let loser = entrants.iter().find(|it| !it.is_oneself && !it.is_recording);
        if let Some(loser) = loser.filter(|_| has_won) {
            cx.announce(format!("beat {} at {}", loser.name, self.session.table().name));
        }
    }

    fn submit_controls(&mut self) {
        self.controller.take_controls().for_each(|(at, control)| self.place.control(control, at));
    }

    fn let_go(&mut self, cx: &Context) {
        self.controller.let_go(cx.seen);
        self.controller.buttons.unlatch(cx.seen);
        self.submit_controls();
    }

    /// Follows the game, and the others' games.
    fn follow(&mut self, cx: &Context) {
        let mut events = Vec::new();
        self.session.follow(cx.now, |event| events.push(event.clone()));
        self.session.warn_of_lag(cx);
        self.controller.follow(&events, cx.seen);
        self.diary.tally.watch(self.session.game.lock().game(), &events);
        if let Some(rivals) = &mut self.rivals {
            rivals.follow(&self.place, &mut self.session, cx.now);
        }
    }

    fn notice(&self) -> Option<String> {
        let seconds = |time: &Duration| time.as_millis().div_ceil(1000);
        let code = self.place.code();
        Some(match &self.standing {
            Standing::Starting(left) => {
                let about = match self.rivals {
                    None => {
                        format!("You are {}. If cut off, return to room {code}", badge(self.seat))
                    }
                    Some(_) if code.is_empty() => "Your rival is a recording".into(),
                    Some(_) => "Most points wins. Each goal sends trouble to the others".into(),
                };
                format!("Play in {}. {about}", seconds(left))
            }
            Standing::Missing(name, left) => {
                format!("{name} was cut off, and has {} s to return", seconds(left))
            }
            Standing::Playing
                if self.rivals.is_some() && self.session.game.lock().deadline().is_none() =>
            {
                "Waiting for the others to finish".into()
            }
            Standing::Over => match self.place.rematch() {
                Rematch::Unasked => return None,
                Rematch::AskedOf(names) => format!("Waiting for {names} to agree"),
                Rematch::AskedBy(names) => format!("Rematch wanted by {names}"),
                Rematch::Gone(names) => format!("{names} left. A rematch finds another opponent"),
            },
            _ => return None,
        })
    }

    fn rematch(&self, cx: &mut Context) -> Step {
        if self.standing == Standing::Over && !matches!(self.place.rematch(), Rematch::Gone(_)) {
            self.place.ask_for_rematch(cx.now);
            return Step::Stay;
        }
        cx.ask_for_match(&cx.facts.latest_version(self.session.table()), Access::Public);
        Step::Close
    }
}

impl Screen for Versus {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if self.highlight.skips(event) {
            return Step::Stay;
        }
        if self.rivals.is_some() && rule_card::is_its_key(event, cx) {
            return rule_card::show(&self.session.game);
        }
        if let Some(intent) = Intent::of(event, &cx.facts.settings.keys, self.scope()) {
            self.controller.work(intent, self.session.table(), cx.seen);
        }
        self.submit_controls();
        game_keys::handle(event, cx)
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        self.controller.buttons.advance(cx.seen);
        self.submit_controls();
        let seen = (!cx.facts.link.is_silent).then_some(cx.seen);
        let before = std::mem::replace(&mut self.standing, self.place.advance(cx.now, seen));
        self.updated = cx.now;
        if let Some((game, seat)) = self.place.game().filter(|it| it.0 != self.session.game) {
            (self.session, self.seat, self.diary) = (Session::join(game), seat, Diary::default());
            self.rivals = self.rivals.take().map(|_| Rivals::default());
            return Step::Uncover;
        }
        // While the match stood still, it heard of no key going down or coming up.
        let has_resumed = self.standing == Standing::Playing && before != self.standing;
        if has_resumed || !is_on_top {
            self.let_go(cx);
        }
        if has_resumed {
            self.place.control(Control::Squash(self.seat, squash::Control::Hold(None)), cx.now);
        }
        self.follow(cx);
        let is_over = self.standing == Standing::Over;
        let has_ended =
            is_over || matches!(self.standing, Standing::Forfeited(_) | Standing::Moved);
        if !is_on_top || !has_ended || (is_over && self.highlight.update(&self.session, cx.now)) {
            return Step::Stay;
        }
        let entrants = self.place.entrants();
        if is_over {
            self.record(&entrants, cx);
        }
        cx.quiet.begin(self.scope(), cx.now);
        self.result(&entrants).map_or(Step::Stay, open)
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        if self.highlight.draw(layers, cx) {
            return;
        }
        let code = self.place.code().into();
        let viewer = match &mut self.rivals {
            Some(rivals) => {
                rivals.draw(layers);
                Viewer::Contender(code, Arc::clone(&rivals.standings))
            }
            None => Viewer::Opponent(self.seat, code),
        };
        let remarks = Remarks {
            latches: self.controller.buttons.latches(),
            is_halted: self.standing != Standing::Playing,
            ..Remarks::default()
        };
        self.session.draw_for(viewer, remarks, layers, cx);
        layers.notice = self.notice();
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        let is_under_way =
            self.result(&[]).is_none() && self.session.game.lock().game().is_under_way();
        Some(match *command {
            Command::Exit(Exit::Restart) => self.rematch(cx),
            Command::AskTo(exit) if is_under_way => open(Confirm {
                exit,
                stakes: "The match goes on. Leaving forfeits it.",
                can_wait: false,
            }),
            Command::AskTo(exit) | Command::Exit(exit) => {
                self.place.resign();
                game_keys::leave(exit, cx)
            }
            Command::Help => open(Help { scope: self.scope(), other: None }),
            Command::LookAway => {
                self.let_go(cx);
                Step::Stay
            }
            Command::Fetched(..) => return None,
            _ => Step::Stay,
        })
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        let tick = self.session.deadline().filter(|_| self.standing == Standing::Playing);
        let poll = self.updated + WAITING_POLL;
        Some(tick.or(self.highlight.deadline()).map_or(poll, |due| due.min(poll)))
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Player))
    }
}
