//! The list of actions and their keys.

use super::rebind::Rebind;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::profile::{Action, Key, KeyScope, Keymap};

#[derive(Debug)]
pub struct Keys;

impl Menu for Keys {
    /// The action to give a new key; with none, all go back to their usual keys.
    type Choice = Option<Action>;
    const NEEDS_BOX: bool = true;

    fn page(&self, facts: &Facts) -> Page<Option<Action>> {
        let (mut items, mut scope) = (Vec::new(), KeyScope::Pinball);
        for action in Action::all() {
            let keys: Vec<String> =
                facts.settings.keys.keys(action).iter().map(Key::to_string).collect();
            let mut item = Item::new(action.label(), Some(action)).valued(keys.join(" "));
            item.face.starts_group = std::mem::replace(&mut scope, action.scope()) != scope;
            items.push(item);
        }
        items.push(Item::new("Back to the usual keys", None).starting_group());
        Page::new("Keys", Vec::new(), items).with_footer("↑↓ choose · Enter changes · Esc back")
    }

    fn choose(&mut self, action: Option<Action>, cx: &mut Context) -> Step {
        action.map(|action| open(Rebind(action))).unwrap_or_else(|| {
            cx.change_settings(|settings| settings.keys = Keymap::default());
            Step::Stay
        })
    }
}
