//! No ball escapes from a shipped table, or past any kind of element, at any speed.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::physics::{Aabb, Ball, FieldId, Layer, MAX_SPEED, PaddleId, Shape, Sixteenth, World};
use crate::table::{Mode, Part, PartKind, Table};
use crate::testing::{LIBRARY, table};

/// How long each shot is followed, in ticks.
const FOLLOW: u32 = 30;

/// The table with every field and motor on, its captives in place, and no ball to play.
fn running(table: &Table) -> World {
    let mut world = table.world.clone();
    for field in 0..world.fields().len() {
        world.switch_field(FieldId(field), true);
    }
    for ball in table.parts.iter().filter_map(Part::captive) {
        world.add_ball(ball);
    }
    world
}

/// Whether a ball is within the box round some deck's rim.
fn is_over_a_deck(table: &Table, ball: &Ball) -> bool {
    let decks = table.parts.iter().filter(|part| matches!(part.kind, PartKind::Deck { .. }));
    let mut boxes =
        decks.filter_map(|deck| deck.shapes.iter().map(Shape::bounds).reduce(Aabb::union));
    boxes.any(|bounds| bounds.contains(ball.position))
}

/// Fires `count` shots on one table, with every blade switched at random. Each starts where an
/// earlier one got to, so that together they visit everywhere that a ball can be. Gives the
/// deepest overlap, in radii.
fn shoot(table: &Table, count: u32) -> f64 {
    let (mut rng, empty, mut deepest) = (fastrand::Rng::with_seed(5), running(table), 0.0_f64);
    let mut starts: Vec<Ball> = vec![table.ball];
    for saucer in table.parts.iter().filter(|part| part.is_saucer()) {
        let mut ball = table.ball.launched(saucer.center, DVec2::ZERO);
        ball.layer = saucer.layer;
        starts.extend(empty.obstacle(&ball).is_none().then_some(ball));
    }
    for _ in 0..count {
        let start = starts[rng.usize(..starts.len())];
        let speed = MAX_SPEED * [0.003, 0.02, 0.2, 1.0][rng.usize(0..4)] * rng.f64().max(rng.f64());
        let shot = start.launched(start.position, DVec2::from_angle(rng.f64() * TAU) * speed);
        let mut world = empty.clone();
        let id = world.add_ball(shot);
        for _ in 0..FOLLOW {
            for paddle in
                (0..world.paddles().len()).filter(|_| rng.u32(0..8) == 0).collect::<Vec<_>>()
            {
                world.power(PaddleId(paddle), Sixteenth::split(rng.u64(0..16)).1, rng.bool());
            }
            world.tick();
            let ball = *world.ball(id).unwrap();
            assert!(
                ball.position.is_finite() && ball.velocity.is_finite() && ball.spin.is_finite(),
                "{shot:?}"
            );
            if !table.area().contains(ball.position) {
                // It must have left by the bottom edge, which is found along its last straight leg.
                let exit = ball.position
                    - ball.velocity * (ball.position.y - table.size.y) / ball.velocity.y;
                let drained = table.mode == Mode::Pinball
                    && ball.position.y > table.size.y
                    && (0.0..table.size.x).contains(&exit.x);
                assert!(drained, "{} let {shot:?} out at {}", table.name, ball.position);
                break;
            }
            assert!(ball.layer != Layer::Deck || is_over_a_deck(table, &ball), "{shot:?}");
            deepest = deepest.max(
                world
                    .deepest_overlap(&ball, Some(id))
                    .map_or(0.0, |overlap| overlap.1 / ball.radius),
            );
            if rng.u32(0..FOLLOW) == 0 && empty.obstacle(&ball).is_none() && starts.len() < 5_000 {
                starts.push(ball);
            }
        }
    }
    deepest
}

fn assert_contained(total: u32) {
    let toys = table(include_str!("toys.toml"));
    let each = total.div_ceil(LIBRARY.tables().count() as u32 + 1);
    for (name, table) in LIBRARY.entries().chain([("toys", &toys)]) {
        let deepest = shoot(table, each);
        println!(
            "{name}: {each} shots, no escape, no NaN; the deepest overlap was {deepest:.1e} radii"
        );
        assert!(deepest < 0.01);
    }
}

#[test]
fn no_shot_escapes() {
    assert_contained(8_000);
}

#[test]
#[ignore = "the full-size proof; see docs/performance.md"]
fn proof_no_shot_escapes() {
    assert_contained(1_000_000);
}
