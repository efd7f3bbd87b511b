//! The main menu.

use std::sync::Arc;

use super::campaign::Campaign;
use super::daily::{self, Daily};
use super::demo::Demo;
use super::learn::{self, Learn};
use super::lobby::Lobby;
use super::records::Records;
use super::settings::Settings;
use super::squash::Squash;
use super::tables::Tables;
use super::{play, resume};
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Exit, Step};
use crate::game::Options;
use crate::profile::Action;
use crate::table::Mode;

#[derive(Debug)]
pub struct Title;

impl Menu for Title {
    type Choice = fn(&mut Context) -> Step;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let flagship = facts.library.flagship();
        let [court, sandbox] = [Mode::Squash, Mode::Sandbox].map(|mode| facts.library.first(mode));
        let item = |label: &str, note: &str, choice: Self::Choice| {
            Item::new(label, choice).noted(note).showing(flagship)
        };
        let mut items = vec![
            item(&format!("Play {}", flagship.name), &flagship.description, |cx| {
                play_first(Mode::Pinball, cx)
            }),
            daily::item::<Self::Choice>(|_| open(Daily), facts),
            item("Squash", "Against the computer or a friend, or alone", |_| open(Squash))
                .showing(court),
            item("Tables", "Other tables, more players, and practice", |_| open(Tables)),
            item("Campaign", "Levels that get harder, across all of the tables", |_| {
                open(Campaign)
            }),
            learn::item::<Self::Choice>(|_| open(Learn), facts).showing(flagship),
            item("Sandbox", &sandbox.description, |cx| play_first(Mode::Sandbox, cx))
                .showing(sandbox),
            item("Demo", "Watch it play itself", |cx| Step::open(Demo::new(None, false, cx))),
            item("Records", "High scores, replays, statistics and medals", |_| open(Records)),
            item("Settings", "Glyphs, colour, motion and keys", |_| open(Settings)),
            item("Quit", "", |_| Step::Send(Command::Exit(Exit::Quit))),
        ];
        if let Some(visitor) = &facts.visitor {
            let lobby = item("Lobby", "Play or watch whoever is here", Lobby::enter);
            items.insert(1, lobby.valued(visitor.gathering.as_ref().map_or("", |_| "waiting")));
        }
        resume::offer(&mut items, facts);
        Page::new("carom: pinball and squash", Vec::new(), items).with_footer(format!(
            "↑↓ · Enter · {} help · {} quit",
            facts.key_for(Action::Help),
            facts.key_for(Action::Quit)
        ))
    }

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Step {
        choice(cx)
    }

    fn back(&mut self, _: &mut Context) -> Step {
        Step::Stay
    }
}

fn play_first(mode: Mode, cx: &mut Context) -> Step {
    play::start(&Arc::clone(cx.facts.library.first(mode)), Options::default(), cx)
}
