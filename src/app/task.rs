//! One thing to learn: the game that is set up for it, what the player is told, and how a try went.

use std::sync::Arc;

use glam::DVec2;

use super::facts::Facts;
use crate::game::pinball::{self, Format, Supply};
use crate::game::squash::{self, Opponent, Solo};
use crate::game::{Control, Event, EventKind, Game, Header, Options, TimedControl, Timeline};
use crate::physics::{Sixteenth, TICK_RATE};
use crate::profile::{Action, Move, Player};
use crate::replay::Tally;
use crate::table::{Mode, Side, Table};
use crate::view::{Picture, overlays};
use crate::workshop::Shot;

const SECOND: u64 = TICK_RATE as u64;

/// A ball that is slower than this many of its diameters a second has been caught.
const STILL: f64 = 0.3;

#[derive(Clone, Debug)]
pub enum Task {
    Launch,
    Flip,
    /// On the flipper that this shot is fed to.
    Catch(Shot),
    Aim(Shot),
    Nudge,
    Swing,
    /// It is fed for ever.
    Drill(Shot),
}

/// How a try has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub is_success: bool,
    pub words: String,
}

pub fn point_out(shot: &Shot, table: &Table, picture: &mut Picture) {
    let sum: DVec2 = shot.parts.iter().map(|&part| table.part(part).center).sum();
    overlays::point_out(picture, sum / shot.parts.len() as f64, 2.0 * table.ball_size(), "HERE");
}

impl Task {
    /// Whether it goes on with the game of the task before it.
    pub fn carries_on(&self) -> bool {
        matches!(self, Self::Flip)
    }

    pub fn shot(&self) -> Option<&Shot> {
        if let Self::Aim(shot) | Self::Drill(shot) = self { Some(shot) } else { None }
    }

    pub fn header(&self, table: &Arc<Table>, facts: &Facts) -> Header {
        let (mut table, mut options) = (table, Options::default());
        match self {
            Self::Launch | Self::Flip | Self::Nudge => {
                options.pinball = Format::solo(Supply::Unlimited)
            }
            Self::Catch(shot) | Self::Aim(shot) | Self::Drill(shot) => {
                options.loose_balls.push(shot.feed)
            }
            Self::Swing => {
                table = facts.library.first(Mode::Squash);
                options.squash =
                    squash::Format { opponent: Opponent::Nobody(Solo::Practice), best_of: 1 };
            }
        }
        if let Self::Catch(_) = self {
            // It drops from above, so that there is time to raise the flipper.
            options.loose_balls[0].position.y -= 2.0 * table.ball_size();
        }
        Header { table: Arc::clone(table), options, seed: 0 }
    }

    pub fn instruction(&self, facts: &Facts) -> String {
        let key = |action| facts.key_for(action);
        let flip =
            |side| key(if side == Side::Left { Action::LeftFlipper } else { Action::RightFlipper });
        let plunger = key(Action::Plunger);
        match self {
            Self::Launch if facts.has_releases => format!("Hold {plunger}, and let go to launch"),
            Self::Launch => format!("{plunger} pulls the plunger, and {plunger} again launches"),
            Self::Flip => format!(
                "{} and {} flip. Send the ball back up, twice",
                flip(Side::Left),
                flip(Side::Right)
            ),
            Self::Catch(shot) if facts.has_releases => {
                format!("Hold {} down to catch the ball", flip(shot.side))
            }
            Self::Catch(shot) => {
                let latch = key(if shot.side == Side::Left {
                    Action::LatchLeft
                } else {
                    Action::LatchRight
                });
                format!(
                    "{latch} holds the flipper up ({} drops it). Catch the ball",
                    flip(shot.side)
                )
            }
            Self::Aim(shot) | Self::Drill(shot) => {
                format!("Let the ball roll, then {} to hit HERE", flip(shot.side))
            }
            Self::Nudge => {
                let keys =
                    facts.keys_for(&[Action::NudgeLeft, Action::NudgeUp, Action::NudgeRight]);
                format!("{keys} nudge a ball from an outlane. Try one: too many tilt")
            }
            Self::Swing => {
                let drive = key(Action::Squash(Player::Alone, Move::Drive));
                format!("{drive} serves. Run to the ★, and {drive} as the ring closes")
            }
        }
    }

    /// How the try has gone, once that is known. `events` are the latest.
    pub fn judge(&self, timeline: &Timeline, tally: &Tally, events: &[Event]) -> Option<Verdict> {
        let game = timeline.game();
        let happened = |test: fn(&EventKind) -> bool| events.iter().any(|event| test(&event.kind));
        let success = |is_done: bool, words: &str| {
            is_done.then(|| Verdict { is_success: true, words: words.into() })
        };
        match self {
            Self::Launch => success(tally.launched.is_some(), "Launched!"),
            Self::Flip => success(tally.shots.made + tally.shots.missed >= 2, "Good flipping!"),
            Self::Catch(shot)
                if game.ticks() > 4 * SECOND
                    || happened(|it| matches!(it, EventKind::BallLost { .. })) =>
            {
                let way = shot.side.name();
                Some(Verdict { is_success: false, words: format!("Keep the {way} flipper up") })
            }
            Self::Catch(_) => success(is_caught(game), "Caught! Now you have time to aim"),
            Self::Aim(shot) | Self::Drill(shot) => judge_shot(shot, timeline, events),
            Self::Nudge => {
                success(happened(|it| matches!(it, EventKind::Nudged(_))), "That is a nudge")
            }
            Self::Swing => success(game.squash()?.contest().rally >= 2, "A rally!"),
        }
    }
}

fn is_caught(game: &Game) -> bool {
    let slow = STILL * game.table().ball_size();
    let is_still = game
        .pinball()
        .and_then(|it| it.live_balls().next())
        .is_some_and(|it| it.velocity.length() < slow);
    is_still && game.ticks() > SECOND
}

fn judge_shot(shot: &Shot, timeline: &Timeline, events: &[Event]) -> Option<Verdict> {
    let flip = Control::Pinball(pinball::Control::Flipper { side: shot.side, down: true });
    let flipped = timeline.history()?.iter().find(|it| it.control == flip);
    let ticks = timeline.game().ticks();
    let Some(TimedControl { at, .. }) = flipped else {
        return (ticks > 2 * SECOND)
            .then(|| Verdict { is_success: false, words: "Flip before it rolls off".into() });
    };
    let is_hit = events
        .iter()
        .any(|it| matches!(it.kind, EventKind::Hit(part) if shot.parts.contains(&part)));
    let error = (at.0 as f64 - shot.best.0 as f64) * Sixteenth::SECONDS * 1e3;
    let timing = match error.round() {
        -2.0..=2.0 => "on the dot".into(),
        error => format!("{} ms {}", error.abs(), if error < 0.0 { "early" } else { "late" }),
    };
    let words = format!("{}, {timing}", if is_hit { "Hit" } else { "Missed" });
    (is_hit || ticks > at.tick() + 2 * SECOND).then_some(Verdict { is_success: is_hit, words })
}
