//! The slow replay of a squash rally's last shot.

use std::time::Duration;

use super::context::Context;
use super::hud::Viewer;
use super::input::Event;
use super::screen::Layers;
use super::session::Session;
use crate::game::{Pace, SharedGame};
use crate::profile::Mouse;
use crate::view::Remarks;

#[derive(Debug, Default)]
pub struct Highlight {
    /// The game that last had a replay, and the tick at which that ends.
    latest: Option<(SharedGame, u64)>,
    /// Set while it is playing.
    replay: Option<Session>,
}

impl Highlight {
    /// Starts a replay if the game has a new one to offer, and tells whether one is playing.
    pub fn update(&mut self, of: &Session, now: Duration) -> bool {
        let game = of.game.lock();
        if let Some(ticks) = game.game().squash().and_then(|squash| squash.highlight())
            && self.latest.as_ref().is_none_or(|it| (&it.0, it.1) != (&of.game, ticks.end))
        {
            let mut rerun = game.rerun(ticks.clone(), Pace::Half);
            rerun.start(now);
            self.latest = Some((of.game.clone(), ticks.end));
            self.replay = Some(Session::join(SharedGame::new(rerun)));
        }
        self.replay.take_if(|replay| {
            replay.game.lock().advance(now, now);
            replay.follow(now, |_| {});
            replay.game.lock().has_reached_end()
        });
        self.replay.is_some()
    }

    /// Ends the replay on any press, and tells whether that is what this did.
    pub fn skips(&mut self, event: &Event) -> bool {
        let is_click =
            matches!(event, Event::Mouse(click) if matches!(click.mouse, Mouse::Down(_)));
        self.replay.take_if(|_| is_click || event.new_key().is_some()).is_some()
    }

    pub fn stop(&mut self) {
        self.replay = None;
    }

    /// Puts the replay in the frame, and tells whether there is one.
    pub fn draw(&mut self, layers: &mut Layers, cx: &Context) -> bool {
        let replay = self.replay.as_mut();
        replay.map(|it| it.draw_for(Viewer::Replay, Remarks::default(), layers, cx)).is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.replay.as_ref()?.deadline()
    }
}
