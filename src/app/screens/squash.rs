//! The choice of a squash opponent, and of how long the match is.

use super::ladder::Ladder;
use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::ladder;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::game::squash::{Opponent, Rival, Solo};
use crate::profile::step;
use crate::table::Mode;

/// A match is the best of 1, 3 or 5 games.
const MATCH_LENGTHS: usize = 3;

#[derive(Debug)]
pub struct Squash;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Ladder,
    Play(Opponent),
    MatchLength,
}

impl Menu for Squash {
    type Choice = Choice;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let play = |label: &str, opponent, note: &str| {
            Item::new(label, Choice::Play(opponent))
                .noted(note)
                .showing(facts.library.first(Mode::Squash))
        };
        let level = |level: Rival| play(level.name(), Opponent::Computer(level), level.note());
        let next = ladder::next(&facts.records).map_or("★ won", Rival::name);
        let ladder = Item::new("Ladder", Choice::Ladder)
            .valued(next)
            .noted("Eight opponents, each with a style of its own")
            .showing(facts.library.first(Mode::Squash));
        let solo = |label, kind, note| play(label, Opponent::Nobody(kind), note);
        let mut items = vec![ladder];
        items.extend(Rival::LEVELS.map(level));
        items.extend([
            play("Two players", Opponent::Person, "At one keyboard"),
            solo("Longest rally", Solo::Rally, "Three tries, against a ball that quickens")
                .starting_group(),
            solo("Targets", Solo::Targets, "A minute to hit marks on the front wall"),
            solo("Solo practice", Solo::Practice, "No score, and no hurry"),
            Item::new("Match", Choice::MatchLength)
                .starting_group()
                .valued(format!("best of {}", facts.options.squash.best_of))
                .noted("Enter changes it. A game goes to 11, by two clear points"),
        ]);
        Page::new("Squash", Vec::new(), items)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::Ladder => open(Ladder),
            Choice::Play(opponent) => Step::Close.then(play::start_squash(opponent, cx)),
            Choice::MatchLength => {
                self.turn(choice, true, cx);
                Step::Stay
            }
        }
    }

    fn turn(&mut self, choice: Choice, forwards: bool, cx: &mut Context) {
        if choice == Choice::MatchLength {
            let best_of = &mut cx.facts.options.squash.best_of;
            *best_of = 1 + 2 * step(*best_of as usize / 2, MATCH_LENGTHS, forwards) as u32;
        }
    }
}
