//! One table's high scores, and those of its other versions.

use super::playback::watch_stored;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::scoring;
use crate::app::screen::Step;
use crate::game::squash::Feat;
use crate::profile::GameId;
use crate::view::Row;

#[derive(Clone, Debug)]
pub struct ScoreList {
    pub title: String,
    pub versions: Vec<u64>,
    pub feat: Option<Feat>,
    /// Whether the table is in the library, so that the first version is known to be today's.
    pub is_listed: bool,
}

impl Menu for ScoreList {
    /// The game to watch, if its replay is kept.
    type Choice = Option<GameId>;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let mut items = Vec::new();
        for (age, &version) in self.versions.iter().enumerate() {
            let other = if self.is_listed { "An earlier version" } else { "Another version" };
            items.extend((age > 0).then(|| Item::new(other, None).starting_group()));
            for (score, row) in facts.records.list(version).zip(scoring::rows(version, facts)) {
                let Row::Score { who, points, is_marked } = row else { continue };
                let item = Item::new(if is_marked { format!("{who} ★") } else { who }, score.game);
                let note = match score.game {
                    Some(id) if facts.visitor.is_some() => format!("Enter watches replay {id}"),
                    Some(_) => "Enter watches it".into(),
                    None => String::new(),
                };
                items.push(item.valued(points).noted(note));
            }
        }
        let items = items.into_iter().map(|item| item.showing_named(&self.title, facts)).collect();
        let is_empty = facts.records.list(self.versions[0]).next().is_none();
        let rows = [
            is_empty.then(|| Row::Text("No score yet.".into())),
            (self.feat == Some(Feat::Ladder))
                .then(|| Row::Note("100 a rung, plus the margin".into())),
        ];
        Page::new(&self.title, rows.into_iter().flatten().collect(), items)
    }

    fn choose(&mut self, game: Self::Choice, cx: &mut Context) -> Step {
        game.map_or(Step::Stay, |id| watch_stored(id, cx))
    }
}
