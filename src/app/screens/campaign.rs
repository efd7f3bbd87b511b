//! The campaign's list of levels.

use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::level::{brief, star_signs, stars, table_of};
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::profile::{Level, Objective};

#[derive(Debug)]
pub struct Campaign;

/// A level is opened by winning the one before. So that nobody is shut out of pinball by squash, a
/// level of pinball is also opened by the last one of its own kind.
fn is_unlocked(index: usize, facts: &Facts) -> bool {
    let is_pinball = |level: &Level| !matches!(level.objective, Objective::Beat(_));
    let from = facts.levels[..index].iter().rposition(is_pinball);
    from.is_none_or(|from| {
        facts.levels[from..].iter().any(|level| facts.records.has_won(&level.id))
    })
}

impl Menu for Campaign {
    /// A level's place in the list.
    type Choice = usize;

    /// It starts on the first level that is yet to be won.
    fn page(&self, facts: &Facts) -> Page<usize> {
        let item = |(index, level): (usize, &Level)| {
            let (state, note) = match (facts.records.has_won(&level.id), is_unlocked(index, facts))
            {
                (true, _) => {
                    (star_signs(stars(level, &facts.records)), brief(level, &facts.library))
                }
                (_, true) => ("open".into(), brief(level, &facts.library)),
                _ => ("locked".into(), format!("Win level {index} first")),
            };
            Item::new(format!("{:2} {}", index + 1, level.title), index)
                .valued(state)
                .showing(table_of(level, &facts.library))
                .noted(note)
        };
        let items = facts.levels.iter().enumerate().map(item).collect();
        let start = facts.levels.iter().position(|level| !facts.records.has_won(&level.id));
        Page { start: start.unwrap_or(0), ..Page::new("Campaign", Vec::new(), items) }
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Step {
        if is_unlocked(index, &cx.facts) { play::start_level(index, cx) } else { Step::Stay }
    }
}
