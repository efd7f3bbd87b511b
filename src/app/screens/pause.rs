//! The menu over a game that has been stopped.

use super::settings::Settings;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Exit, Step};
use crate::profile::Action;

#[derive(Debug)]
pub struct Pause {
    pub is_level: bool,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Resume,
    Settings,
    Send(Command),
}

/// What the way out to the menus is called.
pub fn leave_label(is_level: bool) -> &'static str {
    if is_level { "All levels" } else { "Main menu" }
}

impl Menu for Pause {
    type Choice = Choice;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let ask = |label, exit| Item::new(label, Choice::Send(Command::AskTo(exit)));
        let items = vec![
            Item::new("Resume", Choice::Resume).valued(facts.key_for(Action::Pause)),
            Item::new("Help", Choice::Send(Command::Help)).valued(facts.key_for(Action::Help)),
            Item::new("Settings", Choice::Settings),
            ask("New game", Exit::Restart),
            ask(leave_label(self.is_level), Exit::Leave),
            ask("Quit", Exit::Quit).valued(facts.key_for(Action::Quit)),
        ];
        Page::new("Paused", Vec::new(), items)
    }

    fn choose(&mut self, choice: Choice, _: &mut Context) -> Step {
        match choice {
            Choice::Resume => Step::Close,
            Choice::Settings => open(Settings),
            Choice::Send(command) => Step::Send(command),
        }
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        match event.new_action(&cx.facts.settings.keys)? {
            Action::Pause => Some(Step::Close),
            Action::SwitchGame => Some(Step::Send(Command::SwitchGame)),
            _ => None,
        }
    }
}
