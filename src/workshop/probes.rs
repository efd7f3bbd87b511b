//! Single balls, sent in every direction from places that play has reached. They find the corners
//! that good play avoids.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use super::fault::Fault;
use super::findings::Findings;
use crate::game::pinball::{Control, Pinball, Plunge};
use crate::game::{EventKind, Random};
use crate::physics::{Ball, ContactKind, Layer, Sixteenth, TICK_RATE};
use crate::table::{Mode, Table};

/// How many go with each game that is played.
const SHOTS: u32 = 40;

/// How long a ball is followed, and how long it must stay within a radius to be stuck, in ticks.
const FOLLOW: u64 = 15 * TICK_RATE as u64;
const STUCK: u64 = 4 * TICK_RATE as u64;

/// Long enough for a served ball to settle, and for the plunger to come all the way back.
const WAIT: u64 = 3 * TICK_RATE as u64;

/// What keeps the plunger from putting a ball in play, if anything does.
pub fn try_plunger(table: &Arc<Table>, findings: &mut Findings) -> Option<Fault> {
    table.plunger?;
    let mut game = Pinball::usual(table, 0, &[table.ball]);
    let deadline = findings.deadline();
    (0..WAIT).try_for_each(|_| advance(&mut game, findings, deadline))?;
    if !game.live_balls().any(|ball| game.is_on_plunger(ball)) {
        return Some(Fault::OffPlunger);
    }
    let mut game = Pinball::usual(table, 0, &[]);
    for tick in 0..WAIT + FOLLOW {
        let plunge = if tick < WAIT { Plunge::Pull } else { Plunge::Release };
        game.control(Sixteenth::FIRST, Control::Plunger(plunge));
        advance(&mut game, findings, deadline)?;
        if game.take_events().any(|event| event.kind == EventKind::Launched) {
            return None;
        }
    }
    Some(Fault::WeakPlunger)
}

/// Runs a tick. `None` once the play-test is past its `deadline`.
fn advance(game: &mut Pinball, findings: &mut Findings, deadline: u64) -> Option<()> {
    let before = game.effort();
    game.tick();
    findings.effort += game.effort() - before;
    (!findings.is_past(deadline)).then_some(())
}

/// Sets off each trigger in a new game, to find the rules that run without end.
pub fn provoke_rules(table: &Arc<Table>, findings: &mut Findings) {
    let (fresh, deadline) = (Pinball::usual(table, 0, &[]), findings.deadline());
    for trigger in table.rulebook.triggers() {
        let mut game = fresh.clone();
        findings.runaways.extend(game.provoke(trigger));
        findings.effort += game.effort() + table.parts.len() as u64;
        if findings.is_past(deadline) {
            return;
        }
    }
}

pub fn shoot(table: &Arc<Table>, seed: u64, findings: &mut Findings) {
    let mut rng = Random::new(seed);
    // Without a game to go by, fast enough to cross the table twice in a second.
    let fastest = if table.mode == Mode::Pinball {
        findings.top_speed
    } else {
        2.0 * table.size.max_element()
    };
    let mut game = Pinball::usual(table, seed, &[table.ball]);
    // Where its own ball starts is no finding.
    game.take_events();
    let deadline = findings.deadline();
    for _ in 0..SHOTS {
        if findings.is_past(deadline) {
            return;
        }
        let from = rng.pick(&findings.visited);
        let ball = table.ball.launched(
            from,
            DVec2::from_angle(rng.fraction() * TAU)
                * fastest
                * rng.fraction()
                * rng.fraction().sqrt(),
        );
        if table.world.obstacle(&ball).is_some() {
            continue;
        }
        match table.mode {
            Mode::Pinball => follow_pinball(game.clone().with_only(ball), findings, deadline),
            _ => follow_freely(table, ball, findings, deadline),
        }
    }
}

fn follow_pinball(mut game: Pinball, findings: &mut Findings, deadline: u64) {
    let table = Arc::clone(&game.stage().table);
    // Where the ball has been lingering, and since when.
    let (mut place, mut since) = (DVec2::INFINITY, 0);
    for tick in 0..FOLLOW {
        if advance(&mut game, findings, deadline).is_none() {
            return;
        }
        for event in game.take_events() {
            match event.kind {
                EventKind::Hit(part) => findings.hits[part.0] += 1,
                EventKind::BallLost { .. } => return findings.lose(&table, event.place),
                _ => {}
            }
        }
        let Some(ball) = game.live_balls().next().filter(|ball| !game.is_on_plunger(ball)) else {
            return;
        };
        if ball.layer == Layer::Parked || !ball.position.abs_diff_eq(place, ball.radius) {
            place = ball.position;
            since = tick;
        } else if tick - since >= STUCK {
            return findings.sticks.push(ball.position);
        }
    }
}

/// Outside pinball a ball may come to rest, but it must never leave.
fn follow_freely(table: &Table, ball: Ball, findings: &mut Findings, deadline: u64) {
    let mut world = table.world.clone();
    world.add_ball(ball);
    for tick in 0..FOLLOW / 3 {
        world.tick();
        findings.effort += world.effort();
        if findings.is_past(deadline) {
            return;
        }
        for contact in world.contacts().iter().filter(|contact| contact.kind != ContactKind::Rest) {
            if let Some(part) = table.owner(contact.with) {
                findings.hits[part.0] += 1;
            }
        }
        let ball = world.balls()[0];
        if !table.area().contains(ball.position) {
            return findings.lose(table, ball.position);
        }
        if tick % 100 == 20 && ball.layer == Layer::Floor {
            findings.visited.push(ball.position);
        }
    }
}
