//! The ways back to a game that was kept for later, or that a visitor was cut off from.

use super::loading::load;
use super::play;
use super::typing::Field;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::keeping;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::setup::Request;
use crate::arcade::Resumable;
use crate::document::{grouped, printable};
use crate::profile::{Day, GameEntry, GameId, GameState};

type Choice = fn(&mut Context) -> Step;

/// Adds it to the title's menu, if a game waits. A key's own game comes first. A guest's may be
/// anyone's, so it must not be in the way of Enter.
pub fn offer(items: &mut Vec<Item<Choice>>, facts: &Facts) {
    let mut kept = kept_games(facts);
    match (kept.next(), kept.count()) {
        (Some(game), 0) => {
            let resume_it: Choice = |cx| {
                let game = kept_games(&cx.facts).next().map(|game| game.id);
                game.map_or(Step::Stay, |id| resume_kept(id, cx))
            };
            items.insert(0, kept_item("Resume ", game, resume_it, facts));
        }
        (Some(_), others) => {
            let item = Item::<Choice>::new("Resume", |_| open(KeptGames));
            items.insert(
                0,
                item.valued(format!("{} games", others + 1)).noted("One waits for each table"),
            );
        }
        (None, _) => {}
    }
    match facts.visitor.as_ref().and_then(|visitor| visitor.resumable.as_ref()) {
        Some(Resumable::Own(table)) => {
            let item = Item::<Choice>::new(format!("Resume {table}"), resume);
            items.insert(0, item.noted("The game that you were cut off from"));
        }
        Some(Resumable::ByCode) => {
            let item = Item::<Choice>::new("Resume", |_| open(CodePrompt::default()));
            items.insert(1, item.valued("by code").noted("A game that you were cut off from"));
        }
        None => {}
    }
}

fn resume(cx: &mut Context) -> Step {
    let games = cx.visit.as_ref().and_then(|visit| visit.resume(cx.now));
    play::resume(games.unwrap_or_default(), cx)
}

/// The stored games that wait, but for any that is still in play or in memory on a server.
fn kept_games(facts: &Facts) -> impl Iterator<Item = &GameEntry> {
    let is_live = |table: &String| {
        facts.visitor.as_ref().is_some_and(|visitor| {
            visitor.busy_tables.contains(table)
                || visitor.resumable == Some(Resumable::Own(table.clone()))
        })
    };
    facts.records.waiting().filter(move |game| facts.keeps_games() && !is_live(&game.table))
}

fn kept_item<C>(verb: &str, game: &GameEntry, choice: C, facts: &Facts) -> Item<C> {
    let note = format!("{} so far, left on {}", grouped(game.points), Day::of(game.played));
    let note = if game.state == GameState::Kept { note } else { "Saved as you played".into() };
    let item = Item::new(format!("{verb}{}", printable(&game.title())), choice).noted(note);
    item.showing_named(&game.table, facts)
}

fn resume_kept(id: GameId, cx: &mut Context) -> Step {
    load(id, |id, replay, cx| Ok(play::resume(vec![keeping::restore(id, replay, cx)?], cx)), cx)
}

#[derive(Debug)]
struct KeptGames;

impl Menu for KeptGames {
    type Choice = GameId;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<GameId> {
        let items = kept_games(facts).map(|game| kept_item("", game, game.id, facts));
        Page::new("Resume", Vec::new(), items.collect())
    }

    fn choose(&mut self, id: GameId, cx: &mut Context) -> Step {
        Step::Close.then(resume_kept(id, cx))
    }
}

/// Asks a guest for their return code.
#[derive(Debug, Default)]
struct CodePrompt(Field);

impl Menu for CodePrompt {
    type Choice = ();
    const NEEDS_BOX: bool = true;

    fn page(&self, _: &Facts) -> Page<()> {
        self.0.page("Resume", "Type the return code that stood beside your game")
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let step = self.0.take(event, |code| {
            let Some(visit) = &mut cx.visit else { return Ok(Step::Close) };
            let games = visit.resume_by_code(code, cx.now)?;
            cx.requests.extend(visit.name().map(|name| Request::Rename(name.into())));
            Ok(Step::Close.then(play::resume(games, cx)))
        });
        self.0.text.make_ascii_uppercase();
        step
    }
}
