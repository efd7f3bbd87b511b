//! Asks whose each high score is.

use super::typing::Edit;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Menu, Page};
use crate::app::scoring::{self, Claim};
use crate::app::screen::{Command, Exit, Step};
use crate::document::printable;
use crate::profile::{INITIALS_LENGTH, NO_INITIALS};
use crate::view::Row;

#[derive(Debug)]
pub struct Initials {
    /// The one that is being asked about is first. The screen closes when there is none.
    claims: Vec<Claim>,
    /// Unset until a key is typed, while the last initials stand as a suggestion.
    typed: Option<String>,
    /// The way out that the player had already chosen.
    exit: Option<Exit>,
}

impl Initials {
    pub fn new(claims: Vec<Claim>) -> Self {
        Self { claims, typed: None, exit: None }
    }

    /// For a game that is being left, which it then is.
    pub fn before(exit: Exit, claims: Vec<Claim>) -> Self {
        Self { exit: Some(exit), ..Self::new(claims) }
    }

    fn shown(&self) -> &str {
        self.typed.as_deref().unwrap_or(self.claims[0].score.initials.trim_matches('-'))
    }

    /// Goes on to the next player. The score is already saved, under the suggestion.
    fn next(&mut self, saves: bool, cx: &mut Context) -> Step {
        let mut score = self.claims.remove(0).score;
        if let Some(typed) = self.typed.take().filter(|_| saves) {
            cx.facts.records.initials = Some(typed).filter(|typed| !typed.is_empty());
            score.initials = cx.facts.records.initials.clone().unwrap_or(NO_INITIALS.into());
            scoring::keep(score, cx);
        }
        match self.exit {
            _ if !self.claims.is_empty() => Step::Stay,
            Some(exit) => Step::Close.then(Step::Send(Command::Exit(exit))),
            None => Step::Close,
        }
    }
}

impl Menu for Initials {
    type Choice = ();

    fn page(&self, facts: &Facts) -> Page<()> {
        let (Claim { player, score }, shown) = (&self.claims[0], printable(self.shown()));
        let slots = shown.chars().chain(std::iter::repeat('_')).take(INITIALS_LENGTH);
        let slots: Vec<String> = slots.map(String::from).collect();
        let who = player.map_or("You are".into(), |player| format!("Player {player} is"));
        let place = scoring::place_of(score, facts).unwrap_or(1);
        let rows = vec![
            Row::Number(score.points),
            Row::Text(format!("{who} number {place} on {}", score.table)),
            Row::Gap,
            Row::Text(format!("Type your initials:  {}", slots.join(" "))),
        ];
        Page::new("Game over: high score", rows, Vec::new()).with_footer("Enter saves")
    }

    /// It takes all input, so that a stray click cannot skip it.
    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        match Edit::of(event) {
            Some(edit @ (Edit::Enter | Edit::Cancel)) => {
                return Some(self.next(edit == Edit::Enter, cx));
            }
            Some(Edit::Erase) => _ = self.typed.insert(self.shown().into()).pop(),
            Some(Edit::Add(text)) => {
                for c in text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase) {
                    let typed = self.typed.get_or_insert_default();
                    typed.extend((typed.chars().count() < INITIALS_LENGTH).then_some(c));
                }
            }
            None => {}
        }
        Some(Step::Stay)
    }
}
