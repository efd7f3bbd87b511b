//! The choice of a squash opponent, and of how long the match is.

use std::sync::Arc;

use super::play;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::game::squash::{Level, Opponent};
use crate::profile::step;
use crate::table::Mode;

/// A match is the best of 1, 3 or 5 games.
const MATCH_LENGTHS: usize = 3;

#[derive(Debug)]
pub struct Squash;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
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
        let level = |level: Level| {
            let note = match level {
                Level::Easy => "A slow opponent, and a mark that shows you where to stand",
                Level::Medium => "No mark. It plays the ball away from you",
                Level::Hard => "As fast as you, and it seldom misses",
            };
            play(level.name(), Opponent::Computer(level), note)
        };
        let mut items = Vec::from(Level::ALL.map(level));
        items.extend([
            play("Solo practice", Opponent::Nobody, "Keep a rally going for as long as you can"),
            play("Two players", Opponent::Person, "At one keyboard"),
            Item::new("Match", Choice::MatchLength)
                .starting_group()
                .valued(format!("best of {}", facts.options.squash.best_of))
                .noted("Enter changes it. A game goes to 11, by two clear points"),
        ]);
        Page::new("Squash", Vec::new(), items)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        let Choice::Play(opponent) = choice else {
            self.turn(choice, true, cx);
            return Step::Stay;
        };
        cx.facts.options.squash.opponent = opponent;
        let court = Arc::clone(cx.facts.library.first(Mode::Squash));
        Step::Close.then(play::start(&court, cx.facts.options.clone(), cx))
    }

    fn turn(&mut self, choice: Choice, forwards: bool, cx: &mut Context) {
        if choice == Choice::MatchLength {
            let best_of = &mut cx.facts.options.squash.best_of;
            *best_of = 1 + 2 * step(*best_of as usize / 2, MATCH_LENGTHS, forwards) as u32;
        }
    }
}
