//! A player, drawn as a figure that runs and swings. Sizes are in centimetres.

use glam::{DVec2, FloatExt};

use super::body::{Body, Part};
use crate::game::squash::{Arm, FOLLOW_THROUGH, Runner, SWEET_TIME, Seat, Shot};
use crate::table::Court;
use crate::view::color::Color;

/// Each seat's colour, and the same while the shot is the other's.
pub const COLORS: [Color; 2] = [[0, 215, 255], [255, 135, 95]];
pub const WAITING: [Color; 2] = [[0, 175, 215], [215, 95, 95]];

/// The top of the head.
pub const HEIGHT: f64 = 180.0;

const HIP: f64 = 78.0;
const TORSO: f64 = 48.0;
const NECK: f64 = 14.0;
const HEAD_RADIUS: f64 = 20.0;
const THIGH: f64 = 41.0;
const ARM: f64 = 42.0;
const HANDLE: f64 = 28.0;
const STRINGS: f64 = 12.0;

/// How thick each seat's legs and arms are, as radii.
const LEGS: [f64; 2] = [8.5, 4.0];
const ARMS: [f64; 2] = [6.0, 3.5];

/// How far the feet keep from the floor and the back wall, whose cells would take their colour.
const SOLE: f64 = 9.0;

/// Where the racket arm points as a swing begins.
const BACKSWING: f64 = -130.0;

/// The racket starts to go back when the ball is this far away.
const WIND_UP: f64 = 330.0;

/// In a full lunge the hips go this far towards the ball and this far down, the leading foot this
/// far forward, and the other this far back.
const LUNGE: DVec2 = DVec2::new(24.0, 26.0);
const FEET: [f64; 2] = [66.0, -38.0];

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
    Stance { crouch: 0.0, lean: 0.0, arm: 35.0, racket: 115.0, free_arm: -35.0 },
    Stance { crouch: 9.0, lean: 12.0, arm: 30.0, racket: 70.0, free_arm: -45.0 },
];

/// The direction that is `degrees` from straight down, towards the front wall.
fn pointing(degrees: f64) -> DVec2 {
    DVec2::from_angle((90.0 + degrees).to_radians())
}

/// What a player has their mind on.
#[derive(Clone, Copy, Debug)]
pub enum Attention {
    None,
    Serving,
    /// The ball is here, on its way back from the front wall.
    Awaiting(DVec2),
    /// Their last shot was struck here.
    Struck(DVec2),
}

pub fn body(court: &Court, seat: Seat, runner: &Runner, attention: Attention) -> Body {
    let effort = (runner.velocity / runner.top_speed).clamp(-1.0, 1.0);
    let (stance, feet) = (&STANCES[seat as usize], court.place(runner.depth, SOLE));
    let lunge = lunge(court, runner, attention);
    let crouch = stance.crouch.lerp(LUNGE.y, lunge.abs());
    let hip = court.place(runner.depth + lunge * LUNGE.x, HIP - crouch);
    let spine = pointing(180.0 + 12.0 * effort + 30.0 * lunge - stance.lean * (1.0 - lunge.abs()));
    let (neck, head) = (hip + spine * TORSO, hip + spine * (TORSO + NECK + HEAD_RADIUS));
    let mut limbs = Vec::with_capacity(8);
    let [leg_radius, arm_radius] = [LEGS, ARMS].map(|radii| radii[seat as usize]);
    for (side, step) in [1.0, -1.0].into_iter().zip(FEET) {
        let running =
            leg(hip, runner.depth, effort, if lunge > 0.0 { -side } else { side }, stance.crouch);
        let foot = feet + DVec2::X * step.copysign(step * lunge);
        let lunging = [knee(hip, foot, lunge), foot];
        let [knee, foot] = [0, 1].map(|joint| {
            running[joint].lerp(lunging[joint], lunge.abs()).min(court.bounds.max - SOLE)
        });
        limbs.extend([limb(hip, knee, leg_radius), limb(knee, foot, leg_radius * 0.8)]);
    }
    let wound = match attention {
        Attention::Serving => 1.0,
        Attention::Awaiting(ball) => (1.5 - 1.5 * ball.distance(hip) / WIND_UP).clamp(0.0, 1.0),
        Attention::None | Attention::Struck(_) => 0.0,
    };
    // The racket goes back by way of the top, which is a whole turn on from the backswing.
    let angle = |rest: f64| arm_angle(runner.arm).unwrap_or(rest.lerp(BACKSWING + 360.0, wound));
    let (hand, shaft) = (neck + pointing(angle(stance.arm)) * ARM, pointing(angle(stance.racket)));
    let free_arm = arm_angle(runner.arm).map_or(stance.free_arm.lerp(65.0, wound), |it| -it / 2.0);
    limbs.extend([
        limb(neck, hand, arm_radius),
        limb(neck, neck + pointing(free_arm) * ARM, arm_radius),
        limb(hand, hand + shaft * HANDLE, 0.0),
        Part::Ring(hand + shaft * (HANDLE + STRINGS), STRINGS),
    ]);
    Body { trunk: trunk(seat, [hip, neck, head]), limbs }
}

/// How far they throw themselves at the ball: from -1, towards the front wall, to 1.
fn lunge(court: &Court, runner: &Runner, attention: Attention) -> f64 {
    // Every stroke steps forward a little.
    let towards =
        |ball| ((court.depth(ball) - runner.depth) / court.reach.x - 0.4).clamp(-1.0, 1.0);
    let fading = |age: f64| (2.5 - 2.5 * age / FOLLOW_THROUGH).clamp(0.0, 1.0);
    match (runner.arm, attention) {
        (Arm::Armed { age, .. }, Attention::Awaiting(ball)) => {
            towards(ball) * (age / SWEET_TIME).clamp(0.0, 1.0)
        }
        (Arm::Missed { age, .. }, Attention::Awaiting(ball))
        | (Arm::Struck { age, .. }, Attention::Struck(ball)) => towards(ball) * fading(age),
        _ => 0.0,
    }
}

/// The shirt and the head. One player is drawn solid and the other open, like their badges, so that
/// they differ where there is no colour.
fn trunk(seat: Seat, [hip, neck, head]: [DVec2; 3]) -> Vec<Part> {
    match seat {
        Seat::First => vec![
            Part::Limb([hip, hip.lerp(neck, 0.8)], [11.0, 16.0]),
            limb(neck, head, 4.0),
            Part::Disc(head, HEAD_RADIUS),
        ],
        Seat::Second => {
            let across = (neck - hip).normalize_or_zero().perp() * 14.0;
            let [left, right] = [neck - across, neck + across];
            vec![
                limb(hip - across / 2.0, left, 0.0),
                limb(left, right, 0.0),
                limb(right, hip + across / 2.0, 0.0),
                Part::Ring(head, HEAD_RADIUS - 1.0),
            ]
        }
    }
}

fn limb(base: DVec2, tip: DVec2, radius: f64) -> Part {
    Part::Limb([base, tip], [radius, radius * 0.8])
}

/// The knee and foot of a player who stands or runs. The legs go round with the distance covered,
/// so they do not slide.
fn leg(hip: DVec2, depth: f64, effort: f64, side: f64, crouch: f64) -> [DVec2; 2] {
    let cycle = DVec2::from_angle(depth / STRIDE * std::f64::consts::TAU) * side;
    let stance = side * (16.0 + 1.6 * crouch);
    let thigh = stance.lerp(38.0 * cycle.y - 10.0 * effort, effort.abs());
    let bend = effort * (25.0 + 30.0 * (cycle.x * -effort.signum()).max(0.0));
    let knee = hip + pointing(thigh) * THIGH;
    [knee, knee + pointing(thigh * 0.7 + bend) * THIGH]
}

/// Where the knee is between a hip and a foot, bent the way that the sign of `way` says.
fn knee(hip: DVec2, foot: DVec2, way: f64) -> DVec2 {
    let half = (foot - hip) / 2.0;
    let bend = (THIGH * THIGH - half.length_squared()).max(0.0).sqrt();
    hip + half - half.normalize_or_zero().perp() * bend.copysign(way)
}

/// Where the racket arm points during a swing.
fn arm_angle(arm: Arm) -> Option<f64> {
    let finish = |shot| match shot {
        Shot::Kill => 55.0,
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
