//! The question before a game is cut short.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::{Command, Exit, Step};
use crate::profile::Action;
use crate::view::Row;

#[derive(Debug)]
pub struct Confirm {
    pub exit: Exit,
    /// What it would cost.
    pub stakes: &'static str,
}

impl Menu for Confirm {
    /// Whether to go ahead.
    type Choice = bool;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<bool> {
        let title = match self.exit {
            Exit::Restart => "Start again?",
            Exit::Leave => "Leave the game?",
            Exit::Quit => "Quit?",
        };
        let items =
            vec![Item::new("Yes", true).valued("Y"), Item::new("No, play on", false).valued("N")];
        Page::new(title, vec![Row::Text(self.stakes.into())], items)
    }

    fn choose(&mut self, is_sure: bool, _: &mut Context) -> Step {
        if is_sure { Step::Send(Command::Exit(self.exit)) } else { Step::Close }
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        match (event.new_letter(), event.new_action(&cx.facts.settings.keys)) {
            (Some(answer @ ('y' | 'n')), _) => Some(self.choose(answer == 'y', cx)),
            (_, Some(Action::Quit)) => Some(Step::Send(Command::Exit(Exit::Quit))),
            _ => None,
        }
    }
}
