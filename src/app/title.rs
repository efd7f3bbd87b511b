//! The main menu and the list of tables, and the table that plays behind them.

use std::sync::Arc;

use super::App;
use super::menu::{Command, Exit, Item, Page, Screen};
use super::options::{Dial, on_or_off};
use super::session::Role;
use crate::game::Options;
use crate::game::pinball::Supply;
use crate::profile::Action;
use crate::table::{Mode, Table};

impl App {
    pub(super) fn title_page(&self) -> Page {
        let flagship = self.library.flagship();
        let [court, sandbox] = [Mode::Squash, Mode::Sandbox].map(|mode| self.library.first(mode));
        let item = |label: &str, command, note: &str| {
            Item::new(label, command).noted(note).showing(flagship)
        };
        let open = |label, screen, note| item(label, Command::Open(screen), note);
        let play = |label: &str, table: &Arc<Table>| {
            item(label, Command::Play(Arc::clone(table)), &table.description).showing(table)
        };
        let mut items = vec![
            play(&format!("Play {}", flagship.name), flagship),
            open("Squash", Screen::Squash, "Against the computer or a friend, or alone")
                .showing(court),
            open("Tables", Screen::Tables, "Other tables, more players, and practice"),
            item("Campaign", Command::Campaign, "Levels that get harder, across all of the tables"),
            play("Sandbox", sandbox),
            item("Demo", Command::Demo, "Watch it play itself"),
            open("High scores", Screen::Scores, "The ten best on each table"),
            open("Settings", Screen::Settings, "Glyphs, colour, motion and keys"),
            open("Help", Screen::Help, "The keys, and how to hold a flipper"),
            item("Quit", Command::Exit(Exit::Quit), ""),
        ];
        if self.visit.is_some() {
            let note = "Who is here: watch them, or play them at squash";
            items.insert(1, open("Lobby", Screen::Lobby, note));
        }
        Page::new("carom: pinball and squash", Vec::new(), items)
            .with_footer(format!("↑↓ choose · Enter · {} quit", self.key_for(Action::Quit)))
    }

    pub(super) fn tables_page(&self) -> Page {
        let item = |table: &Arc<Table>| {
            Item::new(&table.name, Command::PlayAsSet(Arc::clone(table)))
                .valued(table.mode)
                .noted(&table.description)
                .showing(table)
        };
        let dials = [
            Item::new("Players", Command::Turn(Dial::Players))
                .valued(self.pinball_format.players)
                .noted("One to four take turns at pinball. Enter changes it")
                .starting_group(),
            Item::new("Practice", Command::Turn(Dial::Practice))
                .valued(on_or_off(self.pinball_format.balls == Supply::Unlimited))
                .noted("Unlimited balls at a slow speed, unranked"),
        ];
        Page::new("Tables", Vec::new(), self.library.tables().map(item).chain(dials).collect())
    }

    /// Puts the selected item's table behind the menu.
    pub(super) fn show_selection(&mut self) {
        if self.session.role != Role::Backdrop {
            return;
        }
        let table = self.selected().and_then(|item| item.table);
        if let Some(table) = table.filter(|table| table.digest != self.session.game.table().digest)
        {
            self.session = self.new_session(table, Options::default(), Role::Backdrop);
        }
    }
}
