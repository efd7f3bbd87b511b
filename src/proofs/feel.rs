//! What makes a flipper feel right: the ball rolls on, sits still, and goes where timing sends it.

use glam::DVec2;

use crate::physics::{Body, ContactKind, DT, PaddleId, Sixteenth, World};
use crate::table::{Mode, PartKind, Side, Table};
use crate::testing::LIBRARY;

/// The lowest flipper on a side, and a unit vector along its top face at rest.
fn main_flipper(table: &Table, wanted: Side) -> (PaddleId, DVec2) {
    let flippers = table.flippers.iter().filter_map(|&id| match table.part(id).kind {
        PartKind::Flipper { side, paddle, rest, .. } if side == wanted => {
            Some((paddle, DVec2::from_angle(rest)))
        }
        _ => None,
    });
    let height = |paddle: PaddleId| table.world.paddles()[paddle.0].pivot.y;
    let (id, axis) = flippers.max_by(|a, b| height(a.0).total_cmp(&height(b.0))).unwrap();
    let blade = table.world.paddles()[id.0].blade;
    let normal =
        blade.separation(axis, axis * blade.length / 2.0 - DVec2::Y * blade.base_radius).normal;
    (id, normal.perp() * axis.x.signum())
}

/// A world with a ball rolling down the inlane at `speed`, in diameters a second.
fn rolling_in(table: &Table, side: Side, speed: f64) -> (World, PaddleId) {
    let (id, along) = main_flipper(table, side);
    let (mut world, flipper) = (table.world.clone(), table.world.paddles()[id.0]);
    let up = -along.perp() * along.x.signum();
    let start = flipper.pivot + up * (flipper.blade.base_radius + table.ball.radius * 1.01)
        - along * 2.5 * table.ball_size();
    world.add_ball(table.ball.launched(start, along * speed * table.ball_size()));
    (world, id)
}

#[test]
fn a_ball_rolls_from_inlane_to_flipper_without_a_hop() {
    for (name, table) in LIBRARY.entries().filter(|entry| entry.1.mode == Mode::Pinball) {
        for (side, speed) in Side::BOTH
            .into_iter()
            .flat_map(|side| [0.0, 5.0, 15.0, 30.0].map(|speed| (side, speed)))
        {
            let (mut world, id) = rolling_in(table, side, speed);
            let (flipper, along) = (world.paddles()[id.0], main_flipper(table, side).1);
            let (mut ticks, mut has_rested) = (0, false);
            while (world.balls()[0].position - flipper.pivot).dot(along)
                < flipper.blade.length * 0.8
            {
                world.tick();
                ticks += 1;
                let across = world.balls()[0].velocity.perp_dot(along).abs();
                let is_smooth = across < 0.3 * table.ball_size()
                    && world.contacts().iter().all(|contact| contact.kind != ContactKind::Impact);
                assert!(
                    ticks < 200 && (is_smooth || !has_rested),
                    "{name}, {side:?} at {speed}: {across} units/s off the line"
                );
                has_rested |= !world.contacts().is_empty();
            }
            assert!(has_rested);
        }
    }
}

/// A ball that has come to rest on a raised flipper, and the seconds from its arrival until then.
fn cradled(table: &Table, side: Side, speed: f64) -> (World, PaddleId, f64) {
    let (mut world, id) = rolling_in(table, side, speed);
    world.power(id, Sixteenth::FIRST, true);
    let mut ticks = 0;
    while ticks == 0 || world.balls()[0].velocity != DVec2::ZERO {
        world.tick();
        ticks += u32::from(
            ticks > 0 || world.contacts().iter().any(|contact| contact.with == Body::Paddle(id)),
        );
        assert!(
            table.area().contains(world.balls()[0].position) && ticks < 600,
            "the ball was not caught"
        );
    }
    (world, id, f64::from(ticks) * DT)
}

#[test]
fn proof_a_cradled_ball_is_still_within_two_seconds() {
    let caught = Side::BOTH.into_iter().flat_map(|side| {
        [0.0, 4.0, 8.0, 12.0].map(|speed| cradled(LIBRARY.flagship(), side, speed).2)
    });
    let slowest = caught.fold(0.0, f64::max);
    println!("a cradled ball is still after at most {slowest:.2} s");
    assert!(slowest < 2.0);
}

/// Drops a cradled ball and flips at each later sixteenth. For every shot that reaches mid-table
/// on its way up: its angle as it leaves, in degrees from straight up towards the far side, and the
/// least y that it reaches.
fn shots(table: &Table, side: Side) -> Vec<(f64, f64)> {
    let (mut waiting, id, _) = cradled(table, side, 0.0);
    waiting.power(id, Sixteenth::FIRST, false);
    let across = main_flipper(table, side).1.x.signum();
    let mut shots = Vec::new();
    for _ in 0..120 {
        for sixteenth in 0..16 {
            let mut world = waiting.clone();
            world.power(id, Sixteenth::split(sixteenth).1, true);
            let (mut heading, mut highest) = (DVec2::ZERO, f64::INFINITY);
            for tick in 0..90 {
                world.tick();
                let ball = world.balls()[0];
                if tick < 6
                    && world
                        .contacts()
                        .last()
                        .is_some_and(|contact| contact.with == Body::Paddle(id))
                {
                    heading = ball.velocity;
                }
                highest = highest.min(ball.position.y);
                if tick > 3 && ball.velocity.y > 0.0 {
                    break;
                }
            }
            if highest < table.size.y / 2.0 {
                shots.push((
                    DVec2::new(-heading.y, heading.x * across).to_angle().to_degrees(),
                    highest,
                ));
            }
        }
        waiting.tick();
    }
    shots
}

/// The first release's Nova has today's flippers, and nothing below mid-table to block a shot.
#[test]
fn proof_timing_aims_shots_smoothly() {
    let table = &crate::testing::table(&crate::testing::released("tables/nova.toml"));
    for side in Side::BOTH {
        let shots = shots(table, side);
        let mut angles: Vec<f64> = shots.iter().map(|shot| shot.0).collect();
        let so_far = angles.iter().scan(f64::MIN, |furthest, &angle| {
            *furthest = furthest.max(angle);
            Some(*furthest - angle)
        });
        let reversal = so_far.fold(0.0, f64::max);
        angles.sort_by(f64::total_cmp);
        let gap = angles.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        let (least, most) = (angles[0], angles[angles.len() - 1]);
        let top = shots.iter().map(|shot| shot.1).fold(f64::INFINITY, f64::min);
        println!(
            "{side:?}: {} shots from {least:.1}° to {most:.1}°, widest gap {gap:.2}°, largest reversal {reversal:.2}°, up to y = {top:.0}",
            shots.len()
        );
        assert!(most - least >= 50.0 && gap <= 3.0 && reversal <= 2.0);
        assert!(top < 2.0 * table.ball_size());
    }
}
