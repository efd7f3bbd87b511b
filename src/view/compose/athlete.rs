//! A player, drawn as a figure that runs and swings. Sizes are in centimetres.

use glam::{DVec2, FloatExt};

use crate::game::squash::{Arm, FOLLOW_THROUGH, Runner, SWEET_TIME, Seat, Shot};
use crate::table::Court;
use crate::view::color::Color;
use crate::view::picture::{Figure, Mark, Texture};

/// Each seat's colour, and the same while the shot is the other's.
pub const COLORS: [Color; 2] = [[0, 215, 255], [255, 135, 95]];
pub const WAITING: [Color; 2] = [[0, 135, 175], [175, 95, 95]];

/// The top of the head.
pub const HEIGHT: f64 = 172.0;

const HIP: f64 = 78.0;
const TORSO: f64 = 52.0;
const HEAD_RADIUS: f64 = 15.0;
const THIGH: f64 = 41.0;
const ARM: f64 = 42.0;
const LIMB: f64 = 4.5;
const HANDLE: f64 = 26.0;
const STRINGS: f64 = 15.0;

/// Where the racket arm points as a swing begins.
const BACKSWING: f64 = -130.0;

/// The distance that two steps cover.
const STRIDE: f64 = 150.0;

/// How an athlete waits for the ball. Angles are in degrees, as for [`pointing`].
struct Stance {
    /// How far the hips are lowered, and how far the back leans towards the front wall.
    crouch: f64,
    lean: f64,
    /// Where the racket arm, the racket and the free arm point.
    arm: f64,
    racket: f64,
    free_arm: f64,
}

/// The first player stands tall with the racket up. The second waits low and wide, with the racket
/// held out in front.
const STANCES: [Stance; 2] = [
    Stance { crouch: 0.0, lean: 0.0, arm: 50.0, racket: 140.0, free_arm: -35.0 },
    Stance { crouch: 9.0, lean: 22.0, arm: 40.0, racket: 85.0, free_arm: -70.0 },
];

/// The direction that is `degrees` from straight down, towards the front wall.
fn pointing(degrees: f64) -> DVec2 {
    DVec2::from_angle((90.0 + degrees).to_radians())
}

/// A player who `is_serving` has the racket drawn back, clear of the ball.
pub fn draw(
    court: &Court,
    seat: Seat,
    runner: &Runner,
    is_serving: bool,
    color: Color,
    marks: &mut Vec<Mark>,
) {
    let effort = (runner.velocity / runner.top_speed).clamp(-1.0, 1.0);
    let stance = &STANCES[seat as usize];
    let dip = if runner.arm == Arm::Ready { 0.0 } else { 10.0 };
    let crouch = stance.crouch.max(dip);
    let hip = court.place(runner.depth, HIP - crouch);
    let spine = pointing(180.0 + 12.0 * effort - stance.lean.max(dip));
    let (neck, head) = (hip + spine * TORSO, hip + spine * (TORSO + HEAD_RADIUS + 9.0));
    marks.extend(kit(seat, [hip, neck, head], color));
    let mut add = |figure| marks.push(Mark::new(figure, color));
    for side in [1.0, -1.0] {
        // A foot that touched the floor's cells would give them its colour.
        let above_floor = |point: DVec2| point.min(court.bounds.max - 2.0 * LIMB);
        let [hip, knee, foot] = leg(hip, runner.depth, effort, side, crouch).map(above_floor);
        add(limb(hip, knee));
        add(limb(knee, foot));
    }
    let swing = arm_angle(runner.arm).or(is_serving.then_some(BACKSWING));
    let hand = neck + pointing(swing.unwrap_or(stance.arm)) * ARM;
    let shaft = pointing(swing.unwrap_or(stance.racket));
    add(limb(neck, hand));
    add(Figure::Line(hand, hand + shaft * HANDLE));
    add(Figure::Ring { center: hand + shaft * (HANDLE + STRINGS), radius: STRINGS });
    add(limb(neck, neck + pointing(swing.map_or(stance.free_arm, |angle| -angle / 2.0)) * ARM));
}

/// The shirt and the head. One player is drawn solid and the other open, like their badges on the
/// scoreboard, so that they differ where there is no colour.
fn kit(seat: Seat, [hip, neck, head]: [DVec2; 3], color: Color) -> [Mark; 2] {
    let shirt = |base_radius, tip_radius| {
        Mark::new(Figure::Blade { base: hip, tip: neck, base_radius, tip_radius }, color)
    };
    let (center, radius) = (head, HEAD_RADIUS);
    match seat {
        Seat::First => [shirt(6.0, 11.0), Mark::new(Figure::Disc { center, radius }, color)],
        Seat::Second => [
            shirt(9.0, 12.0).textured(Texture::Half),
            Mark::new(Figure::Ring { center, radius }, color),
        ],
    }
}

fn limb(base: DVec2, tip: DVec2) -> Figure {
    Figure::Blade { base, tip, base_radius: LIMB, tip_radius: LIMB * 0.75 }
}

/// The hip, knee and foot. The legs go round with the distance covered, so they do not slide.
fn leg(hip: DVec2, depth: f64, effort: f64, side: f64, crouch: f64) -> [DVec2; 3] {
    let cycle = DVec2::from_angle(depth / STRIDE * std::f64::consts::TAU) * side;
    let stance = side * (16.0 + 1.6 * crouch);
    let thigh = stance.lerp(38.0 * cycle.y - 10.0 * effort, effort.abs());
    let bend = effort * (25.0 + 30.0 * (cycle.x * -effort.signum()).max(0.0));
    let knee = hip + pointing(thigh) * THIGH;
    [hip, knee, knee + pointing(thigh * 0.7 + bend) * THIGH]
}

/// Where the racket arm points during a swing.
fn arm_angle(arm: Arm) -> Option<f64> {
    let finish = |shot| match shot {
        Shot::Drop => 75.0,
        Shot::Drive => 115.0,
        Shot::Lob => 165.0,
    };
    match arm {
        Arm::Ready => None,
        Arm::Armed { shot, age } if age > SWEET_TIME => {
            Some(0.0.lerp(finish(shot), age / SWEET_TIME - 1.0))
        }
        Arm::Armed { age, .. } => Some(BACKSWING.lerp(0.0, age.max(0.0) / SWEET_TIME)),
        Arm::Struck { shot, age } => {
            Some(30.0.lerp(finish(shot), (3.0 * age / FOLLOW_THROUGH).min(1.0)))
        }
        Arm::Missed { shot, .. } => Some(finish(shot)),
    }
}
