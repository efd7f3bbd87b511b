//! What each menu says and offers.

use std::sync::Arc;

use super::App;
use super::lobby::{Errand, Prompt};
use super::options::{Dial, on_or_off};
use super::squash::Choice;
use crate::game::Play;
use crate::pinball::Pinball;
use crate::profile::Action;
use crate::scene::grouped;
use crate::table::{Mode, Table};
use crate::view::{Card, Row};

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

/// An open screen.
#[derive(Clone, Copy, Debug)]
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
    Squash(Choice),
    Demo,
    Open(Screen),
    Back,
    AskTo(Exit),
    Exit(Exit),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub label: String,
    pub value: String,
    /// Shown while it is selected.
    pub note: String,
    pub command: Command,
}

impl Item {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), value: String::new(), note: String::new(), command }
    }

    pub fn valued(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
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
            Screen::Pause => {
                let items = vec![
                    Item::new("Resume", Command::Back).valued(self.key_for(Action::Pause)),
                    Item::new("Help", Command::Open(Screen::Help))
                        .valued(self.key_for(Action::Help)),
                    Item::new("Settings", Command::Open(Screen::Settings)),
                    Item::new("New game", Command::AskTo(Exit::Restart)),
                    Item::new("Main menu", Command::AskTo(Exit::Title)),
                    Item::new("Quit", Command::AskTo(Exit::Quit))
                        .valued(self.key_for(Action::Quit)),
                ];
                Page::new("Paused", Vec::new(), items)
            }
            Screen::Confirm(exit) => {
                let title = match exit {
                    Exit::Restart => "Start again?",
                    Exit::Title => "Leave the game?",
                    Exit::Quit => "Quit?",
                };
                let items = vec![
                    Item::new("Yes", Command::Exit(exit)).valued("Y"),
                    Item::new("No, play on", Command::Back).valued("N"),
                ];
                Page::new(
                    title,
                    vec![Row::Text(
                        if self.session.link.is_some() {
                            "The match goes on. Leaving forfeits it."
                        } else {
                            "A game is under way. A ranked score is kept."
                        }
                        .into(),
                    )],
                    items,
                )
            }
            Screen::GameOver => self.game_over_page(),
        }
    }

    fn tables_page(&self) -> Page {
        let item = |table: &Arc<Table>| {
            Item::new(&table.name, Command::PlayAsSet(Arc::clone(table)))
                .valued(table.mode)
                .noted(&table.description)
        };
        let dials = [
            Item::new("Players", Command::Turn(Dial::Players))
                .valued(self.players)
                .noted("One to four take turns at pinball"),
            Item::new("Practice", Command::Turn(Dial::Practice))
                .valued(on_or_off(self.is_practice))
                .noted("Unlimited balls at a slow speed, unranked"),
        ];
        Page::new("Tables", Vec::new(), self.library.tables().map(item).chain(dials).collect())
    }

    fn title_page(&self) -> Page {
        let (flagship, sandbox) = (self.library.flagship(), self.library.first(Mode::Sandbox));
        let mut items = vec![
            Item::new(format!("Play {}", flagship.name), Command::Play(Arc::clone(flagship)))
                .noted(&flagship.description),
            Item::new("Squash", Command::Open(Screen::Squash))
                .noted("Against the computer or a friend, or alone"),
            Item::new("Tables", Command::Open(Screen::Tables))
                .noted("Other tables, more players, and practice"),
            Item::new("Campaign", Command::Campaign)
                .noted("Levels that get harder, across all of the tables"),
            Item::new("Sandbox", Command::Play(Arc::clone(sandbox)))
                .noted("Throw balls about and bend the laws of physics"),
            Item::new("Demo", Command::Demo).noted("Watch it play itself"),
            Item::new("High scores", Command::Open(Screen::Scores)),
            Item::new("Settings", Command::Open(Screen::Settings))
                .noted("Glyphs, colour, motion and keys"),
            Item::new("Help", Command::Open(Screen::Help))
                .noted("The keys, and how to hold a flipper"),
            Item::new("Quit", Command::Exit(Exit::Quit)),
        ];
        if self.visit.is_some() {
            items.insert(
                1,
                Item::new("Lobby", Command::Open(Screen::Lobby))
                    .noted("Who is here: watch them, or play them at squash"),
            );
        }
        Page::new("carom", Vec::new(), items)
            .with_footer(format!("↑↓ choose · Enter · {} quit", self.key_for(Action::Quit)))
    }

    fn pinball_result(pinball: &Pinball) -> (&'static str, Vec<Row>) {
        let scores = || pinball.players().iter().map(|player| player.score);
        let best = scores().max().unwrap_or(0);
        let mut rows = vec![Row::Number(best)];
        rows.extend(scores().zip(1..).map(|(score, player)| match pinball.players().len() {
            1 => Row::Text(format!("{} points", grouped(score))),
            _ => Row::Keys(
                format!("Player {player}"),
                format!("{}{}", grouped(score), if score == best { " ★" } else { "" }),
            ),
        }));
        ("Game over", rows)
    }

    fn game_over_page(&self) -> Page {
        if let Some((level, number)) = self.level() {
            return self.level_over_page(level, number);
        }
        let (title, mut rows) = match self.session.game.play() {
            Play::Pinball(pinball) => Self::pinball_result(pinball),
            Play::Squash(squash) => Self::match_result(squash),
            Play::Sandbox(_) => return Page::default(),
        };
        if let Some(link) = &self.session.link {
            return self.duel_over_page(link, rows);
        }
        let best = self.list_rows(self.session.game.table(), 5);
        if !best.is_empty() {
            rows.extend([Row::Gap, Row::Heading("High scores".into())].into_iter().chain(best));
        }
        let items = vec![
            Item::new("Play again", Command::Exit(Exit::Restart)),
            Item::new("Main menu", Command::AskTo(Exit::Title)),
            Item::new("Quit", Command::AskTo(Exit::Quit)).valued(self.key_for(Action::Quit)),
        ];
        Page::new(title, rows, items)
    }

    pub(super) fn card(&self, menu: &Menu) -> Card {
        let Page { title, mut rows, items, footer } = self.page(menu.screen);
        let scroll = if items.is_empty() { menu.place } else { 0 };
        if !rows.is_empty() && !items.is_empty() {
            rows.push(Row::Gap);
        }
        let note = items
            .get(menu.place)
            .filter(|_| items.iter().any(|item| !item.note.is_empty()))
            .map(|item| item.note.clone());
        rows.extend(items.into_iter().enumerate().map(|(index, item)| Row::Item {
            label: item.label,
            value: item.value,
            selected: index == menu.place,
        }));
        rows.extend(note.into_iter().flat_map(|note| [Row::Gap, Row::Note(note, 2)]));
        Card { title, rows, footer, scroll }
    }
}
