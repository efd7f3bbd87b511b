//! What a level asks, before it begins.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::level::{brief, star_rules, star_signs};
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::{Command, Exit, Step};
use crate::view::Row;

/// For the level at this place in the campaign.
#[derive(Debug)]
pub struct Briefing(pub usize);

impl Menu for Briefing {
    type Choice = ();

    fn page(&self, facts: &Facts) -> Page<()> {
        let level = &facts.levels[self.0];
        let title = format!("Level {}: {}", self.0 + 1, level.title);
        let rules = star_rules(level)
            .into_iter()
            .zip(2..)
            .map(|(rule, stars)| Row::Keys(star_signs(stars), rule));
        let rows = [Row::Text(brief(level, &facts.library)), Row::Gap].into_iter().chain(rules);
        Page::new(title, rows.collect(), vec![Item::new("Play", ())])
    }

    fn back(&mut self, _: &mut Context) -> Step {
        Step::Send(Command::AskTo(Exit::Leave))
    }
}
