//! The choice of a table, and then of a shot on it to drill.

use std::sync::Arc;

use super::training::Training;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::task::{Task, point_out};
use crate::table::{Mode, Table};
use crate::view::{Picture, Row};
use crate::workshop::{Shot, aimable};

/// Once a table has been chosen, it has that and its shots.
#[derive(Debug, Default)]
pub struct Drills(Option<(Arc<Table>, Vec<Shot>)>);

impl Menu for Drills {
    type Choice = (Arc<Table>, Option<Shot>);
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let Some((table, shots)) = &self.0 else {
            let tables = facts.library.tables().filter(|table| table.mode == Mode::Pinball);
            let items = tables
                .map(|table| Item::new(&table.name, (Arc::clone(table), None)).showing(table));
            return Page::new("Drills", Vec::new(), items.collect());
        };
        let item = |shot: &Shot| {
            let side = shot.side.name();
            Item::new(&shot.name, (Arc::clone(table), Some(shot.clone())))
                .valued(format!("{:.0} ms", shot.window * 1e3))
                .noted(format!("From the {side} flipper. The wider its window, the easier"))
                .showing(table)
        };
        let rows =
            shots.is_empty().then(|| Row::Text("No shot here can be aimed from a cradle.".into()));
        Page::new(
            format!("Drills: {}", table.name),
            Vec::from_iter(rows),
            shots.iter().map(item).collect(),
        )
    }

    fn choose(&mut self, (table, shot): Self::Choice, cx: &mut Context) -> Step {
        match shot {
            Some(shot) => Step::open(Training::new(table, vec![Task::Drill(shot)], cx)),
            None => open(Self(Some((Arc::clone(&table), aimable(&table))))),
        }
    }

    fn decorate(&self, (table, shot): &Self::Choice, picture: &mut Picture) {
        shot.iter().for_each(|shot| point_out(shot, table, picture));
    }
}
