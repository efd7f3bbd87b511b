//! Another visitor's game. Its player runs it; this only looks, once a tick.

use std::sync::Arc;
use std::time::Duration;

use super::game_keys;
use super::help::Help;
use crate::app::context::Context;
use crate::app::hud::Viewer;
use crate::app::input::Event;
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Layers, Role, Screen, Step, WAITING_POLL};
use crate::app::session::Session;
use crate::arcade::{Audience, Presence, Spectator, shown_name};
use crate::game::SharedGame;
use crate::physics::TICK_RATE;
use crate::view::Remarks;

#[derive(Debug)]
pub struct Watch {
    spectator: Spectator,
    audience: Audience,
    name: Arc<str>,
    session: Session,
    /// Why the game stands still, if it does.
    lull: Option<&'static str>,
    /// When to look next.
    due: Duration,
}

impl Watch {
    /// None if they are not playing.
    pub fn new(Presence { name, feed, .. }: Presence, now: Duration) -> Option<Self> {
        let session = Session::join(feed.latest()?);
        let (spectator, audience) = (feed.watch(), Audience::default());
        Some(Self { spectator, audience, name: name.into(), session, lull: None, due: now })
    }
}

impl Screen for Watch {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if let Some(digit @ '1'..='9') = event.new_letter() {
            let name = cx.facts.visitor.as_ref().and_then(|visitor| visitor.name.as_deref());
            self.spectator.cheer(digit as usize - '1' as usize, &shown_name(name, false), cx.now);
        }
        game_keys::handle(event, cx)
    }

    fn update(&mut self, _: bool, cx: &mut Context) -> Step {
        if cx.now < self.due {
            return Step::Stay;
        }
        let latest = self.spectator.feed.latest();
        self.lull = match latest.as_ref().map(SharedGame::lock) {
            None => Some("is not playing now"),
            Some(game) if game.is_over() => Some("has finished"),
            Some(game) => game.deadline().is_none().then_some("is taking a break"),
        };
        if let Some(game) = latest.filter(|game| *game != self.session.game) {
            self.session = Session::join(game);
        }
        self.audience = self.spectator.feed.audience(cx.now);
        if let Some(cheer) = &self.audience.cheer {
            self.session.show_hint_until(cheer, cx.now + 2 * WAITING_POLL);
        }
        self.session.follow(cx.now, |_| {});
        let next =
            (self.due + Duration::from_secs(1) / TICK_RATE).max(cx.now + Duration::from_millis(1));
        self.due = if self.lull.is_some() { cx.now + WAITING_POLL } else { next };
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let viewer = Viewer::Spectator(Arc::clone(&self.name), self.audience.watchers);
        self.session.draw_for(viewer, Remarks::default(), layers, cx);
        layers.notice = self.lull.map(|lull| format!("{} {lull}. Esc goes back", self.name));
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        Some(match *command {
            Command::AskTo(exit) | Command::Exit(exit) => game_keys::leave(exit, cx),
            Command::Help => open(Help { scope: self.session.scope(), other: None }),
            Command::Fetched(..) => return None,
            _ => Step::Stay,
        })
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        Some(self.due)
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Onlooker))
    }
}
