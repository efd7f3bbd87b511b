//! What timing can do on a table: the shots that each flipper can aim, and the plunger's skill shot.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use crate::game::pinball::{Control, Format, PULL_SECONDS, Pinball, Plunge};
use crate::game::{EventKind, Moment};
use crate::physics::{Ball, DT, Layer, Sixteenth, TICK_RATE};
use crate::table::{Part, PartId, PartKind, Side, Table, Test, Trigger};

/// A flip is tried at every so many sixteenths of a tick, for so many ticks of the ball's roll.
const STEP: u64 = 2;
const ROLL: u64 = 60;

/// The longest that a shot and a launch are followed, in ticks.
const FLIGHT: u64 = 3 * TICK_RATE as u64;
const LAUNCH: u64 = 6 * TICK_RATE as u64;

/// A shot can be aimed if so many tries in a row make it. That is 12.5 ms.
const LEAST_RUN: u64 = 6;

/// A shot is at least so many ball diameters above its flipper.
const LEAST_RISE: f64 = 6.0;

/// The effort at which one flipper's tries stop, and how many flippers are tried.
const MOST_EFFORT: u64 = 10_000_000;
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

/// The longest run of tries from one flipper that hit one target.
struct Run {
    target: PartId,
    flipper: usize,
    side: Side,
    ball: Ball,
    tries: Range<u64>,
}

/// Lets a ball roll down each flipper from rest, as from a cradle, and flips at every moment.
pub fn aimable(table: &Arc<Table>) -> Vec<Shot> {
    let mut runs: Vec<Run> = Vec::new();
    for (flipper, &id) in table.flippers.iter().enumerate().take(MOST_FLIPPERS) {
        if let Some((side, ball)) = cradled(table, table.part(id)) {
            // A weak flip can send the ball back up an inlane, which is no shot.
            let horizon = ball.position.y - LEAST_RISE * table.ball_size();
            let found = runs_of(&sweep(table, side, ball)).into_iter();
            let found = found.filter(|(target, _)| table.part(*target).center.y < horizon);
            runs.extend(found.map(|(target, tries)| Run { target, flipper, side, ball, tries }));
        }
    }
    let goals = table.rulebook.goals.iter().flat_map(|goal| &goal.shots);
    let mut is_wanted = vec![false; table.parts.len()];
    goals.flat_map(|&group| table.members(group)).for_each(|part| is_wanted[part.0] = true);
    runs.retain(|run| run.tries.end - run.tries.start >= LEAST_RUN);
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

fn describe(table: &Table, run: &Run) -> Shot {
    let part = table.part(run.target);
    let bank = part.group.filter(|bank| table.groups[bank.0].is_bank);
    let name =
        bank.or(part.own_group).or(part.group).and_then(|it| table.groups[it.0].name.clone());
    Shot {
        name: name.unwrap_or_else(|| format!("the {} on line {}", part.element, part.line)),
        parts: bank.map_or(vec![run.target], |bank| table.members(bank).to_vec()),
        side: run.side,
        feed: run.ball,
        best: Moment((run.tries.start + run.tries.end - 1) * STEP / 2),
        window: ((run.tries.end - run.tries.start) * STEP) as f64 * Sixteenth::SECONDS,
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

/// For each moment of the flip, the targets that the ball then hits.
fn sweep(table: &Arc<Table>, side: Side, ball: Ball) -> Vec<Vec<PartId>> {
    let mut rolling = Pinball::new(Arc::clone(table), Format::default(), 0, &[ball]);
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
fn follow(table: &Table, game: &mut Pinball) -> Vec<PartId> {
    /// The flipper has sent the ball off after so many ticks.
    const STROKE: u64 = 6;
    let (mut hits, floor) = (Vec::new(), game.live_balls().next().map(|ball| ball.layer));
    for tick in 0..FLIGHT {
        game.tick();
        for event in game.take_events() {
            let EventKind::Hit(id) = event.kind else { continue };
            let bank = table.part(id).group.filter(|bank| table.groups[bank.0].is_bank);
            if table.part(id).is_a_target() {
                hits.push(bank.map_or(id, |bank| table.members(bank)[0]));
            }
        }
        let flies = |ball: &Ball| {
            ball.layer == Layer::Raised
                || (Some(ball.layer) == floor && (ball.velocity.y < 0.0 || tick < STROKE))
        };
        if !game.live_balls().next().is_some_and(flies) || game.effort() > MOST_EFFORT {
            break;
        }
    }
    hits
}

/// For each target, the longest run of tries that hit it.
fn runs_of(tries: &[Vec<PartId>]) -> BTreeMap<PartId, Range<u64>> {
    let (mut latest, mut longest) = (BTreeMap::new(), BTreeMap::new());
    for (hits, at) in tries.iter().zip(0..) {
        for &target in hits {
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

/// For how many seconds of the plunger's pull a launch wins a rule that asks for `first`, at the
/// longest stretch. `None` if no rule does.
pub fn skill_window(table: &Arc<Table>) -> Option<f64> {
    table.plunger?;
    let asks = table.rulebook.rules.iter().filter(|rule| {
        rule.conditions.iter().any(|it| matches!(it.test, Test::First) && !it.negated)
    });
    let mut is_skill = vec![false; table.groups.len()];
    for trigger in asks.flat_map(|rule| &rule.when) {
        if let Trigger::Hit(group) = trigger {
            is_skill[group.0] = true;
        }
    }
    if !is_skill.contains(&true) {
        return None;
    }
    let mut pulling = Pinball::new(Arc::clone(table), Format::default(), 0, &[]);
    (0..TICK_RATE).for_each(|_| pulling.tick());
    pulling.control(Sixteenth::FIRST, Control::Plunger(Plunge::Pull));
    let (mut run, mut longest) = (0, 0);
    for _ in 0..(PULL_SECONDS / DT).round() as u32 {
        pulling.tick();
        pulling.take_events();
        run = if is_skilful(table, pulling.clone(), &is_skill) { run + 1 } else { 0 };
        longest = longest.max(run);
    }
    Some(f64::from(longest) * DT)
}

/// Whether a launch now hits one of the marked groups first, and scores more than the part's own
/// points for it.
fn is_skilful(table: &Table, mut game: Pinball, is_skill: &[bool]) -> bool {
    game.control(Sixteenth::FIRST, Control::Plunger(Plunge::Release));
    let deadline = game.effort() + MOST_EFFORT / 20;
    for _ in 0..LAUNCH {
        let before = game.player().score;
        game.tick();
        let (gain, mut has_scored) = (game.player().score - before, false);
        for event in game.take_events() {
            let EventKind::Hit(id) = event.kind else { continue };
            let part = table.part(id);
            let is_marked =
                [part.group, part.own_group].into_iter().flatten().any(|it| is_skill[it.0]);
            if is_marked && gain > part.score.into() {
                return true;
            }
            has_scored |= part.score > 0;
        }
        if has_scored || game.effort() > deadline {
            break;
        }
    }
    false
}
