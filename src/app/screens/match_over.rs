//! How a game of squash or a match between visitors ended, and the ways to play another.

use super::game_keys::{self, again};
use super::pause::leave_label;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::own_game::OwnGame;
use crate::app::scoring;
use crate::app::screen::{Command, Exit, Step};
use crate::game::squash::Rival;
use crate::view::Row;

#[derive(Debug)]
pub struct MatchOver {
    pub rows: Vec<Row>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the opponent on the ladder who was beaten, if one was.
    Match(Option<Rival>),
    /// With the version of its list, and the points.
    Solo(u64, u64),
    /// A match between visitors that was played out, and one that was not.
    Versus,
    Abandoned,
}

impl MatchOver {
    pub fn of(game: &OwnGame) -> Self {
        let solo = game.session.list.as_ref().filter(|_| !game.is_on_ladder());
        let kind = solo.map_or(Kind::Match(game.rung_won()), |list| {
            Kind::Solo(list.version, game.session.game.lock().game().score())
        });
        Self { rows: game.session.match_result(), kind }
    }
}

impl Menu for MatchOver {
    type Choice = Command;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Command> {
        let leave = Item::new(leave_label(false), Command::AskTo(Exit::Leave));
        let lobby = Item::new("Back to the lobby", Command::Exit(Exit::Leave));
        let mut rows = self.rows.clone();
        let items = match self.kind {
            Kind::Solo(version, points) => {
                rows.extend(scoring::rank(version, points, facts).map(Row::Text));
                rows.extend(scoring::best_few(version, facts));
                let items =
                    scoring::name_item(facts).into_iter().chain([again("Play again"), leave]);
                return Page::new("Game over", rows, items.collect());
            }
            Kind::Match(beaten) if let Some(next) = beaten.and_then(Rival::next) => {
                let up = Item::new("Next rung", Command::NextLevel).valued(next.name());
                vec![up.noted(next.note()), again("Rematch"), leave]
            }
            Kind::Match(beaten) => {
                rows.extend(beaten.map(|_| Row::Text("★ You are top of the ladder. ★".into())));
                vec![again("Rematch"), leave]
            }
            Kind::Versus => vec![again("Rematch"), lobby],
            Kind::Abandoned => vec![again("Another opponent"), lobby],
        };
        let on_ladder = matches!(self.kind, Kind::Match(Some(_)));
        let name = scoring::name_item(facts).filter(|_| on_ladder);
        Page::new("Match over", rows, name.into_iter().chain(items).collect())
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
