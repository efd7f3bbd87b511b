//! What holds in any world.

use std::f64::consts::TAU;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const SIDE: f64 = 300.0;

fn point() -> impl Strategy<Value = DVec2> {
    (0.0..SIDE, 0.0..SIDE).prop_map(|(x, y)| at(x, y))
}

/// Slow and fast are equally likely.
fn velocity() -> impl Strategy<Value = DVec2> {
    (0.0..TAU, 0.0..1.0_f64, 1..=5_u32).prop_map(|(angle, share, digits)| {
        DVec2::from_angle(angle) * share * f64::from(10_u32.pow(digits))
    })
}

fn shape() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (point(), point()).prop_map(|(a, b)| Shape::Segment(Segment::new(a, b))),
        (point(), 0.0..40.0).prop_map(|(center, radius)| Shape::Circle(Circle { center, radius })),
        (point(), 1.0..200.0, 0.0..TAU, -TAU..TAU).prop_map(|(center, radius, from, sweep)| {
            Shape::Arc(Arc::new(center, radius, from, from + sweep))
        }),
    ]
}

fn arena(
    gravity: f64,
    shapes: &[(Shape, f64, f64)],
    balls: &[(DVec2, DVec2, f64)],
    friction: f64,
) -> World {
    let mut colliders = walled_box(SIDE, SIDE, 0.9);
    colliders.extend(shapes.iter().map(|&(shape, restitution, boost)| {
        Collider::solid(shape, Material { boost, ..Material::passive(restitution) })
    }));
    let mut world = world(gravity, colliders);
    for &(position, velocity, mass) in balls {
        let ball = Ball { mass, friction, ..ball(position, velocity) };
        if world.deepest_overlap(&ball, None).is_none() {
            world.add_ball(ball);
        }
    }
    world
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn balls_stay_inside_finite_and_out_of_everything(
        shapes in prop::collection::vec((shape(), 0.0..=1.0, 0.0..0.4), 0..8),
        balls in prop::collection::vec((point(), velocity(), 0.2..5.0), 1..10),
        rotor in (point(), -30.0..30.0, any::<bool>(), 1..4_u8),
        gravity in 0.0..2_000.0,
        friction in prop_oneof![Just(0.0), 0.0..1.0],
    ) {
        let mut world = arena(gravity, &shapes, &[], 0.0);
        let motor = Paddle::motor(rotor.0, BLADE, Material::passive(0.5), rotor.3, rotor.1);
        world.add_paddle(if rotor.2 { motor.freewheeling(2_000.0, 0.99) } else { motor });
        for ball in arena(gravity, &shapes, &balls, friction).balls() {
            if world.deepest_overlap(ball, None).is_none() {
                world.add_ball(*ball);
            }
        }
        for _ in 0..90 {
            world.tick();
            prop_assert!(deepest(&world) < 0.01, "sank {}", deepest(&world));
            for ball in world.balls() {
                prop_assert!(Aabb::spanning(DVec2::ZERO, DVec2::splat(SIDE)).contains(ball.position));
                prop_assert!(ball.velocity.length() <= MAX_SPEED * (1.0 + 1e-12) && ball.spin.is_finite());
            }
        }
    }

    #[test]
    fn speed_never_rises_across_a_passive_contact(
        shapes in prop::collection::vec((shape(), 0.0..=1.0, Just(0.0)), 0..8),
        start in (point(), velocity(), Just(1.0)),
        gravity in prop_oneof![Just(0.0), 0.0..2_000.0],
    ) {
        let mut world = arena(gravity, &shapes, &[start], 0.0);
        for _ in 0..120 * world.balls().len() {
            let before = world.balls()[0].velocity + DVec2::Y * gravity * DT;
            prop_assert!(run(&mut world, 1).velocity.length() <= before.length() * (1.0 + 1e-12) + 1e-12);
        }
    }

    #[test]
    fn energy_never_rises_among_spinning_balls(
        shapes in prop::collection::vec((shape(), 0.0..=1.0, Just(0.0)), 0..5),
        balls in prop::collection::vec((point(), velocity(), 0.2..5.0), 2..10),
        friction in 0.0..1.0,
    ) {
        let mut world = arena(0.0, &shapes, &balls, friction);
        let energy = |world: &World| world.balls().iter().map(kinetic_energy).sum::<f64>();
        for _ in 0..60 {
            let before = energy(&world);
            world.tick();
            prop_assert!(energy(&world) <= before * (1.0 + 1e-9));
        }
    }
}
