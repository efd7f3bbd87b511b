//! The keys and the ways out that every screen with a game on it shares.

use crate::app::context::Context;
use crate::app::input::Event;
use crate::app::menu::Item;
use crate::app::mute;
use crate::app::screen::{Command, Exit, Step};
use crate::app::setup::Request;
use crate::profile::{Action, Key};

const AGAIN: char = 'r';

pub fn handle(event: &Event, cx: &mut Context) -> Step {
    match event.new_action(&cx.facts.settings.keys) {
        _ if event.new_key() == Some(Key::Escape) => Step::Send(Command::AskTo(Exit::Leave)),
        Some(Action::SwitchGame) => Step::Send(Command::SwitchGame),
        Some(Action::Help) => Step::Send(Command::Help),
        Some(Action::Quit) => Step::Send(Command::AskTo(Exit::Quit)),
        Some(Action::Arrow) => {
            cx.change_settings(|settings| settings.velocity_arrow ^= true);
            Step::Stay
        }
        Some(Action::Mute) => {
            mute::press(cx);
            Step::Stay
        }
        _ => Step::Stay,
    }
}

/// The item on a result's menu that starts another game, with its key.
pub fn again(label: &str) -> Item<Command> {
    Item::new(label, Command::Exit(Exit::Restart)).valued(AGAIN.to_ascii_uppercase())
}

/// The keys that a result's menu has besides the usual ones.
pub fn handle_at_result(event: &Event, cx: &Context) -> Option<Step> {
    Some(Step::Send(match event.new_action(&cx.facts.settings.keys) {
        Some(Action::SwitchGame) => Command::SwitchGame,
        None if event.new_letter()? == AGAIN => Command::Exit(Exit::Restart),
        _ => return None,
    }))
}

/// Goes back to the menus, or else quits.
pub fn leave(exit: Exit, cx: &mut Context) -> Step {
    if exit == Exit::Quit {
        cx.requests.push(Request::Quit);
        return Step::Stay;
    }
    Step::Close
}
