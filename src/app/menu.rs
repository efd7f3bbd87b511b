//! What a menu is made of, and which page each screen shows.

use std::sync::Arc;

use super::App;
use super::lobby::{Errand, Prompt};
use super::options::Dial;
use crate::game::squash::Opponent;
use crate::profile::Action;
use crate::table::Table;
use crate::view::{self, Card, Row};

/// Ways out of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Restart,
    Title,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Tables,
    Squash,
    Help,
    Pause,
    Confirm(Exit),
    GameOver,
    Initials,
    Scores,
    /// The high scores of the library's table with this index.
    List(usize),
    Campaign,
    Briefing,
    Settings,
    Keys,
    Rebind(Action),
    KeyTest,
    Lobby,
    Prompt(Prompt),
}

impl Screen {
    /// Whether it is too wide or too urgent to stand beside the table, where the title's menus do.
    pub fn needs_box(self) -> bool {
        matches!(self, Self::Help | Self::Keys | Self::KeyTest | Self::Confirm(_) | Self::Prompt(_))
    }
}

/// An open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Menu {
    pub screen: Screen,
    /// The selected item, or how far a screen without items is scrolled.
    pub place: usize,
}

impl Menu {
    pub fn new(screen: Screen) -> Self {
        Self { screen, place: 0 }
    }
}

/// What choosing an item does.
#[derive(Clone, Debug)]
pub enum Command {
    Play(Arc<Table>),
    /// With the players and the practice that have been chosen.
    PlayAsSet(Arc<Table>),
    Errand(Errand),
    Prompt(Prompt),
    Campaign,
    Level(usize),
    Turn(Dial),
    UsualKeys,
    PlaySquash(Opponent),
    Demo,
    Open(Screen),
    /// Takes this screen away.
    Close,
    AskTo(Exit),
    Exit(Exit),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub face: view::Item,
    pub command: Command,
    /// The table that plays behind the title's menus while it is selected.
    pub table: Option<Arc<Table>>,
}

impl Item {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            face: view::Item { label: label.into(), ..view::Item::default() },
            command,
            table: None,
        }
    }

    pub fn valued(mut self, value: impl ToString) -> Self {
        self.face.value = value.to_string();
        self
    }

    pub fn noted(mut self, note: impl Into<String>) -> Self {
        self.face.note = note.into();
        self
    }

    pub fn starting_group(mut self) -> Self {
        self.face.starts_group = true;
        self
    }

    pub fn showing(self, table: &Arc<Table>) -> Self {
        Self { table: Some(Arc::clone(table)), ..self }
    }
}

/// Everything on a screen.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: String,
    /// What stands above the items.
    pub rows: Vec<Row>,
    pub items: Vec<Item>,
    pub footer: String,
}

impl Page {
    pub fn new(title: impl Into<String>, rows: Vec<Row>, items: Vec<Item>) -> Self {
        let footer =
            if items.is_empty() { "Esc back" } else { "↑↓ choose · Enter · Esc back" };
        Self { title: title.into(), rows, items, footer: footer.into() }
    }

    /// How many places there are to move through.
    pub fn places(&self) -> usize {
        if self.items.is_empty() { self.rows.len() } else { self.items.len() }
    }

    /// The nearest place that there still is: the lobby's list can shrink.
    pub fn settled(&self, place: usize) -> usize {
        place.min(self.places().saturating_sub(1))
    }

    pub fn with_footer(self, footer: impl Into<String>) -> Self {
        Self { footer: footer.into(), ..self }
    }
}

impl App {
    pub(super) fn page(&self, screen: Screen) -> Page {
        match screen {
            Screen::Title => self.title_page(),
            Screen::Tables => self.tables_page(),
            Screen::Lobby => self.lobby_page(),
            Screen::Prompt(prompt) => self.prompt_page(prompt),
            Screen::Initials => self.initials_page(),
            Screen::Scores => self.scores_page(),
            Screen::List(index) => self.list_page(index),
            Screen::Campaign => self.campaign_page(),
            Screen::Briefing => self.briefing_page(),
            Screen::Settings => self.settings_page(),
            Screen::Keys => self.keys_page(),
            Screen::Rebind(action) => Self::rebind_page(action),
            Screen::KeyTest => self.key_test_page(),
            Screen::Squash => self.squash_page(),
            Screen::Help => Page::new("Help", self.help(), Vec::new()),
            Screen::Pause => self.pause_page(),
            Screen::Confirm(exit) => self.confirm_page(exit),
            Screen::GameOver => self.game_over_page(),
        }
    }

    pub(super) fn card(&self, menu: &Menu) -> Card {
        let page = self.page(menu.screen);
        let place = page.settled(menu.place);
        let items = page.items.into_iter().map(|item| item.face).collect();
        Card { title: page.title, rows: page.rows, items, place, footer: page.footer }
    }
}
