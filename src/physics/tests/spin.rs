//! Friction, spin and the Magnus effect.

use super::*;

#[test]
fn a_sliding_sphere_settles_to_rolling_at_five_sevenths() {
    let mut world = world(GRAVITY, floor(0.8));
    world.add_ball(Ball { friction: 0.2, ..ball(at(0.0, -RADIUS), at(350.0, 0.0)) });
    // While it slips it slows at μg, which takes 2v / 7μg = 1 s.
    assert_near(run(&mut world, 30).velocity.x, 300.0, 1e-9);
    let ball = run(&mut world, 90);
    assert_near(ball.velocity.x, 250.0, 1e-9);
    assert_near(ball.spin * RADIUS, 250.0, 1e-9);
}

#[test]
fn a_sphere_rolls_down_a_slope_at_five_sevenths_of_sliding() {
    let down = DVec2::from_angle(0.3);
    let mut world = world(GRAVITY, walls(&[DVec2::ZERO, down * 1e4], 0.8));
    world.add_ball(Ball { friction: 0.5, ..ball(down * 5.0 - down.perp() * RADIUS, DVec2::ZERO) });
    assert_close(run(&mut world, 60).velocity, down * GRAVITY * down.y * 5.0 / 7.0, 1e-6);
}

#[test]
fn a_gripping_bounce_turns_two_sevenths_of_spin_into_speed() {
    let mut world = world(0.0, floor(0.5));
    world.add_ball(Ball { friction: 1.0, spin: 35.0, ..ball(at(0.0, -RADIUS), at(0.0, 400.0)) });
    let ball = run(&mut world, 1);
    assert_close(ball.velocity, at(80.0, -200.0), 1e-9);
    assert_near(ball.spin, 10.0, 1e-9);
}

#[test]
fn a_slipping_bounce_is_limited_by_coulombs_law() {
    let mut world = world(0.0, floor(0.5));
    world.add_ball(Ball { friction: 0.1, ..ball(at(0.0, -RADIUS), at(900.0, 400.0)) });
    assert_close(run(&mut world, 1).velocity, at(900.0 - 0.1 * 1.5 * 400.0, -200.0), 1e-9);
}

#[test]
fn the_magnus_force_bends_flight_into_a_circle() {
    let mut world = World::new(Medium { magnus: 0.05, ..Medium::default() }, Vec::new(), RADIUS);
    world.add_ball(Ball { spin: 20.0, ..ball(DVec2::ZERO, at(300.0, 0.0)) });
    // Topspin dives. The course turns at 1 rad/s, so the radius is 300.
    let ball = run(&mut world, 90);
    assert_close(ball.velocity, DVec2::from_angle(1.5) * 300.0, 1e-9);
    assert_near(ball.position.distance(at(0.0, 300.0)), 300.0, 300.0 * DT / 2.0);
}

#[test]
fn spin_dies_away_by_its_drag() {
    let mut world = World::new(Medium { spin_drag: 0.5, ..Medium::default() }, Vec::new(), RADIUS);
    world.add_ball(Ball { spin: 80.0, ..ball(DVec2::ZERO, DVec2::ZERO) });
    assert_eq!(run(&mut world, 3).spin, 10.0);
}
