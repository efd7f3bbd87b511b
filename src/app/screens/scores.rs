//! The tables that have high scores, each with its best.

use std::sync::Arc;

use super::score_list::ScoreList;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::document::{grouped, printable};
use crate::table::{Mode, Table};

#[derive(Debug)]
pub struct Scores;

impl Menu for Scores {
    type Choice = ScoreList;

    /// The library's tables come first, and then any other that has been played from its file.
    fn page(&self, facts: &Facts) -> Page<ScoreList> {
        let lists = facts.records.lists();
        let listed = |table: &Arc<Table>| {
            let earlier =
                lists.iter().filter(|list| facts.library.is_earlier(table, list.0, list.1));
            let versions =
                std::iter::once(table.version).chain(earlier.map(|list| list.0)).collect();
            item(ScoreList { title: table.name.clone(), versions, is_listed: true }, facts)
                .showing(table)
        };
        let tables = facts.library.tables().filter(|table| table.mode == Mode::Pinball);
        let mut items: Vec<_> = tables.map(listed).collect();
        for &(version, title) in &lists {
            if !items.iter().any(|item| item.choice.versions.contains(&version)) {
                let versions =
                    lists.iter().filter(|list| list.1 == title).map(|list| list.0).collect();
                items.push(item(
                    ScoreList { title: printable(title), versions, is_listed: false },
                    facts,
                ));
            }
        }
        Page::new("High scores", Vec::new(), items)
    }

    fn choose(&mut self, list: ScoreList, _: &mut Context) -> Step {
        open(list)
    }
}

fn item(list: ScoreList, facts: &Facts) -> Item<ScoreList> {
    let (best, has_earlier) =
        (facts.records.list(list.versions[0]).next(), list.versions.len() > 1);
    let item = Item::new(list.title.clone(), list);
    match best {
        Some(best) => item
            .valued(grouped(best.points))
            .noted(format!("By {}. Enter shows the rest", printable(&best.initials))),
        None if has_earlier => item.valued("no score yet").noted("Enter shows earlier versions"),
        None => item.valued("no score yet"),
    }
}
