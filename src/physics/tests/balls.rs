//! Ball against ball.

use super::*;

#[test]
fn unequal_balls_rebound_as_the_textbook_says() {
    for speed in [200.0, 50_000.0] {
        let mut world = world(0.0, Vec::new());
        world.add_ball(Ball { restitution: 0.6, ..ball(at(-30.0, 0.0), at(speed, 0.0)) });
        world.add_ball(Ball { mass: 3.0, radius: 12.0, ..ball(DVec2::ZERO, DVec2::ZERO) });
        run(&mut world, 10);
        assert_close(world.balls()[0].velocity, at(speed * (1.0 - 0.6 * 3.0) / 4.0, 0.0), 1e-9);
        assert_close(world.balls()[1].velocity, at(speed * 1.6 / 4.0, 0.0), 1e-9);
    }
}

#[test]
fn equal_balls_part_at_a_right_angle() {
    let mut world = world(0.0, Vec::new());
    world.add_ball(ball(at(-50.0, 5.0), at(500.0, 0.0)));
    world.add_ball(ball(DVec2::ZERO, DVec2::ZERO));
    let first = run(&mut world, 10).velocity;
    assert!(first.y > 0.0);
    assert_near(first.dot(world.balls()[1].velocity), 0.0, 1e-6);
}

#[test]
fn a_row_of_touching_balls_passes_a_hit_along() {
    for gravity in [0.0, GRAVITY] {
        let mut world = world(gravity, floor(0.5));
        for place in 0..6 {
            world.add_ball(ball(at(2.0 * RADIUS * f64::from(place), -RADIUS), DVec2::ZERO));
        }
        world.add_ball(ball(at(-100.0, -RADIUS), at(300.0, 0.0)));
        run(&mut world, 30);
        let speeds: Vec<f64> = world.balls().iter().map(|ball| ball.velocity.x).collect();
        assert_eq!(speeds, [0.0, 0.0, 0.0, 0.0, 0.0, 300.0, 0.0]);
    }
}

#[test]
fn momentum_is_conserved_in_a_crowd() {
    let (mut world, mut rng) = (world(0.0, Vec::new()), fastrand::Rng::with_seed(3));
    for index in 0..49 {
        let position = at(f64::from(index % 7), f64::from(index / 7)) * 20.0 - 60.0;
        let (mass, spin) = (0.5 + 5.0 * rng.f64(), rng.f64() * 20.0);
        world.add_ball(Ball {
            mass,
            spin,
            restitution: 0.7,
            friction: 0.3,
            ..ball(position, -position * (3.0 + rng.f64()))
        });
    }
    let totals = |world: &World| {
        let angular = |ball: &Ball| {
            ball.mass * ball.position.perp_dot(ball.velocity) + ball.inertia() * ball.spin
        };
        (
            world.balls().iter().map(|ball| ball.velocity * ball.mass).sum::<DVec2>(),
            world.balls().iter().map(angular).sum::<f64>(),
        )
    };
    let (before, mut hits) = (totals(&world), 0);
    for _ in 0..60 {
        world.tick();
        hits += impacts(&world);
    }
    assert!(hits > 100);
    assert_close(totals(&world).0, before.0, 1e-6);
    assert_near(totals(&world).1, before.1, 1e-6 * before.1.abs());
}

/// The seconds that a pile takes to come to rest, and the deepest overlap on the way.
fn settle(seed: u64, count: u32, friction: f64, heaviest: f64) -> (Option<f64>, f64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let funnel =
        [at(0.0, -900.0), at(0.0, 100.0), at(90.0, 150.0), at(200.0, 100.0), at(200.0, -900.0)];
    let mut world = world(GRAVITY, walls(&funnel, 0.8));
    for index in 0..count {
        let position = at(
            f64::from(index % 8) * 23.0 + 15.0 + rng.f64() * 4.0,
            70.0 - f64::from(index / 8) * 23.0,
        );
        let (mass, velocity) =
            (1.0 + rng.f64() * (heaviest - 1.0), at(rng.f64() - 0.5, rng.f64()) * 100.0);
        world.add_ball(Ball { mass, friction, restitution: 0.85, ..ball(position, velocity) });
    }
    let mut worst = 0.0_f64;
    let rested = (0..3600).position(|_| {
        world.tick();
        worst = worst.max(deepest(&world));
        world.balls().iter().all(|ball| ball.velocity == DVec2::ZERO)
    });
    (rested.map(|ticks| ticks as f64 * DT), worst)
}

#[test]
fn a_pile_comes_to_rest() {
    for (seed, (count, friction, heaviest)) in (0..).zip([
        (3, 0.0, 1.0),
        (6, 0.0, 10.0),
        (20, 0.0, 1.0),
        (20, 0.3, 1.0),
        (40, 0.0, 5.0),
        (40, 0.3, 5.0),
        (100, 0.0, 1.0),
    ]) {
        let (rested, depth) = settle(seed, count, friction, heaviest);
        assert!(rested.is_some(), "{count} balls, friction {friction}, masses up to {heaviest}");
        assert!(depth < 0.01, "{count} balls sank {depth} of a radius");
    }
}

#[test]
fn a_sleeping_pile_falls_when_its_floor_goes() {
    let mut world = world(GRAVITY, floor(0.5));
    for level in [1.0, 3.0] {
        world.add_ball(ball(at(0.0, -RADIUS * level), DVec2::ZERO));
    }
    assert_eq!(run(&mut world, 120).velocity, DVec2::ZERO);
    world.set_enabled(ColliderId(0), false);
    run(&mut world, 60);
    for ball in world.balls() {
        assert_near(ball.velocity.y, GRAVITY, 0.1);
    }
}
