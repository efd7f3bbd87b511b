//! Waits for the key that an action is to have.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Menu, Page};
use crate::app::screen::Step;
use crate::profile::{Action, Key};
use crate::view::Row;

#[derive(Debug)]
pub struct Rebind(pub Action);

impl Menu for Rebind {
    type Choice = ();

    fn page(&self, _: &Facts) -> Page<()> {
        let rows = vec![Row::Text(format!("Press the key for {}", self.0.label()))];
        Page::new("New key", rows, Vec::new())
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let key = event.new_key().filter(|&key| key != Key::Escape)?;
        cx.change_settings(|settings| settings.keys.rebind(self.0, key));
        Some(Step::Close)
    }
}
