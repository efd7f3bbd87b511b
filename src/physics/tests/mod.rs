//! The core against closed-form answers, and against its own promises.

mod balls;
mod contacts;
mod effort;
mod fields;
mod flippers;
mod properties;
mod rotors;
mod spin;

use glam::DVec2;

use super::*;
use crate::testing::assert_near;

const RADIUS: f64 = 8.0;
const GRAVITY: f64 = 500.0;

const BLADE: Blade = Blade { length: 80.0, base_radius: 6.4, tip_radius: 4.0 };

fn at(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn walls(points: &[DVec2], restitution: f64) -> Vec<Collider> {
    let wall = |ends: &[DVec2]| {
        Collider::solid(
            Shape::Segment(Segment::new(ends[0], ends[1])),
            Material::passive(restitution),
        )
    };
    points.windows(2).map(wall).collect()
}

/// A closed box with a corner at the origin.
fn walled_box(width: f64, height: f64, restitution: f64) -> Vec<Collider> {
    walls(
        &[at(0.0, 0.0), at(width, 0.0), at(width, height), at(0.0, height), at(0.0, 0.0)],
        restitution,
    )
}

/// A long floor along y = 0.
fn floor(restitution: f64) -> Vec<Collider> {
    walls(&[at(-1e4, 0.0), at(1e4, 0.0)], restitution)
}

fn world(gravity: f64, colliders: Vec<Collider>) -> World {
    World::new(Medium { gravity, ..Medium::default() }, colliders, RADIUS)
}

fn ball(position: DVec2, velocity: DVec2) -> Ball {
    Ball::new(position, RADIUS).launched(position, velocity)
}

/// Runs some ticks, and gives the first ball.
fn run(world: &mut World, ticks: u32) -> Ball {
    for _ in 0..ticks {
        world.tick();
    }
    world.balls()[0]
}

fn impacts(world: &World) -> usize {
    world.contacts().iter().filter(|contact| contact.kind == ContactKind::Impact).count()
}

/// The deepest that any ball is inside anything, in its radii.
fn deepest(world: &World) -> f64 {
    let depth = |ball: &Ball| {
        world.deepest_overlap(ball, Some(ball.id)).map_or(0.0, |overlap| overlap.1 / ball.radius)
    };
    world.balls().iter().map(depth).fold(0.0, f64::max)
}

fn kinetic_energy(ball: &Ball) -> f64 {
    (ball.mass * ball.velocity.length_squared() + ball.inertia() * ball.spin * ball.spin) / 2.0
}

#[track_caller]
fn assert_close(actual: DVec2, expected: DVec2, tolerance: f64) {
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
