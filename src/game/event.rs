//! What happens in a game. Lights, messages and statistics are made from these, and none of those
//! is part of the game's state.

use std::sync::Arc;

use glam::DVec2;

use super::pinball::{Hazard, Nudge};
use super::squash::{Call, Seat, Shot, Touch};
use crate::table::{CounterId, Cue, GoalEvent, GoalId, GroupId, PartId, RuleId, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The scene's tick when it happened.
    pub tick: u64,
    /// Where on the table. What has no place of its own is put in the middle.
    pub place: DVec2,
    /// The speed of the impact or the launch, in units/s; zero if there was none.
    pub strength: f64,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// In any game, a ball bounced off this part, or else off another ball.
    Bounce(Option<PartId>),
    GameOver,

    // Pinball.
    Flipper {
        side: Side,
        is_up: bool,
    },
    /// The plunger struck a ball.
    Plunged,
    /// The ball got into play, at the start of a turn or after a lock.
    Launched,
    /// A part was set off. After a tilt that is worth nothing.
    Hit(PartId),
    /// This saucer kicked a ball out.
    Ejected(PartId),
    Scored {
        points: u64,
        part: Option<PartId>,
    },
    /// A rule named the points that it has just scored.
    Awarded {
        words: Arc<str>,
        points: u64,
    },
    Said(Arc<str>),
    /// A rule asked for something that is only for effect.
    Cued(Cue),
    BankCompleted(GroupId),
    GoalBegan(GoalId),
    /// A goal was won or ran out of time, or else a rule stopped it.
    GoalEnded(GoalId, Option<GoalEvent>),
    ExtraBall,
    /// One ball in play became several.
    Multiball,
    Nudged(Nudge),
    /// With how many warnings this ball has had.
    TiltWarning(u32),
    Tilted,
    /// A rival has sent this, and it is about to act.
    Threatened(Hazard),
    /// A ball left the table, though a ball save may bring it back.
    BallLost {
        is_last: bool,
    },
    BallSaved,
    /// A ball that had stopped was shaken loose.
    BallSearch,
    /// The player's last ball in play is gone, and the bonus is paid so many times.
    TurnOver {
        bonus: u64,
        times: u64,
    },
    /// The next turn began. `player` counts from 0, and is unset when one plays alone.
    NextTurn {
        player: Option<usize>,
        ball: u32,
    },
    /// An extra ball began.
    ShootAgain,
    /// Rules went on triggering each other, and were cut short at the one on this line.
    Runaway(usize),
    /// Only a game that is traced reports these two.
    Fired(RuleId),
    Counted(CounterId, u64),

    // Squash.
    Struck {
        seat: Seat,
        shot: Shot,
        touch: Touch,
    },
    /// The rally ended, and `server` is to serve the next.
    Called {
        call: Call,
        server: Seat,
    },

    // The sandbox, or an author's throw in any game.
    Thrown,
    BallAdded,
}

impl EventKind {
    /// A table says so in the words of an award.
    pub fn is_jackpot(&self) -> bool {
        matches!(self, Self::Awarded { words, .. } if words.to_lowercase().contains("jackpot"))
    }

    /// Whether it is a verdict, which must never be taken back. One is not reported until its tick
    /// is confirmed.
    pub fn is_verdict(&self) -> bool {
        matches!(
            self,
            Self::GameOver
                | Self::BallLost { .. }
                | Self::BallSaved
                | Self::Tilted
                | Self::TurnOver { .. }
                | Self::NextTurn { .. }
                | Self::ShootAgain
                | Self::Called { .. }
        )
    }
}
