//! The result of a game of pinball, or of a level.

use super::game_keys::{self, again};
use super::pause::leave_label;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::level::{self, brief};
use crate::app::menu::{Item, Menu, Page};
use crate::app::own_game::OwnGame;
use crate::app::scoring;
use crate::app::screen::{Command, Exit, Step};
use crate::app::summary::Summary;
use crate::profile::Action;
use crate::replay::Ranking;
use crate::view::Row;

#[derive(Debug)]
pub enum GameOver {
    Pinball(Summary),
    /// For the level at this place in the campaign.
    Level(usize, Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With how far short it fell.
    Lost(String),
    WonWithHelp,
    /// With so many stars.
    Won(usize),
}

impl GameOver {
    pub fn of(game: &OwnGame, cx: &Context) -> Self {
        match game.level {
            Some(index) if game.stars(cx) == 0 => {
                let (level, live) = (&cx.facts.levels[index], game.session.game.lock());
                Self::Level(
                    index,
                    Verdict::Lost(level::shortfall(level, live.game(), &game.diary.tally)),
                )
            }
            Some(index) if game.diary.ranking == Ranking::Unranked => {
                Self::Level(index, Verdict::WonWithHelp)
            }
            Some(index) => Self::Level(index, Verdict::Won(game.stars(cx))),
            None => Self::Pinball(Summary::of(game)),
        }
    }
}

impl Menu for GameOver {
    type Choice = Command;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Command> {
        let quit =
            Item::new("Quit", Command::AskTo(Exit::Quit)).valued(facts.key_for(Action::Quit));
        let items =
            scoring::name_item(facts).into_iter().chain(ways_on(false)).chain([quit]).collect();
        match self {
            Self::Pinball(summary) => Page::new("Game over", summary.rows(facts), items),
            Self::Level(index, verdict) => level_page(*index, verdict, facts),
        }
    }

    fn choose(&mut self, command: Command, _: &mut Context) -> Step {
        Step::Send(command)
    }

    fn back(&mut self, _: &mut Context) -> Step {
        Step::Send(Command::AskTo(Exit::Leave))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        game_keys::handle_at_result(event, cx)
    }
}

fn ways_on(is_level: bool) -> [Item<Command>; 2] {
    [again("Play again"), Item::new(leave_label(is_level), Command::AskTo(Exit::Leave))]
}

fn level_page(index: usize, verdict: &Verdict, facts: &Facts) -> Page<Command> {
    let next = facts.levels.get(index + 1);
    let (title, remark) = match *verdict {
        Verdict::Lost(ref shortfall) => ("lost", shortfall.clone()),
        Verdict::WonWithHelp => ("won with help", "An unranked game does not count.".into()),
        Verdict::Won(stars) => {
            let more = level::star_rules(&facts.levels[index]).into_iter().nth(stars - 1);
            let more = more.map(|rule| format!("Win {rule} for another star."));
            let more = more.or(next.is_none().then(|| "You have mastered carom.".into()));
            ("won", format!("{} {}", level::star_signs(stars), more.unwrap_or("Perfect.".into())))
        }
    };
    let next = next.filter(|_| matches!(verdict, Verdict::Won(_)));
    let next = next.map(|next| Item::new("Next level", Command::NextLevel).valued(&next.title));
    let rows = vec![Row::Text(brief(&facts.levels[index], &facts.library)), Row::Text(remark)];
    Page::new(
        format!("Level {} {title}", index + 1),
        rows,
        next.into_iter().chain(ways_on(true)).collect(),
    )
}
