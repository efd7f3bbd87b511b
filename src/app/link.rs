//! A session's tie to a game that is not its own. The session then holds only the latest copy.

use std::time::Duration;

use crate::arcade::{Duel, Feed, Standing};
use crate::game::Game;
use crate::physics::TICK_RATE;
use crate::squash::Seat;

/// How often a match that is not running is looked at.
const WAITING_POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub enum Source {
    Duel(Duel, Seat),
    /// Someone's game, and their name.
    Feed(Feed, String),
}

#[derive(Debug)]
pub struct Link {
    pub source: Source,
    /// When to take the next copy.
    pub due: Duration,
    /// Why the game that is being watched stands still, if it does.
    lull: Option<&'static str>,
    /// Whether dropping it gives the match up, rather than leave a seat to return to.
    pub resigns: bool,
}

impl Link {
    pub fn new(source: Source, now: Duration) -> Self {
        Self { source, due: now, lull: None, resigns: false }
    }

    /// A new copy of the game, if one is due.
    pub fn poll(&mut self, now: Duration) -> Option<Game> {
        if now < self.due {
            return None;
        }
        let (game, due) = match &self.source {
            Source::Duel(duel, _) => {
                let (game, due) = duel.advance(now);
                (Some(game), due)
            }
            Source::Feed(feed, _) => {
                let latest = feed.latest();
                self.lull = match &latest {
                    None => Some("is not playing now"),
                    Some(latest) if latest.game.is_over() => Some("has finished"),
                    Some(latest) => latest.is_stopped.then_some("has paused"),
                };
                let next = self.due + Duration::from_secs(1) / TICK_RATE;
                let due = self.lull.is_none().then(|| next.max(now + Duration::from_millis(1)));
                (latest.map(|latest| latest.game), due)
            }
        };
        self.due = due.unwrap_or(now + WAITING_POLL);
        game
    }

    /// Who has given the match up, if anyone has.
    pub fn forfeiter(&self, now: Duration) -> Option<String> {
        let Source::Duel(duel, _) = &self.source else { return None };
        if let Standing::Forfeited(name) = duel.standing(now) { Some(name) } else { None }
    }

    /// What the player needs to be told.
    pub fn status(&self, now: Duration) -> Option<String> {
        let seconds = |time: Duration| time.as_millis().div_ceil(1000);
        match &self.source {
            Source::Feed(_, name) => self.lull.map(|lull| format!("{name} {lull}. Esc goes back")),
            Source::Duel(duel, seat) => match duel.standing(now) {
                Standing::Waiting if duel.is_public() => {
                    Some("Waiting for an opponent. Esc gives up".into())
                }
                Standing::Waiting => Some(format!(
                    "Your room's code is {}. Waiting for your opponent to enter it",
                    duel.code()
                )),
                Standing::Starting(left) => {
                    let side = ["left", "right"][*seat as usize];
                    Some(format!(
                        "Play in {}. You are on the {side} of the score. If cut off, return to room {}",
                        seconds(left),
                        duel.code()
                    ))
                }
                Standing::Missing(name, left) => {
                    Some(format!("{name} was cut off, and has {} s to return", seconds(left)))
                }
                Standing::Playing | Standing::Forfeited(_) => None,
            },
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Source::Duel(duel, seat) = &self.source {
            duel.leave(*seat, self.resigns, self.due);
        }
    }
}
