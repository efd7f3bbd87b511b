//! The moments of a game that are worth going back to.

use crate::game::squash::LONG_RALLY;
use crate::game::{Event, EventKind, Game};
use crate::table::GoalEvent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigMoment {
    pub tick: u64,
    pub words: String,
}

impl BigMoment {
    /// `game` is as the event's tick left it.
    pub fn of(event: &Event, game: &Game) -> Option<Self> {
        let goals = &game.table().rulebook.goals;
        let words = match event.kind {
            EventKind::GoalBegan(goal) if goals[goal.0].is_finale => goals[goal.0].title.clone(),
            EventKind::GoalEnded(goal, Some(GoalEvent::Won)) => {
                format!("{} won", goals[goal.0].title)
            }
            EventKind::Multiball => "Multiball".into(),
            EventKind::ExtraBall => "Extra ball".into(),
            EventKind::Tilted => "Tilt".into(),
            EventKind::TurnOver { .. } => "Ball lost".into(),
            EventKind::Called { .. } => match game.squash()?.contest() {
                contest if contest.score.game_winner().is_some() => "Game ball".into(),
                contest if contest.rally >= LONG_RALLY => format!("A rally of {}", contest.rally),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self { tick: game.ticks(), words })
    }
}
