//! Asks a visitor for their name.

use super::typing::Field;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::setup::Request;
use crate::arcade::is_name_character;

#[derive(Debug, Default)]
pub struct NamePrompt {
    field: Field,
    /// What the name was needed for.
    then: Option<fn(&mut Context) -> Step>,
}

/// Does something at once, or else as soon as the visitor has a name.
pub fn with_name(then: fn(&mut Context) -> Step, cx: &mut Context) -> Step {
    if cx.needs_name() {
        open(NamePrompt { then: Some(then), ..NamePrompt::default() })
    } else {
        then(cx)
    }
}

impl Menu for NamePrompt {
    type Choice = ();
    const NEEDS_BOX: bool = true;

    fn page(&self, _: &Facts) -> Page<()> {
        self.field.page("Your name", "Choose a short name for the leaderboard and the lobby")
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        self.field.take(event, |name| {
            if let Some(c) = name.chars().find(|&c| !is_name_character(c)) {
                return Err(format!("No `{c}`: only A to Z, digits, - or _"));
            }
            cx.visit.as_mut().map(|visit| visit.take_name(name)).transpose()?;
            cx.requests.push(Request::Rename(name.into()));
            Ok(Step::Close.then(self.then.map_or(Step::Stay, |then| then(cx))))
        })
    }
}
