//! The list of tables, and how a game of pinball is set up.

use std::sync::Arc;

use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::game::pinball::{MOST_PLAYERS, Supply};
use crate::profile::step;
use crate::table::Table;

#[derive(Debug)]
pub struct Tables;

#[derive(Clone, Debug)]
pub enum Choice {
    Play(Arc<Table>),
    Players,
    Practice,
}

impl Menu for Tables {
    type Choice = Choice;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let item = |table: &Arc<Table>| {
            Item::new(&table.name, Choice::Play(Arc::clone(table)))
                .valued(table.mode)
                .noted(&table.description)
                .showing(table)
        };
        let dials = [
            Item::new("Players", Choice::Players)
                .valued(facts.options.pinball.players)
                .noted("One to four take turns at pinball. Enter changes it")
                .starting_group(),
            Item::new("Practice", Choice::Practice)
                .switched(facts.options.pinball.balls == Supply::Unlimited)
                .noted("Unlimited balls at a slow speed, unranked"),
        ];
        Page::new("Tables", Vec::new(), facts.library.tables().map(item).chain(dials).collect())
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        if let Choice::Play(table) = choice {
            return Step::Close.then(play::start(&table, cx.facts.options.clone(), cx));
        }
        self.turn(choice, true, cx);
        Step::Stay
    }

    fn turn(&mut self, choice: Choice, forwards: bool, cx: &mut Context) {
        let format = &mut cx.facts.options.pinball;
        match choice {
            Choice::Play(_) => {}
            Choice::Players => {
                format.players = 1 + step(format.players - 1, MOST_PLAYERS, forwards)
            }
            Choice::Practice if format.balls == Supply::Usual => format.balls = Supply::Unlimited,
            Choice::Practice => format.balls = Supply::Usual,
        }
    }
}
