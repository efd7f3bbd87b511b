//! A session's tie to a game that is not its own. The session then holds only the latest copy.

use std::time::Duration;

use crate::arcade::{Duel, Feed, Standing};
use crate::game::SharedGame;
use crate::game::squash::Seat;
use crate::physics::TICK_RATE;
use crate::view::{Card, Row, badge};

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

    /// The game, if it is time to look at it again.
    pub fn poll(&mut self, now: Duration) -> Option<SharedGame> {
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
                    Some(latest) if latest.lock().game().is_over() => Some("has finished"),
                    Some(latest) => {
                        latest.lock().deadline().is_none().then_some("is taking a break")
                    }
                };
                let next = self.due + Duration::from_secs(1) / TICK_RATE;
                let due = self.lull.is_none().then(|| next.max(now + Duration::from_millis(1)));
                (latest, due)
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

    /// What stands over the court until there is an opponent.
    pub fn waiting_card(&self, now: Duration) -> Option<Card> {
        let Source::Duel(duel, _) = &self.source else { return None };
        if duel.standing(now) != Standing::Waiting {
            return None;
        }
        let rows = if duel.is_public() {
            vec![Row::Text("The next visitor who asks for a quick match will play you.".into())]
        } else {
            vec![
                Row::Picture(format!("Your room's code is {}", duel.code())),
                Row::Gap,
                Row::Text("Your friend enters it under Lobby, Join a room.".into()),
            ]
        };
        let (title, footer) = ("Waiting for an opponent".into(), "Esc gives up".into());
        Some(Card { title, rows, footer, ..Card::default() })
    }

    /// What the player needs to be told.
    pub fn status(&self, now: Duration) -> Option<String> {
        let seconds = |time: Duration| time.as_millis().div_ceil(1000);
        match &self.source {
            Source::Feed(_, name) => self.lull.map(|lull| format!("{name} {lull}. Esc goes back")),
            Source::Duel(duel, seat) => match duel.standing(now) {
                Standing::Starting(left) => Some(format!(
                    "Play in {}. You are {}. If cut off, return to room {}",
                    seconds(left),
                    badge(*seat),
                    duel.code()
                )),
                Standing::Missing(name, left) => {
                    Some(format!("{name} was cut off, and has {} s to return", seconds(left)))
                }
                Standing::Waiting | Standing::Playing | Standing::Forfeited(_) => None,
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
