//! The result of a game of pinball, or of a level.

use super::pause::leave_label;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::level::brief;
use crate::app::menu::{Item, Menu, Page};
use crate::app::own_game::{OwnGame, Ranking};
use crate::app::screen::{Command, Exit, Step};
use crate::app::story::Story;
use crate::profile::Action;
use crate::view::Row;

#[derive(Debug)]
pub enum GameOver {
    Pinball(Story),
    /// For the level at this place in the campaign.
    Level(usize, Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Lost,
    WonWithHelp,
    Won,
}

impl GameOver {
    pub fn of(game: &OwnGame, cx: &Context) -> Self {
        match game.level {
            Some(index) if !game.has_won_level(cx) => Self::Level(index, Verdict::Lost),
            Some(index) if game.ranking == Ranking::Unranked => {
                Self::Level(index, Verdict::WonWithHelp)
            }
            Some(index) => Self::Level(index, Verdict::Won),
            None => Self::Pinball(Story::of(game)),
        }
    }
}

impl Menu for GameOver {
    type Choice = Command;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Command> {
        let quit =
            Item::new("Quit", Command::AskTo(Exit::Quit)).valued(facts.key_for(Action::Quit));
        let items = ways_on(false).into_iter().chain([quit]).collect();
        match self {
            Self::Pinball(story) => Page::new("Game over", story.rows(facts), items),
            Self::Level(index, verdict) => level_page(*index, *verdict, facts),
        }
    }

    fn choose(&mut self, command: Command, _: &mut Context) -> Step {
        Step::Send(command)
    }

    fn back(&mut self, _: &mut Context) -> Step {
        Step::Send(Command::AskTo(Exit::Leave))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let switches = event.new_action(&cx.facts.settings.keys)? == Action::SwitchGame;
        switches.then_some(Step::Send(Command::SwitchGame))
    }
}

fn ways_on(is_level: bool) -> [Item<Command>; 2] {
    [
        Item::new("Play again", Command::Exit(Exit::Restart)),
        Item::new(leave_label(is_level), Command::AskTo(Exit::Leave)),
    ]
}

fn level_page(index: usize, verdict: Verdict, facts: &Facts) -> Page<Command> {
    let next = facts.levels.get(index + 1);
    let (title, remark) = match verdict {
        Verdict::Lost => ("lost", "Out of balls."),
        Verdict::WonWithHelp => ("won with help", "An unranked game does not count."),
        Verdict::Won if next.is_none() => {
            ("won", "★ That was the last one. You have mastered carom. ★")
        }
        Verdict::Won => ("won", "★ Well played. ★"),
    };
    let next = next.filter(|_| verdict == Verdict::Won);
    let next = next.map(|next| Item::new("Next level", Command::NextLevel).valued(&next.title));
    let rows =
        vec![Row::Text(brief(&facts.levels[index], &facts.library)), Row::Text(remark.into())];
    Page::new(
        format!("Level {} {title}", index + 1),
        rows,
        next.into_iter().chain(ways_on(true)).collect(),
    )
}
