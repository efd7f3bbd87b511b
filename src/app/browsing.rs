//! What keys do in a menu.

use super::App;
use super::menu::{Command, Exit, Item, Screen};
use super::repeat::Beat;
use crate::profile::{Action, Key, step};

impl App {
    /// The topmost open screen.
    pub(super) fn screen(&self) -> Option<Screen> {
        self.menus.last().map(|menu| menu.screen)
    }

    pub(super) fn selected(&self) -> Option<Item> {
        let menu = self.menus.last()?;
        let page = self.page(menu.screen);
        let place = page.settled(menu.place);
        page.items.into_iter().nth(place)
    }

    /// Moves through a menu. Tells whether this key does that.
    pub(super) fn move_in_menu(&mut self, key: Key, beat: Beat) -> bool {
        let Some(page) = self.screen().map(|screen| self.page(screen)) else { return false };
        let Some(menu) = self.menus.last_mut() else { return false };
        let (place, count) = (page.settled(menu.place), page.places());
        let wraps = !page.items.is_empty() && beat != Beat::Repeat;
        menu.place = match key {
            Key::Up | Key::Down if wraps => step(place, count, key == Key::Down),
            Key::Up => place.saturating_sub(1),
            Key::Down => page.settled(place + 1),
            _ => return false,
        };
        true
    }

    /// What Enter does. A screen with nothing to choose just closes.
    pub(super) fn choose(&mut self) {
        match self.selected() {
            Some(item) => self.carry_out(item.command),
            None => self.back(),
        }
    }

    /// Keys that act once however long they are held.
    pub(super) fn command_menu(&mut self, screen: Screen, key: Key, action: Option<Action>) {
        match (screen, key, action) {
            (Screen::Initials, ..) => self.type_initial(key, None),
            (Screen::Prompt(prompt), ..) => self.type_at_prompt(prompt, key, None),
            (Screen::Rebind(action), ..) => self.rebind(action, key),
            (_, Key::Escape, _)
            | (Screen::Confirm(_), Key::Char('n'), _)
            | (Screen::KeyTest, _, Some(Action::Quit)) => self.back(),
            (Screen::KeyTest, ..) => {}
            (_, Key::Left | Key::Right, _) => {
                if let Some(Command::Turn(dial)) = self.selected().map(|item| item.command) {
                    self.turn(dial, key == Key::Right);
                }
            }
            (Screen::Confirm(exit), Key::Char('y'), _) => self.exit(exit),
            (_, Key::Enter | Key::SPACE, _) => self.choose(),
            (Screen::Pause, _, Some(Action::Pause)) | (Screen::Help, _, Some(Action::Help)) => {
                self.back()
            }
            (Screen::Pause | Screen::GameOver, _, Some(Action::SwitchGame)) => self.switch_game(),
            (_, _, Some(Action::Help)) => self.open(Screen::Help),
            (Screen::Confirm(_), _, Some(Action::Quit)) => self.exit(Exit::Quit),
            (_, _, Some(Action::Quit)) => self.ask_to(Exit::Quit),
            _ => {}
        }
    }
}
