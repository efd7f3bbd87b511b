//! The tolerances of contact. Distances are shares of the ball's radius, so that a table
//! behaves the same at any scale.

use super::DT;

/// An overlap this shallow is rounding error. A path that goes no deeper is not a contact.
pub const GRAZE: f64 = 1e-9;

/// A ball this close to a surface touches it. A wider margin would let the end of the next
/// segment trip a ball that rolls over a flat joint.
pub const TOUCH: f64 = 1e-6;

/// How far two resting balls may press into each other. A pile is solved by iteration, and this
/// absorbs what is left over.
pub const PILE_SINK: f64 = 8e-3;

/// Balls in a pile that are this close count as touching.
pub const PILE_GAP: f64 = 2e-3;

/// Overlap beyond this is pushed out.
pub const PUSH_OUT_FROM: f64 = 2e-3;

/// The share of an overlap that is pushed out in each tick.
pub const PUSH_OUT_SHARE: f64 = 0.1;

/// A contact is a rest, not a bounce, below the speed that gravity adds in this many ticks.
pub const REST_TICKS: f64 = 2.0;

/// On the inside of an arc, a contact at a shallower angle than this is also a rest, in radians.
pub const SHALLOW: f64 = 0.005;

/// A ball this close to the end of its chord along an arc has arrived.
pub const ARRIVAL: f64 = 1e-4;

/// Two normals whose cross product is smaller than this are parallel, and make no corner.
pub const PARALLEL: f64 = 1e-12;

/// The share of a velocity that rounding may lose while rests are solved.
pub const ROUNDING: f64 = 1e-13;

/// A world sleeps once no ball has wandered farther than `CALM_RANGE` for so many ticks.
pub const CALM_TICKS: u32 = 30;
pub const CALM_RANGE: f64 = 0.01;

/// A velocity component or a spin under this becomes zero at the end of a tick, in units/s, on a
/// table of ordinary size.
const STILL: f64 = 0.01;

/// A ball with a smaller radius than this is on a table in large units, such as metres.
const LEAST_ORDINARY_RADIUS: f64 = 1.0;

/// Such a table is taken as a scale model of one whose ball has from this to twice this radius.
const MODEL_RADIUS: f64 = 8.0;

/// The most of one tick's gravity that may count as standing still. A ball must be able to start
/// down a slope.
const STILL_SHARE_OF_GRAVITY: f64 = 0.125;

/// However weak gravity is, the speed that counts as standing still falls no lower than this share.
const LEAST_STILL_SHARE: f64 = 1e-6;

/// The speed that counts as standing still, in units/s. The scale is a power of two, so that a
/// model rounds just as the table of ordinary size does.
pub fn still_speed(ball_radius: f64, gravity: f64) -> f64 {
    let mut scale = 1.0;
    while ball_radius < LEAST_ORDINARY_RADIUS && ball_radius < MODEL_RADIUS * scale {
        scale /= 2.0;
    }
    let (usual, fall) = (STILL * scale, STILL_SHARE_OF_GRAVITY * gravity.abs() * DT);
    if gravity == 0.0 { usual } else { fall.clamp(usual * LEAST_STILL_SHARE, usual) }
}

/// Contacts that one ball may make in one tick. A ball that has spent them waits where it is,
/// with its velocity, for the next tick.
pub const CONTACT_BUDGET: u32 = 128;

/// Steps in the search for a contact with a turning blade.
pub const BLADE_STEPS: u32 = 48;

/// A blade stalls if the only way out for a ball that it traps is this many times faster than
/// the blade itself.
pub const SQUEEZE_RATIO: f64 = 4.0;
