//! Wind and magnets.

use super::*;

fn magnet(grip: f64) -> Field {
    Field {
        force: Force::Magnet {
            region: Circle { center: DVec2::ZERO, radius: 200.0 },
            strength: 400.0,
            grip,
        },
        on: true,
    }
}

#[test]
fn wind_does_work_only_within_its_region() {
    let mut world = world(0.0, Vec::new());
    let region = Aabb::spanning(at(0.0, -50.0), at(400.0, 50.0));
    world
        .add_field(Field { force: Force::Wind { region, acceleration: at(100.0, 0.0) }, on: true });
    world.add_ball(ball(at(-50.0, 0.0), at(100.0, 0.0)));
    assert_eq!(run(&mut world, 25).velocity, at(100.0, 0.0));
    // v² = u² + 2as, to within the one tick's push that either edge can add.
    assert_near(run(&mut world, 400).velocity.x, 300.0, 100.0 * DT);
}

#[test]
fn a_magnet_holds_a_ball_in_a_circular_orbit() {
    let mut world = world(0.0, Vec::new());
    world.add_field(magnet(0.0));
    world.add_ball(ball(at(100.0, 0.0), at(0.0, (400.0_f64 * 100.0).sqrt())));
    for _ in 0..600 {
        assert_near(run(&mut world, 1).position.length(), 100.0, 1.5);
    }
}

#[test]
fn a_magnet_with_grip_holds_a_ball_until_it_is_switched_off() {
    let mut world = world(100.0, Vec::new());
    let field = world.add_field(magnet(4.0));
    world.add_ball(ball(at(30.0, -100.0), DVec2::ZERO));
    // The core is a spring of 400 / 50 per unit, which gravity stretches by 12.5.
    assert_close(run(&mut world, 900).position, at(0.0, 12.5), 0.1);
    world.switch_field(field, false);
    assert_near(run(&mut world, 60).velocity.y, 100.0, 0.05);
}

#[test]
fn weak_gravity_drops_a_ball_in_any_unit() {
    for (radius, gravity) in [(0.0135, 0.5), (1e-5, 4e-4), (8.0, 0.5), (8.0, -0.01)] {
        let mut world = World::new(Medium { gravity, ..Medium::default() }, Vec::new(), radius);
        world.add_ball(Ball::new(DVec2::ZERO, radius));
        assert_near(run(&mut world, 60).velocity.y / gravity, 1.0, 1e-9);
    }
}
