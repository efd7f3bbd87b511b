//! The list of actions and their keys.

use super::key_test::KeyTest;
use super::rebind::Rebind;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::profile::{Action, Key, Keymap};

#[derive(Debug)]
pub struct Keys;

#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Test,
    Rebind(Action),
    Reset,
}

impl Menu for Keys {
    type Choice = Choice;
    const NEEDS_BOX: bool = true;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let (mut items, mut scope) = (vec![Item::new("Test the keyboard", Choice::Test)], None);
        for action in Action::all() {
            let keys: Vec<String> =
                facts.settings.keys.keys(action).iter().map(Key::to_string).collect();
            let mut item = Item::new(action.label(), Choice::Rebind(action)).valued(keys.join(" "));
            item.face.starts_group = scope.replace(action.scope()) != scope;
            items.push(item);
        }
        items.push(Item::new("Back to the usual keys", Choice::Reset).starting_group());
        Page::new("Keys", Vec::new(), items)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::Test => open(KeyTest::default()),
            Choice::Rebind(action) => open(Rebind(action)),
            Choice::Reset => {
                cx.change_settings(|settings| settings.keys = Keymap::default());
                Step::Stay
            }
        }
    }
}
