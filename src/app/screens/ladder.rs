//! Squash's ladder of opponents.

use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::ladder;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::game::squash::{Opponent, Rival};
use crate::table::Mode;

#[derive(Debug)]
pub struct Ladder;

impl Menu for Ladder {
    /// None for a rung that is locked.
    type Choice = Option<Rival>;

    /// It starts on the lowest rung that is yet to be won.
    fn page(&self, facts: &Facts) -> Page<Option<Rival>> {
        let next = ladder::next(&facts.records);
        let item = |(rival, rung): (Rival, usize)| {
            let label = format!("{rung} {}", rival.name());
            let open = |state| Item::new(&label, Some(rival)).valued(state).noted(rival.note());
            let item = match next {
                _ if facts.records.has_won(&ladder::id(rival)) => open("★ won"),
                Some(next) if next == rival => open("open"),
                _ => Item::new(&label, None)
                    .valued("locked")
                    .noted(format!("Win rung {} first", rung - 1)),
            };
            item.showing(facts.library.first(Mode::Squash))
        };
        let page = Page::new("Ladder", Vec::new(), Rival::ladder().zip(1..).map(item).collect());
        Page { start: next.and_then(Rival::rung).map_or(0, |rung| rung - 1), ..page }
    }

    fn choose(&mut self, rival: Option<Rival>, cx: &mut Context) -> Step {
        rival.map_or(Step::Stay, |rival| play::start_squash(Opponent::Computer(rival), cx))
    }
}
