//! Asks what is to be played in a new room.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::arcade::Access;
use crate::table::{Mode, Table};

#[derive(Debug)]
pub struct NewRoom;

impl Menu for NewRoom {
    type Choice = Arc<Table>;

    fn page(&self, facts: &Facts) -> Page<Arc<Table>> {
        let item = |table: &Arc<Table>| {
            let players = if table.mode == Mode::Squash { "for 2" } else { "for 2 to 4" };
            Item::new(&table.name, Arc::clone(table)).valued(players).showing(table)
        };
        let on = |mode| facts.library.tables().filter(move |table| table.mode == mode);
        Page::new(
            "Open a room",
            Vec::new(),
            on(Mode::Squash).chain(on(Mode::Pinball)).map(item).collect(),
        )
    }

    fn choose(&mut self, table: Arc<Table>, cx: &mut Context) -> Step {
        cx.ask_for_match(&table, Access::ByCode);
        Step::Close
    }
}
