//! Rotors, with a motor and without.

use super::*;

const BAR: Blade = Blade { length: 80.0, base_radius: 4.0, tip_radius: 4.0 };

#[test]
fn a_motor_keeps_its_rate_and_stops_when_switched_off() {
    let mut world = world(0.0, Vec::new());
    let rotor = world.add_paddle(Paddle::motor(DVec2::ZERO, BAR, Material::passive(0.5), 2, 3.0));
    world.add_ball(ball(at(500.0, 0.0), DVec2::ZERO));
    run(&mut world, 60);
    assert_near(world.paddles()[0].angle(), 3.0, 1e-9);
    world.power(rotor, Sixteenth::FIRST, false);
    run(&mut world, 60);
    assert_near(world.paddles()[0].angle(), 3.0, 1e-9);
}

#[test]
fn a_motor_strikes_with_its_surface_speed_on_every_blade() {
    for side in [1.0, -1.0] {
        let mut world = world(0.0, Vec::new());
        world.add_paddle(Paddle::motor(DVec2::ZERO, BAR, Material::passive(0.5), 2, 3.0));
        world.add_ball(ball(at(60.0, 12.0) * side, DVec2::ZERO));
        assert_close(run(&mut world, 1).velocity, at(0.0, 1.5 * 3.0 * 60.0) * side, 1e-6);
    }
}

#[test]
fn a_ball_turns_a_free_rotor_through_its_moment_of_inertia() {
    let (inertia, mass, arm, speed) = (9_000.0, 2.0, 60.0, 400.0);
    let mut world = world(0.0, Vec::new());
    world.add_paddle(
        Paddle::motor(DVec2::ZERO, BAR, Material::passive(0.5), 2, 0.0).freewheeling(inertia, 1.0),
    );
    world.add_ball(Ball { mass, ..ball(at(arm, -14.0), at(0.0, speed)) });
    let ball = run(&mut world, 1);
    let impulse = 1.5 * speed / (1.0 / mass + arm * arm / inertia);
    assert_near(world.paddles()[0].rate(), impulse * arm / inertia, 1e-6);
    assert_near(ball.velocity.y, speed - impulse / mass, 1e-6);
}

#[test]
fn a_resting_balls_weight_is_a_torque() {
    let (inertia, arm) = (400_000.0, 60.0);
    let mut world = world(GRAVITY, Vec::new());
    world.add_paddle(
        Paddle::motor(DVec2::ZERO, BAR, Material::passive(0.5), 2, 0.0).freewheeling(inertia, 1.0),
    );
    world.add_ball(ball(at(arm, -12.0), DVec2::ZERO));
    run(&mut world, 30);
    assert_near(world.paddles()[0].rate(), GRAVITY * arm / (inertia + arm * arm) * 0.5, 2e-4);
}

#[test]
fn a_motor_stalls_rather_than_push_a_ball_through_a_wall() {
    let mut world = world(0.0, walls(&[at(-100.0, 20.0), at(100.0, 20.0)], 0.5));
    world.add_paddle(Paddle::motor(DVec2::ZERO, BAR, Material::passive(0.5), 1, 2.0));
    world.add_ball(ball(at(60.0, 12.0), DVec2::ZERO));
    for _ in 0..20 {
        assert!(run(&mut world, 1).position.y <= 12.0 + 1e-6 && deepest(&world) < 1e-6);
    }
}
