//! The way to all that a player has done.

use super::medals::Medals;
use super::replays::Replays;
use super::scores::Scores;
use super::statistics::TableStatistics;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::medals::standings;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;

#[derive(Debug)]
pub struct Records;

impl Menu for Records {
    type Choice = fn() -> Step;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let item =
            |label: &str, note: &str, choice: Self::Choice| Item::new(label, choice).noted(note);
        let medals = standings(&facts.records, &facts.library);
        let won = medals.iter().filter(|medal| medal.is_won).count();
        let items = vec![
            item("High scores", "The ten best on each table, to watch again", || open(Scores)),
            item("Replays", "Your latest games", || open(Replays)),
            item("Statistics", "Your scores over time, your aim, and where you drain", || {
                open(TableStatistics(0))
            }),
            item("Medals", "Feats on each table, and in the whole game", || open(Medals))
                .valued(format!("{won} of {}", medals.len())),
        ];
        Page::new("Records", Vec::new(), items)
    }

    fn choose(&mut self, choice: Self::Choice, _: &mut Context) -> Step {
        choice()
    }
}
