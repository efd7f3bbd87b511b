//! Today's challenge, its leaders, and the lines to share.

use super::play::Play;
use super::score_list::ScoreList;
use crate::app::context::Context;
use crate::app::daily::Challenge;
use crate::app::facts::Facts;
use crate::app::lists::List;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::own_game::OwnGame;
use crate::app::screen::Step;
use crate::document::grouped;
use crate::view::Row;

#[derive(Debug)]
pub struct Daily;

#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Play,
    Scores,
}

/// The item in the title menu that leads here.
pub fn item<C>(choice: C, facts: &Facts) -> Item<C> {
    let Challenge { day, table, variation } = Challenge::of(facts.today, &facts.library);
    let value = match facts.records.streak(day) {
        _ if facts.records.has_won(&day.try_id()) => "done".into(),
        0 => String::new(),
        streak => format!("streak {streak}"),
    };
    Item::new("Daily challenge", choice)
        .valued(value)
        .noted(format!("Today: {}, {}", table.name, variation.name))
        .showing(&table)
}

impl Menu for Daily {
    type Choice = Choice;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let challenge = Challenge::of(facts.today, &facts.library);
        let Challenge { day, table, variation } = &challenge;
        let rows = match challenge.result(facts) {
            Some(lines) => lines.map(Row::Picture).into(),
            None => vec![
                Row::Picture(format!("{}, {}", table.name, variation.name)),
                Row::Text(variation.note.into()),
                Row::Note(format!("{day} · streak {}", facts.records.streak(*day))),
            ],
        };
        let play = match facts.records.has_won(&day.try_id()) {
            true => Item::new("Practise it", Choice::Play)
                .noted("Only the first try counts. A new one comes at midnight UTC"),
            false => Item::new("Play", Choice::Play)
                .noted("The same game for everyone today. Your first try counts"),
        };
        let mut items = vec![play.showing(table)];
        if let Some(best) = facts.records.list(day.list()).next() {
            let label = if facts.visitor.is_some() { "Leaderboard" } else { "Watch it" };
            items
                .push(Item::new(label, Choice::Scores).valued(grouped(best.points)).showing(table));
        }
        Page::new("Daily challenge", rows, items)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        let day = cx.facts.today;
        match choice {
            Choice::Play => Step::open(Play::new(OwnGame::start_daily(day, cx))),
            Choice::Scores => {
                let List { title, version, feat } = List::of_day(day);
                open(ScoreList { title, versions: vec![version], feat, is_listed: true })
            }
        }
    }
}
