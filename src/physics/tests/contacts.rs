//! One ball among fixed shapes.

use std::f64::consts::{FRAC_PI_2, PI};

use super::*;
use crate::physics::tolerance::CONTACT_BUDGET;

fn arc(center: DVec2, radius: f64, from: f64, to: f64) -> Collider {
    Collider::solid(Shape::Arc(Arc::new(center, radius, from, to)), Material::passive(0.5))
}

fn disc(center: DVec2, radius: f64, material: Material) -> Collider {
    Collider::solid(Shape::Circle(Circle { center, radius }), material)
}

#[test]
fn the_rest_of_the_tick_is_spent_after_a_bounce() {
    let mut world = world(0.0, floor(0.5));
    world.add_ball(ball(at(0.0, -12.0), at(60.0, 600.0)));
    // It falls 4 of its 10 units, then rises 6 at half the speed.
    assert_close(run(&mut world, 1).position, at(1.0, -11.0), 1e-12);
    assert_near(world.contacts()[0].time, 0.4 * DT, 1e-15);
}

#[test]
fn the_fastest_ball_follows_its_mirror_images_exactly() {
    let mut world = world(0.0, walled_box(216.0, 116.0, 1.0));
    world.add_ball(ball(at(58.0, 38.0), at(80_000.0, 60_000.0)));
    let folded = |travel: f64, room: f64| RADIUS + room - (travel % (2.0 * room) - room).abs();
    let expected =
        at(folded(50.0 + 80_000.0 * 7.0 * DT, 200.0), folded(30.0 + 60_000.0 * 7.0 * DT, 100.0));
    assert_close(run(&mut world, 7).position, expected, 1e-6);
}

#[test]
fn a_ball_aimed_at_a_corner_comes_straight_back() {
    let mut world = world(0.0, walled_box(100.0, 100.0, 1.0));
    world.add_ball(ball(at(90.0, 90.0), at(600.0, 600.0)));
    let ball = run(&mut world, 1);
    assert_close(ball.velocity, at(-600.0, -600.0), 1e-9);
    assert_close(ball.position, at(84.0, 84.0), 1e-9);
}

#[test]
fn an_arc_is_round_from_both_sides_and_open_at_its_ends() {
    // Each ball meets the curve 30° from its crown, and so is turned by twice that.
    let (sine, cosine) = (0.5, 0.75_f64.sqrt());
    let cases = [
        (at(108.0 * sine, -200.0), DVec2::Y, at(cosine, -sine)),
        (at(92.0 * sine, 50.0), DVec2::NEG_Y, at(-cosine, sine)),
        (at(-200.0, 30.0), DVec2::X, DVec2::X),
    ];
    for (start, heading, expected) in cases {
        let dome = Collider {
            response: Response::Solid(Material::passive(1.0)),
            ..arc(DVec2::ZERO, 100.0, -PI, 0.0)
        };
        let mut world = world(0.0, vec![dome]);
        world.add_ball(ball(start, heading * 600.0));
        assert_close(run(&mut world, 16).velocity, expected * 600.0, 1e-5);
    }
}

#[test]
fn a_ball_slides_round_a_bend_without_losing_speed() {
    for speed in [50.0, 900.0, 20_000.0, MAX_SPEED] {
        let mut colliders = walls(&[at(-1e4, 100.0), at(0.0, 100.0)], 0.5);
        colliders.push(arc(DVec2::ZERO, 100.0, FRAC_PI_2, -FRAC_PI_2));
        colliders.extend(walls(&[at(0.0, -100.0), at(-1e4, -100.0)], 0.5));
        let mut world = world(0.0, colliders);
        world.add_ball(ball(at(-20.0, 92.0), at(speed, 0.0)));
        let ticks = (400.0 / speed / DT).ceil();
        for _ in 0..ticks as u32 {
            world.tick();
            assert!(deepest(&world) < 1e-6);
        }
        let ball = world.balls()[0];
        assert_close(ball.velocity / speed, DVec2::NEG_X, 1e-4);
        assert_close(ball.position, at(20.0 + 92.0 * PI - speed * ticks * DT, -92.0), 0.2);
    }
}

#[test]
fn a_ball_in_a_bowl_swings_like_a_pendulum() {
    let mut world = world(GRAVITY, vec![arc(DVec2::ZERO, 208.0, 0.0, PI)]);
    let start = DVec2::from_angle(FRAC_PI_2 - 0.1) * 200.0;
    world.add_ball(ball(start, DVec2::ZERO));
    let period = 2.0 * PI * (200.0 / GRAVITY).sqrt();
    assert_close(run(&mut world, (period / DT).round() as u32).position, start, 0.1);
}

#[test]
fn a_ball_on_a_slope_speeds_up_at_g_sin_theta_across_joints() {
    let down = DVec2::from_angle(0.3);
    let points: Vec<DVec2> = (0..40).map(|joint| down * 17.0 * f64::from(joint)).collect();
    let mut world = world(GRAVITY, walls(&points, 0.8));
    world.add_ball(ball(down * 5.0 - down.perp() * RADIUS, DVec2::ZERO));
    for _ in 0..120 {
        world.tick();
        assert_eq!(impacts(&world), 0);
    }
    assert_close(world.balls()[0].velocity, down * GRAVITY * down.y * 2.0, 1e-3);
}

#[test]
fn every_bounce_dies_away() {
    for restitution in [0.2, 0.5, 0.8, 0.85, 0.95] {
        for height in 1..40 {
            let mut world = world(GRAVITY, floor(restitution));
            world.add_ball(ball(at(0.0, -RADIUS - 3.7 * f64::from(height)), DVec2::ZERO));
            let ball = run(&mut world, 2400);
            assert_eq!(ball.velocity, DVec2::ZERO, "restitution {restitution}, drop {height}");
            assert_near(ball.position.y, -RADIUS, 1e-5);
        }
    }
}

#[test]
fn a_ball_rests_in_a_narrow_wedge() {
    for half_width in [10.0, 30.0, 200.0] {
        let mut world = world(
            GRAVITY,
            walls(&[at(-half_width, -400.0), DVec2::ZERO, at(half_width, -400.0)], 0.8),
        );
        world.add_ball(ball(at(0.5, -395.0), at(3.0, 9_000.0)));
        let settled =
            (0..3000).map(|_| run(&mut world, 1)).position(|ball| ball.velocity == DVec2::ZERO);
        if settled.is_none() {
            // It may bounce clean out of the mouth instead, but never through the point.
            assert!(world.balls()[0].position.x.abs() > half_width);
            continue;
        }
        assert_close(
            world.balls()[0].position,
            at(0.0, -RADIUS * at(half_width, 400.0).length() / half_width),
            1e-3,
        );
    }
}

#[test]
fn facing_bumpers_cost_bounded_work_and_bounded_speed() {
    let bumper = Material { boost: 0.5, ..Material::passive(1.0) };
    let mut world =
        world(0.0, vec![disc(at(-29.0, 0.0), 20.0, bumper), disc(at(29.0, 0.0), 20.0, bumper)]);
    world.add_ball(ball(DVec2::ZERO, at(100.0, 0.0)));
    for _ in 0..60 {
        world.tick();
        assert!(world.contacts().len() <= CONTACT_BUDGET as usize && deepest(&world) < 1e-6);
    }
    assert_near(world.balls()[0].velocity.length(), MAX_SPEED, 1e-6);
}

#[test]
fn a_ball_at_a_bumpers_centre_gets_out() {
    let mut world = world(
        GRAVITY,
        vec![disc(DVec2::ZERO, 25.0, Material { boost: 0.3, ..Material::passive(1.0) })],
    );
    world.add_ball(ball(DVec2::ZERO, DVec2::ZERO));
    let ball = run(&mut world, 120);
    assert!(ball.position.is_finite() && ball.velocity.is_finite() && deepest(&world) < 0.01);
}

#[test]
fn restitution_falls_with_impact_speed() {
    for speed in [100.0, 1_000.0, 4_000.0] {
        let mut world = world(0.0, floor(0.9));
        world.add_ball(Ball { falloff: 0.001, ..ball(at(0.0, -RADIUS), at(0.0, speed)) });
        assert_near(run(&mut world, 1).velocity.y, -speed * 0.9 / (1.0 + 0.001 * speed), 1e-9);
    }
}

#[test]
fn a_kick_adds_speed_along_the_normal() {
    let mut world = world(
        0.0,
        vec![disc(DVec2::ZERO, 20.0, Material { kick: 300.0, ..Material::passive(0.5) })],
    );
    world.add_ball(ball(at(0.0, -28.0), at(40.0, 100.0)));
    assert_close(run(&mut world, 1).velocity, at(40.0, -350.0), 1e-9);
}

fn line(response: Response) -> Collider {
    Collider {
        shape: Shape::Segment(Segment::new(at(-50.0, 0.0), at(50.0, 0.0))),
        response,
        layer: Layer::Floor,
    }
}

#[test]
fn a_gate_opens_one_way() {
    let mut world = world(GRAVITY, vec![line(Response::OneWay(Material::passive(0.0)))]);
    world.add_ball(ball(at(0.0, 30.0), at(0.0, -300.0)));
    assert_close(run(&mut world, 200).position, at(0.0, -RADIUS), 1e-6);
}

#[test]
fn a_tripwire_reports_each_crossing_once() {
    let mut world = world(GRAVITY, vec![line(Response::Tripwire)]);
    world.add_ball(ball(at(0.0, 30.0), at(0.0, -300.0)));
    let mut crossings = Vec::new();
    for _ in 0..200 {
        world.tick();
        crossings.extend(world.contacts().iter().map(|contact| contact.kind));
    }
    assert_eq!(crossings, [true, false].map(|forward| ContactKind::Crossing { forward }));
}

#[test]
fn a_ball_that_takes_a_ramp_clears_the_floors_walls_within_the_same_tick() {
    let mut colliders = walls(&[at(-50.0, -30.0), at(50.0, -30.0)], 1.0);
    colliders.push(line(Response::Portal));
    let mut world = world(0.0, colliders);
    world.add_ball(ball(at(0.0, 30.0), at(0.0, -6_000.0)));
    let ball = run(&mut world, 1);
    assert_eq!(ball.layer, Layer::Raised);
    assert_close(ball.position, at(0.0, -70.0), 1e-9);
}

#[test]
fn no_speed_gets_a_circle_through_a_box() {
    let racket = Aabb::spanning(at(0.0, 0.0), at(2.0, 10.0));
    assert_near(
        circle_meets_box(at(-1001.0, 5.0), at(999.0, 5.0), 1.0, racket).unwrap(),
        0.5,
        1e-12,
    );
    assert_near(circle_meets_box(at(-10.8, -0.6), at(9.2, -0.6), 1.0, racket).unwrap(), 0.5, 1e-12);
    assert_eq!(circle_meets_box(at(-10.0, -1.01), at(10.0, -1.01), 1.0, racket), None);
    assert_eq!(circle_meets_box(at(1.0, 1.0), at(1.0, 1.0), 1.0, racket), Some(0.0));
}

#[test]
fn prediction_is_what_then_happens() {
    let mut world = world(GRAVITY, walled_box(300.0, 200.0, 0.8));
    for index in 0..5 {
        world.add_ball(Ball {
            friction: 0.2,
            ..ball(at(30.0 + 50.0 * f64::from(index), 50.0), at(400.0, -90.0 * f64::from(index)))
        });
    }
    run(&mut world, 30);
    let paths = world.predict(90, Aabb::spanning(DVec2::ZERO, at(300.0, 200.0)));
    for tick in 0..90 {
        world.tick();
        assert!(world.balls().iter().zip(&paths).all(|(ball, path)| ball.position == path[tick]));
    }
}
