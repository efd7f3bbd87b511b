//! Single balls, sent in every direction from places that play has reached. They find the corners
//! that good play avoids.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use super::Findings;
use crate::physics::{Ball, ContactKind, Layer, TICK_RATE};
use crate::pinball::{Happening, Options, Pinball};
use crate::table::{Mode, Table};

/// How long a ball is followed, and how long it must stay within a radius to be stuck, in ticks.
const FOLLOW: u64 = 15 * TICK_RATE as u64;
const STUCK: u64 = 4 * TICK_RATE as u64;

pub(super) fn shoot(table: &Arc<Table>, seed: u64, count: u32, findings: &mut Findings) {
    let mut rng = fastrand::Rng::with_seed(seed);
    // Without a game to go by, fast enough to cross the table twice in a second.
    let fastest = if table.mode == Mode::Pinball {
        findings.top_speed
    } else {
        2.0 * table.size.max_element()
    };
    let empty = Options { seed, loose_balls: vec![table.ball], ..Options::default() };
    let game = Pinball::new(Arc::clone(table), &empty);
    for _ in 0..count {
        let from = findings.visited[rng.usize(..findings.visited.len())];
        let ball = table.ball.launched(
            from,
            DVec2::from_angle(rng.f64() * TAU) * fastest * rng.f64() * rng.f64().sqrt(),
        );
        match table.mode {
            _ if table.world.obstacle(&ball).is_some() => {}
            Mode::Pinball => follow_pinball(game.clone().with_only(ball), findings),
            _ => follow_freely(table, ball, findings),
        }
    }
}

fn follow_pinball(mut game: Pinball, findings: &mut Findings) {
    let table = Arc::clone(&game.stage().table);
    let mut lingering = (DVec2::NAN, 0);
    for tick in 0..FOLLOW {
        game.tick();
        for happening in game.happenings() {
            match *happening {
                Happening::Hit(part) => findings.hits[part.0] += 1,
                Happening::Lost { at, .. } => return findings.lose(&table, at),
                _ => {}
            }
        }
        let Some(ball) = game.live_balls().next().filter(|ball| !game.is_on_plunger(ball)) else {
            return;
        };
        if ball.layer == Layer::Parked || !ball.position.abs_diff_eq(lingering.0, ball.radius) {
            lingering = (ball.position, tick);
        } else if tick - lingering.1 >= STUCK {
            return findings.sticks.push(ball.position);
        }
    }
}

/// Outside pinball a ball may come to rest, but it must never leave.
fn follow_freely(table: &Table, ball: Ball, findings: &mut Findings) {
    let mut world = table.world.clone();
    world.add_ball(ball);
    for tick in 0..FOLLOW / 3 {
        world.tick();
        for contact in world.contacts().iter().filter(|contact| contact.kind != ContactKind::Rest) {
            table.owner(contact.with).into_iter().for_each(|part| findings.hits[part.0] += 1);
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
