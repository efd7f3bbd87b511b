//! Flippers: the stroke, the shot, the cradle, and the proofs that no ball gets through one.

use super::*;

const REST: f64 = 30_f64.to_radians();
const RAISED: f64 = -25_f64.to_radians();

/// A left flipper with its pivot at the origin.
fn with_flipper(mut world: World, restitution: f64) -> (World, PaddleId) {
    let flipper = world.add_paddle(Paddle::flipper(
        DVec2::ZERO,
        BLADE,
        Material::passive(restitution),
        REST,
        RAISED,
    ));
    (world, flipper)
}

fn sixteenth(count: u64) -> Sixteenth {
    Sixteenth::split(count).1
}

#[test]
fn a_flipper_rises_in_three_ticks_and_is_still_at_its_stops() {
    let (mut world, flipper) = with_flipper(world(0.0, Vec::new()), 0.2);
    let mut stroke = |down, stop| {
        world.power(flipper, Sixteenth::FIRST, down);
        let ticks = (1..20).find(|_| {
            world.tick();
            world.paddles()[0].angle() == stop
        });
        assert_eq!(world.paddles()[0].rate(), 0.0);
        ticks
    };
    assert_eq!(stroke(true, RAISED), Some(3));
    assert_eq!(stroke(false, REST), Some(6));
}

#[test]
fn each_later_sixteenth_starts_the_stroke_later() {
    let angles: Vec<f64> = (0..16)
        .map(|start| {
            let (mut world, flipper) = with_flipper(world(0.0, Vec::new()), 0.2);
            world.power(flipper, sixteenth(start), true);
            world.tick();
            world.tick();
            world.paddles()[0].angle()
        })
        .collect();
    assert!(angles.windows(2).all(|pair| pair[1] - pair[0] > 0.02), "{angles:?}");
}

#[test]
fn a_shot_takes_the_surface_speed_at_the_point_of_contact() {
    for along in [25.0, 50.0, 70.0] {
        let (mut world, flipper) = with_flipper(world(0.0, Vec::new()), 0.95);
        let position = DVec2::from_angle(0.0) * along - DVec2::Y * 10.0;
        world.add_ball(ball(position, DVec2::ZERO));
        world.power(flipper, Sixteenth::FIRST, true);
        let mut before = world.paddles()[0];
        while impacts(&world) == 0 {
            before = world.paddles()[0];
            world.tick();
        }
        // The ball leaves along the normal at (1 + e) times the speed of the surface, ω × r.
        let (contact, velocity) = (world.contacts()[0], world.balls()[0].velocity);
        assert_near(velocity.length(), 1.95 * contact.speed, 1e-6);
        let rate = contact.speed / position.perp_dot(velocity.normalize());
        assert!((-32.0..before.rate()).contains(&rate), "{rate} rad/s");
    }
}

#[test]
fn a_held_flipper_only_bounces() {
    let (mut world, flipper) = with_flipper(world(0.0, Vec::new()), 0.5);
    world.power(flipper, Sixteenth::FIRST, true);
    let normal = BLADE.separation(DVec2::from_angle(RAISED), at(30.0, -60.0)).normal;
    world.add_ball(ball(DVec2::from_angle(RAISED) * 40.0 + normal * 100.0, -normal * 300.0));
    assert_close(run(&mut world, 30).velocity, normal * 150.0, 1e-6);
}

#[test]
fn a_cradled_ball_does_not_jitter() {
    let inlane = walls(&[at(-120.0, -82.0), at(3.4, -5.5)], 0.5);
    let (mut world, flipper) = with_flipper(world(GRAVITY, inlane), 0.2);
    world.power(flipper, Sixteenth::FIRST, true);
    world.add_ball(ball(at(-30.0, -40.0), DVec2::ZERO));
    let rested = run(&mut world, 240);
    for _ in 0..600 {
        // A woken world must hold still by its solver alone.
        world.balls_mut();
        let ball = run(&mut world, 1);
        assert_eq!(ball.velocity, DVec2::ZERO);
        assert_close(ball.position, rested.position, 1e-9);
    }
}

/// Whether a ball went from above the flipper to below it, between its pivot and its tip.
fn went_through(world: &World, from: (DVec2, f64)) -> bool {
    let local = |position: DVec2, angle: f64| DVec2::from_angle(-angle).rotate(position);
    let (before, after) =
        (local(from.0, from.1), local(world.balls()[0].position, world.paddles()[0].angle()));
    let alongside = |place: DVec2| (0.0..BLADE.length - 2.0 * RADIUS).contains(&place.x);
    before.y < 0.0 && after.y > 0.0 && alongside(before) && alongside(after)
}

/// Drops balls on a flipper that fires at a random moment. Gives how many it touched, how many
/// went through, and the deepest that one sank, in radii.
fn drops(count: u32) -> (u32, u32, f64) {
    let (mut rng, mut touched, mut through, mut depth) =
        (fastrand::Rng::with_seed(11), 0, 0, 0.0_f64);
    let empty = world(GRAVITY, Vec::new());
    for _ in 0..count {
        let (mut world, flipper) =
            with_flipper(empty.clone(), [0.0, 0.2, 0.6, 0.95][rng.usize(0..4)]);
        let speed = [300.0, 1_500.0, 6_000.0, MAX_SPEED][rng.usize(0..4)] * (0.1 + 0.9 * rng.f64());
        let target = at(5.0 + 65.0 * rng.f64(), -45.0);
        // It is over the flipper at tick 3, whatever its speed.
        world.add_ball(Ball {
            friction: 0.2 * f64::from(rng.u8(0..2)),
            ..ball(target - DVec2::Y * speed * 3.0 * DT, DVec2::Y * speed)
        });
        let press = rng.u64(0..16 * (4 + (3_600.0 / speed).min(25.0) as u64));
        let release = press + rng.u64(1..160);
        let mut met = false;
        for tick in 0..45 {
            for (moment, down) in
                [(press, true), (release, false)].into_iter().filter(|edge| edge.0 / 16 == tick)
            {
                world.power(flipper, sixteenth(moment), down);
            }
            let from = (world.balls()[0].position, world.paddles()[0].angle());
            world.tick();
            met |= !world.contacts().is_empty();
            through += u32::from(went_through(&world, from));
            depth = depth.max(deepest(&world));
        }
        touched += u32::from(met);
    }
    (touched, through, depth)
}

fn assert_drops_hold(count: u32) {
    let (touched, through, depth) = drops(count);
    println!(
        "{count} drops: {touched} met the flipper, {through} went through, the deepest sank {depth:.1e} radii"
    );
    assert!(touched == count && through == 0 && depth < 0.01);
}

#[test]
fn no_ball_gets_through_a_firing_flipper() {
    assert_drops_hold(2_000);
}

#[test]
#[ignore = "the full-size proof; see docs/performance.md"]
fn proof_no_ball_gets_through_a_firing_flipper() {
    assert_drops_hold(100_000);
}

/// Fires a flipper at one or two balls under a lid.
fn assert_squeezes_hold(count: u32) {
    let (mut rng, mut stalls, mut depth) = (fastrand::Rng::with_seed(12), 0, 0.0_f64);
    for _ in 0..count {
        let balls = rng.u32(1..=2);
        let lid = -5.0 - 16.0 * f64::from(balls) + 20.0 * rng.f64();
        let corners = [
            at(12.0, 60.0),
            at(12.0, lid),
            at(78.0, lid + 20.0 * rng.f64() - 10.0),
            at(78.0, 60.0),
        ];
        let (mut world, flipper) =
            with_flipper(world(GRAVITY, walls(&corners, rng.f64())), rng.f64());
        let x = 45.0 + 20.0 * rng.f64();
        for level in 0..balls {
            let wanted = ball(at(x + rng.f64(), 8.0 - 16.5 * f64::from(level)), DVec2::ZERO);
            let ball = Ball {
                mass: 1.0 + 4.0 * rng.f64(),
                friction: 0.2 * f64::from(rng.u8(0..2)),
                ..wanted
            };
            if world.obstacle(&ball).is_none()
                && corners[1].lerp(corners[2], (x - 12.0) / 66.0).y < ball.position.y
            {
                world.add_ball(ball);
            }
        }
        world.power(flipper, sixteenth(rng.u64(0..16)), true);
        for _ in 0..30 {
            world.tick();
            depth = depth.max(deepest(&world));
            for ball in world.balls() {
                let above_flipper =
                    DVec2::from_angle(world.paddles()[0].angle()).perp_dot(ball.position) < 0.0;
                let inside = corners
                    .windows(2)
                    .all(|wall| (wall[1] - wall[0]).perp_dot(ball.position - wall[0]) > 0.0);
                assert!(above_flipper && inside && ball.velocity.is_finite(), "{ball:?}");
            }
        }
        stalls += u32::from(world.paddles()[0].angle() != RAISED);
    }
    println!(
        "{count} squeezes: {stalls} stalled the flipper, none escaped, the deepest sank {depth:.1e} radii"
    );
    assert!(stalls > count / 2 && depth < 0.01);
}

#[test]
fn a_squeezed_ball_stays_on_its_side() {
    assert_squeezes_hold(200);
}

#[test]
#[ignore = "the full-size proof; see docs/performance.md"]
fn proof_a_squeezed_ball_stays_on_its_side() {
    assert_squeezes_hold(20_000);
}
