//! The way back to a game that a visitor was cut off from.

use super::play;
use super::typing::Field;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::setup::Request;
use crate::arcade::Resumable;

type Choice = fn(&mut Context) -> Step;

/// Adds it to the title's menu, if a game waits. A key's own game comes first. A guest's may be
/// anyone's, so it must not be in the way of Enter.
pub fn offer(items: &mut Vec<Item<Choice>>, facts: &Facts) {
    match facts.visitor.as_ref().and_then(|visitor| visitor.resumable.as_ref()) {
        Some(Resumable::Own(table)) => {
            let item = Item::<Choice>::new(format!("Resume {table}"), resume);
            items.insert(0, item.noted("The game that you were cut off from"));
        }
        Some(Resumable::ByCode) => {
            let item = Item::<Choice>::new("Resume", |_| open(CodePrompt::default()));
            items.insert(1, item.valued("by code").noted("A game that you were cut off from"));
        }
        None => {}
    }
}

fn resume(cx: &mut Context) -> Step {
    let games = cx.visit.as_ref().and_then(|visit| visit.resume(cx.now));
    play::resume(games.unwrap_or_default(), cx)
}

/// Asks a guest for their return code.
#[derive(Debug, Default)]
struct CodePrompt(Field);

impl Menu for CodePrompt {
    type Choice = ();
    const NEEDS_BOX: bool = true;

    fn page(&self, _: &Facts) -> Page<()> {
        self.0.page("Resume", "Type the return code that stood beside your game")
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let step = self.0.take(event, |code| {
            let Some(visit) = &mut cx.visit else { return Ok(Step::Close) };
            let games = visit.resume_by_code(code, cx.now)?;
            cx.requests.extend(visit.name().map(|name| Request::Rename(name.into())));
            Ok(Step::Close.then(play::resume(games, cx)))
        });
        self.0.text.make_ascii_uppercase();
        step
    }
}
