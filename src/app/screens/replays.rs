//! The player's games that have a replay, the latest first.

use super::playback::watch_stored;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::app::time_words::clock;
use crate::document::{grouped, printable};
use crate::profile::{Day, GameEntry, GameId};
use crate::view::Row;

#[derive(Debug)]
pub struct Replays;

impl Menu for Replays {
    type Choice = GameId;

    fn page(&self, facts: &Facts) -> Page<GameId> {
        let item = |game: &GameEntry| {
            Item::new(printable(&game.title()), game.id)
                .valued(grouped(game.points))
                .noted(format!("{}, {} long", Day::of(game.played), clock(game.ticks)))
                .showing_named(&game.table, facts)
        };
        let items: Vec<_> =
            facts.records.games.iter().filter(|game| game.has_replay).map(item).collect();
        let rows = items.is_empty().then(|| Row::Text("Play a game, and it will be here.".into()));
        Page::new("Replays", Vec::from_iter(rows), items)
    }

    fn choose(&mut self, id: GameId, cx: &mut Context) -> Step {
        watch_stored(id, cx)
    }
}
