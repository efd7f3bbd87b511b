//! Moves balls among shapes, one tick at a time, and reports what they touch.
//!
//! Y points down and angles are radians, clockwise on screen from +x. A tick applies gravity
//! once, sweeps every ball in straight lines from one exact contact to the next, then applies
//! drag. [`World`] is the way in; `tick.rs` is the place to start reading.

mod aabb;
mod agenda;
mod ball;
mod blade;
mod collider;
mod contact;
mod crowd;
mod effort;
mod field;
mod flipper;
mod grid;
mod id;
mod impact;
mod impulse;
mod jolt;
mod lean;
mod material;
mod paddle;
mod pile;
mod plan;
mod rest;
mod ride;
mod shake;
mod shape;
mod sleep;
mod slide;
mod sweep;
mod tick;
mod tolerance;
mod touch;
mod world;

#[cfg(test)]
mod tests;

pub use aabb::Aabb;
pub use ball::{Ball, Layer};
pub use blade::Blade;
pub use collider::{Collider, Response};
pub use contact::{Body, Contact, ContactKind};
pub use field::{Field, Force};
pub use flipper::Sixteenth;
pub use id::{BallId, ColliderId, FieldId, PaddleId};
pub use material::Material;
pub use paddle::Paddle;
pub use shape::{Arc, Circle, Segment, Shape};
pub use sweep::circle_meets_box;
pub use world::{Medium, World};

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const DT: f64 = 1.0 / TICK_RATE as f64;

/// No ball moves faster than this, in units/s. Facing bumpers would otherwise multiply its
/// speed without end.
pub const MAX_SPEED: f64 = 100_000.0;

/// Whole ticks in a span of seconds.
pub fn ticks(seconds: f64) -> u64 {
    (seconds * f64::from(TICK_RATE)).round() as u64
}
