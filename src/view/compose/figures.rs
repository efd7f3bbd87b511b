//! The figures for what the physics has: shapes and blades.

use glam::DVec2;

use crate::physics::{Circle, Paddle, Shape};
use crate::view::color::Color;
use crate::view::picture::{Figure, Mark};

/// The outline of a shape.
pub fn figure(shape: &Shape) -> Figure {
    /// Enough straight pieces for the largest arc in the largest window to look round.
    const PIECES: u32 = 32;
    match *shape {
        Shape::Segment(segment) => Figure::Line(segment.ends()[0], segment.ends()[1]),
        Shape::Circle(Circle { center, radius }) => Figure::Ring { center, radius },
        Shape::Arc(arc) => Figure::Path(
            (0..=PIECES).map(|piece| arc.point(f64::from(piece) / f64::from(PIECES))).collect(),
        ),
    }
}

/// One of a paddle's blades, with its pivot at `base`.
pub fn blade(paddle: &Paddle, base: DVec2, direction: DVec2, color: Color) -> Mark {
    let (base_radius, tip_radius) = (paddle.blade.base_radius, paddle.blade.tip_radius);
    let tip = base + direction * paddle.blade.length;
    Mark::new(Figure::Blade { base, tip, base_radius, tip_radius }, color)
}
