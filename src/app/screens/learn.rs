//! The ways to get better.

use std::sync::Arc;

use super::drills::Drills;
use super::play;
use super::training::Training;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::medals::LESSONS;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Step};
use crate::game::Options;
use crate::game::pinball::{Format, Supply};
use crate::profile::Action;

#[derive(Debug)]
pub struct Learn;

/// The item in the title menu that leads here. It calls to a player who has done nothing yet.
pub fn item<C>(choice: C, facts: &Facts) -> Item<C> {
    let records = &facts.records;
    let is_new = records.achievements.is_empty() && records.games.len() < 3;
    let is_new = is_new && (facts.visitor.is_some() || records.scores.len() < 3);
    let item = Item::new("Learn", choice).valued(if is_new { "start here" } else { "" });
    item.noted("Two minutes of lessons, drills for each shot, and the keys")
}

impl Menu for Learn {
    type Choice = fn(&mut Context) -> Step;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let item = |label: &str, note: &str, choice: Self::Choice| {
            Item::new(label, choice).noted(note).showing(facts.library.flagship())
        };
        let rewind = format!(
            "Slow, with no end of balls. {} rewinds five seconds",
            facts.key_for(Action::Rewind)
        );
        let items = vec![
            item("Lessons", "Launch, flip, catch, aim, nudge, and the squash swing", |cx| {
                Step::open(Training::lessons(cx))
            })
            .valued(if facts.records.has_won(LESSONS) {
                "★ done"
            } else {
                "2 minutes"
            }),
            item("Drills", "One shot over and over, with how early or late you were", |_| {
                open(Drills::default())
            }),
            item("Practice", &rewind, |cx| {
                let options =
                    Options { pinball: Format::solo(Supply::Unlimited), ..Options::default() };
                play::start(&Arc::clone(cx.facts.library.flagship()), options, cx)
            }),
            item("Help", "The keys, and how to hold a flipper", |_| Step::Send(Command::Help)),
        ];
        Page::new("Learn", Vec::new(), items)
    }

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Step {
        choice(cx)
    }
}
