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
    /// Whether the game could be kept for later.
    pub can_wait: bool,
}

impl Menu for Confirm {
    /// With none, play goes on.
    type Choice = Option<Command>;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<Self::Choice> {
        let title = match self.exit {
            Exit::Restart => "Start again?",
            Exit::Leave => "Leave the game?",
            Exit::Quit => "Quit?",
        };
        let keep = Item::new("Keep it for later", Some(Command::KeepAnd(self.exit))).valued("K");
        let end = Item::new(
            if self.can_wait { "Yes, end it" } else { "Yes" },
            Some(Command::Exit(self.exit)),
        );
        let items = self.can_wait.then_some(keep).into_iter();
        let items =
            items.chain([end.valued("Y"), Item::new("No, play on", None).valued("N")]).collect();
        Page::new(title, vec![Row::Text(self.stakes.into())], items)
    }

    fn choose(&mut self, command: Self::Choice, _: &mut Context) -> Step {
        command.map_or(Step::Close, Step::Send)
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        match (event.new_letter(), event.new_action(&cx.facts.settings.keys)) {
            (Some('y'), _) => Some(Step::Send(Command::Exit(self.exit))),
            (Some('n'), _) => Some(Step::Close),
            (Some('k'), _) if self.can_wait => Some(Step::Send(Command::KeepAnd(self.exit))),
            (_, Some(Action::Quit)) if self.can_wait => {
                Some(Step::Send(Command::KeepAnd(Exit::Quit)))
            }
            (_, Some(Action::Quit)) => Some(Step::Send(Command::Exit(Exit::Quit))),
            _ => None,
        }
    }
}
