//! A ramp: a deck that rises from its mouth, arrows along it, and its shadow on the floor.

use glam::DVec2;

use super::signs::eighth;
use crate::physics::Circle;
use crate::table::{Gradient, Paint, Part, PartKind, Region, Spread, points_along};
use crate::view::color::{BLACK, WHITE, blend, in_cube, vivid, with_peak};
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Role};

/// The straight pieces that stand for each bend.
const PIECES: u32 = 5;

/// One with more points than this would be slow to paint, and has only its rails.
const MOST_POINTS: usize = 256;

/// How far apart its arrows are, in widths, and the most that it has.
const ARROW_GAP: f64 = 2.1;
const MOST_ARROWS: usize = 24;

/// Clockwise from the right.
const ARROWS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/// Its middle line from the mouth onwards, and its width.
fn course(part: &Part) -> Option<(Vec<DVec2>, f64)> {
    let PartKind::Ramp { .. } = part.kind else { return None };
    let (left, right) = part.shapes.split_at(part.shapes.len() / 2);
    let [left, right] = [left, right].map(|rail| points_along(rail, part.center, PIECES));
    let width = left.first()?.distance(*right.first()?);
    let middle: Vec<DVec2> = left.iter().zip(right).map(|(a, b)| a.midpoint(b)).collect();
    (middle.len() > 1).then_some((middle, width))
}

/// Its shadow and its deck, if the part is a ramp.
pub fn coats(part: &Part) -> Option<[Paint; 2]> {
    let (mut line, width) = course(part).filter(|course| course.0.len() <= MOST_POINTS)?;
    let mouth = line[0];
    // A stroke's end is round, and would reach out of the mouth.
    line[0] = mouth.move_towards(line[1], width * 0.4);
    // The shadow leaves the deck as that climbs.
    let fall = DVec2::new(0.36, 0.5) * width;
    let shadow = std::iter::once(line[0]).chain(line[1..].iter().map(|&point| point + fall));
    let color = vivid(part.color);
    let gradient = Gradient {
        colors: vec![with_peak(color, 120), with_peak(color, 84)],
        spread: Spread::Outwards(Circle { center: mouth, radius: 2.5 * width }),
    };
    Some([
        Paint { opacity: 0.7, ..Paint::flat(Region::Stroke(shadow.collect(), width), BLACK) },
        Paint { gradient, opacity: 0.92, ..Paint::flat(Region::Stroke(line, width), color) },
    ])
}

/// A post on each side of its mouth, and arrows that point the way.
pub fn marks(part: &Part, marks: &mut Vec<Mark>) {
    let Some((line, width)) = course(part) else { return };
    let way = (line[1] - line[0]).normalize_or_zero();
    for side in [way.perp(), -way.perp()] {
        let (base, radius) = (line[0] + side * width * 0.54, width * 0.13);
        let tip = line[0] + side * width / 2.0 + way * width * 0.5;
        let post = Figure::Blade { base, tip, base_radius: radius, tip_radius: radius / 3.0 };
        marks.push(Mark::new(post, in_cube(blend(part.color, WHITE, 0.4))));
    }
    for (tip, way) in arrows(&line, width) {
        let [left, right] = [-1.0, 1.0].map(|side| tip + (way.perp() * side - way) * width * 0.24);
        marks.push(Mark::new(Figure::Path(vec![left, tip, right]), part.color).cast(Role::Detail));
    }
}

/// Its arrows as characters, for a window that is too small to draw them in dots.
pub fn pointers(part: &Part) -> Vec<Label> {
    let Some((line, width)) = course(part) else { return Vec::new() };
    let color = in_cube(blend(part.color, WHITE, 0.2));
    let label = |(at, way)| Label::new(at, ARROWS[eighth(way)], color, LabelStyle::Pointer);
    arrows(&line, width).into_iter().map(label).collect()
}

/// Evenly spaced places along a line, each with the way that the line runs there.
fn arrows(line: &[DVec2], width: f64) -> Vec<(DVec2, DVec2)> {
    let (mut arrows, mut next) = (Vec::new(), width * 0.55);
    for pair in line.windows(2) {
        let (way, length) = (pair[1] - pair[0]).normalize_and_length();
        while next < length && arrows.len() < MOST_ARROWS {
            arrows.push((pair[0] + way * next, way));
            next += width * ARROW_GAP;
        }
        next -= length;
    }
    arrows
}
