//! The replays on the leaderboard that can be raced.

use std::sync::Arc;

use super::loading::load;
use super::versus::enter_match;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::arcade::{Place, shown_name};
use crate::document::{grouped, printable};
use crate::profile::GameId;
use crate::replay::Replay;
use crate::table::Mode;
use crate::view::Row;

#[derive(Debug)]
pub struct Race;

impl Menu for Race {
    type Choice = GameId;

    fn page(&self, facts: &Facts) -> Page<GameId> {
        let mut items = Vec::new();
        for table in facts.library.tables().filter(|table| table.mode == Mode::Pinball) {
            let scores = facts.records.list(table.version).filter_map(|it| Some((it.game?, it)));
            for (place, (game, score)) in scores.enumerate() {
                let item = Item::new(printable(&score.initials), game).valued(format!(
                    "{} {:>11}",
                    table.name,
                    grouped(score.points)
                ));
                let item = item.noted("You race their first two minutes").showing(table);
                items.push(if place == 0 && !items.is_empty() {
                    item.starting_group()
                } else {
                    item
                });
            }
        }
        let rows = items.is_empty().then(|| Row::Text("No score here has a replay yet.".into()));
        Page::new("Race a recording", rows.into_iter().collect(), items)
    }

    fn choose(&mut self, id: GameId, cx: &mut Context) -> Step {
        load(id, race, cx)
    }
}

fn race(id: GameId, replay: &Arc<Replay>, cx: &mut Context) -> Result<Step, String> {
    let score = cx.facts.records.scores.iter().find(|score| score.game == Some(id));
    let name = score.map_or_else(|| shown_name(None, false), |score| printable(&score.initials));
    Ok(enter_match(Place::against(replay, &name, cx.now)))
}
