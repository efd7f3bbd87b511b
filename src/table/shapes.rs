//! The keys that give a shape or a direction, which elements and paint share.

use glam::DVec2;

use super::outline::{Corner, trace};
use crate::document::{Section, Within};
use crate::physics::{Circle, Shape};

pub const WAYS: [(&str, DVec2); 4] =
    [("up", DVec2::NEG_Y), ("down", DVec2::Y), ("left", DVec2::NEG_X), ("right", DVec2::X)];

pub fn read_circle(keys: &mut Section<'_>) -> Circle {
    let center = keys.required("center", Section::point);
    Circle { center, radius: keys.required("radius", Section::length) }
}

/// A corner with no radius of its own gets the section's `round`, or else `usual_radius`.
pub fn rounded(
    keys: &mut Section<'_>,
    corners: Vec<(DVec2, Option<f64>)>,
    usual_radius: f64,
) -> Vec<Corner> {
    let round = keys.number("round", Within::NOT_NEGATIVE).unwrap_or(usual_radius);
    corners.into_iter().map(|(point, radius)| (point, radius.unwrap_or(round))).collect()
}

pub fn trace_or_reject(
    keys: &mut Section<'_>,
    corners: &[Corner],
    closed: bool,
    offset: f64,
) -> Vec<Shape> {
    trace(corners, closed, offset).unwrap_or_else(|DVec2 { x, y }| {
        keys.reject("points", format!("leaves no room for the radius of the corner at ({x}, {y})"));
        Vec::new()
    })
}
