//! The tables that have high scores, each with its best.

use std::sync::Arc;

use super::ratings::Ratings;
use super::score_list::ScoreList;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::lists::List;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::document::{grouped, printable};
use crate::table::Table;

#[derive(Debug)]
pub struct Scores;

impl Menu for Scores {
    /// With none, the ratings.
    type Choice = Option<ScoreList>;

    /// The library's tables come first, and then any other that has been played from its file.
    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let (lists, named) = (facts.records.lists(), List::named(&facts.library));
        let listed = |(table, list): (&Arc<Table>, List)| {
            let versions = list.versions(&facts.records, &named);
            let List { title, feat, .. } = list;
            item(ScoreList { title, versions, feat, is_listed: true }, facts).showing(table)
        };
        let tables = facts.library.tables();
        let known = tables.flat_map(|table| std::iter::repeat(table).zip(List::all_on(table)));
        let mut items: Vec<_> = known.map(listed).collect();
        for &(version, title) in &lists {
            if !items.iter().flat_map(|item| &item.choice).any(|it| it.versions.contains(&version))
            {
                let versions =
                    lists.iter().filter(|list| list.1 == title).map(|list| list.0).collect();
                items.push(item(
                    ScoreList { title: printable(title), versions, feat: None, is_listed: false },
                    facts,
                ));
            }
        }
        items.extend(facts.visitor.as_ref().map(|_| Item::new("Squash ratings", None)));
        Page::new("High scores", Vec::new(), items)
    }

    fn choose(&mut self, list: Self::Choice, _: &mut Context) -> Step {
        list.map_or_else(|| open(Ratings), open)
    }
}

fn item(list: ScoreList, facts: &Facts) -> Item<Option<ScoreList>> {
    let (best, has_earlier) =
        (facts.records.list(list.versions[0]).next(), list.versions.len() > 1);
    let item = Item::new(list.title.clone(), Some(list));
    match best {
        Some(best) => item
            .valued(grouped(best.points))
            .noted(format!("By {}. Enter shows the rest", printable(&best.initials))),
        None if has_earlier => item.valued("no score yet").noted("Enter shows earlier versions"),
        None => item.valued("no score yet"),
    }
}
