//! The wait for a replay to come from the store.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::input::Event;
use crate::app::screen::{Command, Layers, Screen, Step};
use crate::app::setup::Request;
use crate::document::printable;
use crate::profile::{GameId, Key};
use crate::replay::Replay;

/// What to do with it. On failure it gives the reason.
type Use = fn(GameId, &Arc<Replay>, &mut Context) -> Result<Step, String>;

#[derive(Debug)]
struct Loading(GameId, Use);

/// The step that fetches a game's replay, and then does something with it.
pub fn load(id: GameId, then: Use, cx: &mut Context) -> Step {
    cx.requests.push(Request::Fetch(id));
    Step::open(Loading(id, then))
}

impl Screen for Loading {
    fn handle(&mut self, event: &Event, _: &mut Context) -> Step {
        if event.new_key() == Some(Key::Escape) { Step::Close } else { Step::Stay }
    }

    fn update(&mut self, _: bool, _: &mut Context) -> Step {
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, _: &Context) {
        layers.notice = Some("Loading. Esc gives up".into());
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        let Command::Fetched(id, replay) = command else { return None };
        if *id != self.0 {
            return None;
        }
        let step =
            replay.clone().and_then(|replay| self.1(*id, &replay, cx)).unwrap_or_else(|reason| {
                cx.notify(printable(&format!("That game cannot be opened: {reason}")));
                // It must not go on standing in the way of Enter.
                cx.facts
                    .records
                    .games
                    .iter_mut()
                    .filter(|game| game.id == *id)
                    .for_each(|game| game.has_replay = false);
                Step::Stay
            });
        Some(Step::Close.then(step))
    }
}
