//! How right each engine is.

use carom::bench::{Aabb, DT};
use glam::DVec2;

use crate::engine::{ENGINES, Maker};
use crate::percentile;
use crate::scene::{PLAYFIELD, RADIUS, RESTITUTION, Scene, disc};

const SHOTS: u64 = 1_000;
const DROPS: u32 = 20_000;
const REBOUNDS: u32 = 2_000;

pub fn run() {
    println!(
        "| engine | escapes in {SHOTS} shots | of {DROPS} drops: through | sunk over half a radius | rebound error: median | worst |"
    );
    for (name, make) in ENGINES {
        let ((through, sunk), errors) = (drops(make), rebound_errors(make));
        let (median, worst) = (percentile(errors.clone(), 0.5), percentile(errors, 1.0));
        println!(
            "| {name} | {} | {through} | {sunk} | {median:.1e} | {worst:.1e} |",
            escapes(make)
        );
    }
}

/// Shots at 500 to 50,000 units/s that leave the closed table within a second.
fn escapes(make: Maker) -> usize {
    let (classic, walls) =
        (Scene::classic(), Aabb::spanning(DVec2::new(50.0, 50.0), DVec2::new(750.0, 600.0)));
    let escapes = |&seed: &u64| {
        let mut engine = make(&classic.clone().scatter(
            1,
            PLAYFIELD,
            [500.0, 2_000.0, 10_000.0, 50_000.0][seed as usize % 4],
            seed,
        ));
        (0..60).any(|_| {
            engine.step(false);
            !walls.contains(engine.ball().0)
        })
    };
    (0..SHOTS).filter(escapes).count()
}

/// Balls dropped on a flipper that fires at a random tick: how many pass through it, and how many
/// others sink in by over half a radius.
fn drops(make: Maker) -> (u32, u32) {
    let classic = Scene::classic();
    let flipper = classic.flippers[0];
    let (mut rng, mut through, mut sunk) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..DROPS {
        let start = flipper.pivot + DVec2::new(15.0 + 45.0 * rng.f64(), -50.0);
        let balls = vec![(start, DVec2::Y * (100.0 + 300.0 * rng.f64()))];
        let mut engine = make(&Scene {
            medium: classic.medium,
            flippers: vec![flipper],
            balls,
            ..Scene::default()
        });
        let (press, mut deepest, mut passed, mut was_above) =
            (rng.u32(0..20), 0.0_f64, false, true);
        for tick in 0..30 {
            engine.step(tick >= press);
            let (offset, axis) =
                (engine.ball().0 - flipper.pivot, DVec2::from_angle(engine.flipper_angle()));
            let alongside = (0.0..flipper.blade.length - RADIUS).contains(&offset.dot(axis));
            passed |= was_above && alongside && axis.perp_dot(offset) > 0.0;
            was_above = alongside && axis.perp_dot(offset) < 0.0;
            deepest = deepest.max(RADIUS - flipper.blade.separation(axis, offset).distance);
        }
        through += u32::from(passed);
        sunk += u32::from(!passed && deepest > RADIUS / 2.0);
    }
    (through, sunk)
}

/// The error in the velocity after a bounce off a circle, as a share of the speed before it.
fn rebound_errors(make: Maker) -> Vec<f64> {
    const CIRCLE: f64 = 25.0;
    let mut rng = fastrand::Rng::with_seed(2);
    let mut error = || {
        let (sine, speed) = (1.8 * rng.f64() - 0.9, 100.0 + 290.0 * rng.f64());
        let (normal, velocity) = (DVec2::new(-(1.0 - sine * sine).sqrt(), sine), DVec2::X * speed);
        let start = normal * (CIRCLE + RADIUS) - velocity * DT * (3.0 + rng.f64());
        let mut engine = make(&Scene {
            colliders: vec![disc(DVec2::ZERO, CIRCLE)],
            balls: vec![(start, velocity)],
            ..Scene::default()
        });
        (0..12).for_each(|_| engine.step(false));
        engine.ball().1.distance(velocity - normal * (1.0 + RESTITUTION) * velocity.dot(normal))
            / speed
    };
    (0..REBOUNDS).map(|_| error()).collect()
}
