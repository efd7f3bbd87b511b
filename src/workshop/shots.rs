//! The shots that each flipper can aim.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use crate::game::pinball::{Control, Pinball};
use crate::game::{EventKind, Moment};
use crate::physics::{Ball, Layer, Sixteenth, TICK_RATE};
use crate::table::{Part, PartId, PartKind, Side, Table};

/// A flip is tried at every so many sixteenths of a tick, for so many ticks of the ball's roll.
const STEP: u64 = 2;
const ROLL: u64 = 60;

/// The longest that a shot is followed, in ticks.
const FLIGHT: u64 = 3 * TICK_RATE as u64;

/// A shot can be aimed if so many tries in a row make it. That is 12.5 ms.
const LEAST_RUN: u64 = 6;

/// A shot is at least so many ball diameters above its flipper.
const LEAST_RISE: f64 = 6.0;

/// The effort at which one flipper's tries stop, and how many flippers are tried.
pub(super) const MOST_EFFORT: u64 = 10_000_000;
const MOST_FLIPPERS: usize = 8;

/// Something that a flipper hits on the ball's way up, for a run of timings.
#[derive(Clone, Debug)]
pub struct Shot {
    pub name: String,
    /// One part, or a whole bank.
    pub parts: Vec<PartId>,
    /// The flipper that has the widest window for it, and that window in seconds.
    pub side: Side,
    pub window: f64,
    /// The ball at rest on that flipper, and the middle of the window from when it is let roll.
    pub feed: Ball,
    pub best: Moment,
}

/// What a flip at one moment does.
#[derive(Default)]
pub struct Try {
    /// Where the ball is at each tick, until it starts to fall.
    pub path: Vec<DVec2>,
    /// The targets that it hits, each with how many of those ticks came first.
    pub hits: Vec<(PartId, usize)>,
}

/// The longest run of tries from one flipper that hit one target.
pub struct Run {
    pub target: PartId,
    flipper: PartId,
    side: Side,
    ball: Ball,
    pub tries: Range<u64>,
}

/// Every flip of one flipper's ball, in order.
pub struct Sweep {
    pub flipper: PartId,
    pub side: Side,
    /// The y that a ball must rise above. A weak flip can send it back up an inlane, which is no shot.
    pub horizon: f64,
    pub tries: Vec<Try>,
    pub runs: Vec<Run>,
}

impl Run {
    /// In seconds.
    pub fn window(&self) -> f64 {
        ((self.tries.end - self.tries.start) * STEP) as f64 * Sixteenth::SECONDS
    }

    pub fn can_be_aimed(&self) -> bool {
        self.tries.end - self.tries.start >= LEAST_RUN
    }
}

/// Lets a ball roll down each flipper from rest, as from a cradle, and flips at every moment.
pub fn sweeps(table: &Arc<Table>) -> impl Iterator<Item = Sweep> {
    table.flippers.iter().take(MOST_FLIPPERS).filter_map(|&flipper| {
        let (side, ball) = cradled(table, table.part(flipper))?;
        let horizon = ball.position.y - LEAST_RISE * table.ball_size();
        let tries = sweep(table, side, ball);
        let runs = runs_of(&tries).into_iter().filter(|run| table.part(run.0).center.y < horizon);
        let runs = runs.map(|(target, tries)| Run { target, flipper, side, ball, tries }).collect();
        Some(Sweep { flipper, side, horizon, tries, runs })
    })
}

/// The shots that can be aimed, from left to right.
pub fn aimable(table: &Arc<Table>) -> Vec<Shot> {
    let mut runs: Vec<Run> = sweeps(table).flat_map(|sweep| sweep.runs).collect();
    let goals = table.rulebook.goals.iter().flat_map(|goal| &goal.shots);
    let mut is_wanted = vec![false; table.parts.len()];
    goals.flat_map(|&group| table.members(group)).for_each(|part| is_wanted[part.0] = true);
    runs.retain(Run::can_be_aimed);
    runs.sort_by_key(|run| (!is_wanted[run.target.0], Reverse(run.tries.end - run.tries.start)));
    // A spinner in front of a lane is one shot with it, not two.
    let is_same = |a: &Run, b: &Run| {
        let shared = a.tries.end.min(b.tries.end).saturating_sub(a.tries.start.max(b.tries.start));
        a.flipper == b.flipper
            && 2 * shared > (a.tries.end - a.tries.start).min(b.tries.end - b.tries.start)
    };
    let mut shots: Vec<(PartId, Shot)> = Vec::new();
    let mut taken: Vec<&Run> = Vec::new();
    for run in &runs {
        if taken.iter().any(|other| is_same(run, other)) {
            continue;
        }
        taken.push(run);
        if shots.iter().all(|shot| shot.0 != run.target) {
            shots.push((run.target, describe(table, run)));
        }
    }
    shots.sort_by(|a, b| table.part(a.0).center.x.total_cmp(&table.part(b.0).center.x));
    shots.into_iter().map(|shot| shot.1).collect()
}

pub fn describe(table: &Table, run: &Run) -> Shot {
    let part = table.part(run.target);
    let bank = table.bank_of(part);
    let name =
        bank.or(part.own_group).or(part.group).and_then(|it| table.groups[it.0].name.clone());
    Shot {
        name: name.unwrap_or_else(|| format!("the {} on line {}", part.element, part.line)),
        parts: bank.map_or(vec![run.target], |bank| table.members(bank).to_vec()),
        side: run.side,
        feed: run.ball,
        best: Moment((run.tries.start + run.tries.end - 1) * STEP / 2),
        window: run.window(),
    }
}

/// A ball at rest on the root of a flipper.
fn cradled(table: &Table, flipper: &Part) -> Option<(Side, Ball)> {
    let PartKind::Flipper { side, paddle, rest, raised } = flipper.kind else { return None };
    let (blade, along) = (table.world.paddles()[paddle.0].blade, DVec2::from_angle(rest));
    let up = along.perp() * (raised - rest).signum();
    let offset = along * 0.1 * blade.length + up * (blade.base_radius + table.ball.radius);
    let mut ball = table.ball.launched(flipper.center + offset, DVec2::ZERO);
    ball.layer = flipper.layer;
    table.world.obstacle(&ball).is_none().then_some((side, ball))
}

/// A try for each moment of the flip.
fn sweep(table: &Arc<Table>, side: Side, ball: Ball) -> Vec<Try> {
    let mut rolling = Pinball::usual(table, 0, &[ball]);
    let (mut tries, mut effort) = (Vec::new(), 0);
    for _ in 0..ROLL {
        rolling.take_events();
        for moment in (0..u64::from(Sixteenth::COUNT)).step_by(STEP as usize) {
            let mut game = rolling.clone();
            game.control(Sixteenth::split(moment).1, Control::Flipper { side, down: true });
            tries.push(follow(table, &mut game));
            effort += game.effort() - rolling.effort() + table.parts.len() as u64;
            if effort > MOST_EFFORT {
                return tries;
            }
        }
        rolling.tick();
    }
    tries
}

/// What a shot hits until it starts to fall, is caught or changes to another floor. A bank goes by
/// its first part.
fn follow(table: &Table, game: &mut Pinball) -> Try {
    /// The flipper has sent the ball off after so many ticks.
    const STROKE: u64 = 6;
    let (mut shot, floor) = (Try::default(), game.live_balls().next().map(|ball| ball.layer));
    for tick in 0..FLIGHT {
        game.tick();
        for event in game.take_events() {
            let EventKind::Hit(id) = event.kind else { continue };
            let bank = table.bank_of(table.part(id));
            if table.part(id).is_a_target() {
                let target = bank.map_or(id, |bank| table.members(bank)[0]);
                shot.hits.push((target, shot.path.len()));
            }
        }
        shot.path.extend(game.live_balls().next().map(|ball| ball.position));
        let flies = |ball: &Ball| {
            ball.layer == Layer::Raised
                || (Some(ball.layer) == floor && (ball.velocity.y < 0.0 || tick < STROKE))
        };
        if !game.live_balls().next().is_some_and(flies) || game.effort() > MOST_EFFORT {
            break;
        }
    }
    shot
}

/// For each target, the longest run of tries that hit it.
fn runs_of(tries: &[Try]) -> BTreeMap<PartId, Range<u64>> {
    let (mut latest, mut longest) = (BTreeMap::new(), BTreeMap::new());
    for (Try { hits, .. }, at) in tries.iter().zip(0..) {
        for &(target, _) in hits {
            let run: &mut Range<u64> = latest.entry(target).or_insert(at..at);
            *run = if run.end >= at { run.start } else { at }..at + 1;
            let best: &mut Range<u64> = longest.entry(target).or_insert(at..at);
            if run.end - run.start > best.end - best.start {
                *best = run.clone();
            }
        }
    }
    longest
}
