//! The list of tables, and how a game of pinball is set up.

use std::sync::Arc;

use super::broken_table::BrokenTable;
use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::game::pinball::{MOST_PLAYERS, Supply};
use crate::profile::step;
use crate::table::Table;

#[derive(Debug)]
pub struct Tables;

#[derive(Clone, Debug)]
pub enum Choice {
    Play(Arc<Table>),
    Explain(BrokenTable),
    Players,
    Practice,
}

impl Menu for Tables {
    type Choice = Choice;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let library = &facts.library;
        let mut items = Vec::new();
        let first_own = library.entries().position(|entry| library.is_own(entry.0));
        for table in library.tables() {
            let author = table.author.iter().map(|author| format!("By {author}"));
            let note = [table.description.clone()].into_iter().chain(author);
            let item = Item::new(&table.name, Choice::Play(Arc::clone(table)))
                .valued(table.mode)
                .noted(note.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · "))
                .showing(table);
            items.push(if first_own == Some(items.len()) { item.starting_group() } else { item });
        }
        for (place, (name, error)) in library.broken().iter().enumerate() {
            let broken = BrokenTable(error.clone());
            let (note, item) = (broken.summary(), Item::new(name, Choice::Explain(broken)));
            let item = item.valued("broken").noted(note);
            items.push(if place == 0 { item.starting_group() } else { item });
        }
        let dials = [
            Item::new("Players", Choice::Players)
                .valued(facts.options.pinball.players)
                .noted("One to four take turns at pinball. Enter changes it")
                .starting_group(),
            Item::new("Practice", Choice::Practice)
                .switched(facts.options.pinball.balls == Supply::Unlimited)
                .noted("Unlimited balls at a slow speed, unranked"),
        ];
        Page::new("Tables", Vec::new(), items.into_iter().chain(dials).collect())
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::Play(table) => {
                Step::Close.then(play::start(&table, cx.facts.options.clone(), cx))
            }
            Choice::Explain(broken) => open(broken),
            Choice::Players | Choice::Practice => {
                self.turn(choice, true, cx);
                Step::Stay
            }
        }
    }

    fn turn(&mut self, choice: Choice, forwards: bool, cx: &mut Context) {
        let format = &mut cx.facts.options.pinball;
        match choice {
            Choice::Play(_) | Choice::Explain(_) => {}
            Choice::Players => {
                format.players = 1 + step(format.players - 1, MOST_PLAYERS, forwards)
            }
            Choice::Practice if format.balls == Supply::Usual => format.balls = Supply::Unlimited,
            Choice::Practice => format.balls = Supply::Usual,
        }
    }
}
