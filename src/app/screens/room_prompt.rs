//! Asks a visitor for a room's code.

use super::typing::Field;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Menu, Page};
use crate::app::screen::Step;

#[derive(Debug, Default)]
pub struct RoomPrompt(Field);

impl Menu for RoomPrompt {
    type Choice = ();
    const NEEDS_BOX: bool = true;

    fn page(&self, _: &Facts) -> Page<()> {
        self.0.page("Join a room", "Type the room's code")
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let step = self.0.take(event, |code| {
            let place = cx.visit.as_ref().and_then(|visit| visit.join_room(code, cx.now));
            cx.sit(Some(place.ok_or("No room with that code has a free seat")?));
            Ok(Step::Close)
        });
        self.0.text.make_ascii_uppercase();
        step
    }
}
