//! The picture of the parts that never move.

use glam::DVec2;

use super::toys;
use crate::physics::{Circle, Layer, Shape};
use crate::table::{Mode, Part, PartKind, Table};
use crate::view::color::{Color, blend};
use crate::view::picture::{Art, Figure, Mark, Texture};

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

/// A colour as it looks unlit.
pub fn faded(table: &Table, color: Color) -> Color {
    blend(color, table.colors.floor, 0.42)
}

pub fn draw(table: &Table) -> Art {
    let mut marks = Vec::new();
    // A cell takes the colour of the last mark in it, so ramps go under the parts that they cross.
    let rank = |part: &&Part| match part.kind {
        PartKind::Art => 0,
        PartKind::Ramp { .. } => 1,
        _ => 2,
    };
    let mut parts: Vec<&Part> = table.parts.iter().collect();
    parts.sort_by_key(rank);
    table.parts.iter().for_each(|part| toys::tracks(table, part, &mut marks));
    for part in parts.into_iter().filter(|part| !part.is_switched) {
        draw_part(table, part, &mut marks);
    }
    let (title, colors) = (table.name.clone(), table.colors);
    Art {
        revision: table.digest,
        title,
        size: table.size,
        floor: colors.floor,
        accent: colors.accent,
        trail: colors.trail,
        solid: (table.mode == Mode::Pinball)
            .then_some((table.ball.position, blend(colors.floor, colors.wall, 0.16))),
        washes: table
            .parts
            .iter()
            .flat_map(|part| [toys::wash(table, part), ramp_wash(table, part)].concat())
            .collect(),
        marks,
    }
}

/// The strip between a ramp's rails.
fn ramp_wash(table: &Table, part: &Part) -> Vec<Mark> {
    let rails = if matches!(part.kind, PartKind::Ramp { .. }) { &part.shapes[..] } else { &[] };
    let points = |rail: &Shape| match figure(rail) {
        Figure::Line(from, to) => vec![from, to],
        Figure::Path(points) => points.into_iter().step_by(4).collect(),
        _ => Vec::new(),
    };
    let color = blend(table.colors.floor, part.color, 0.14);
    let mut marks = Vec::new();
    for (left, right) in rails.iter().zip(&rails[rails.len() / 2..]) {
        let rungs: Vec<(DVec2, DVec2)> = points(left).into_iter().zip(points(right)).collect();
        let halves = rungs.windows(2).flat_map(|pair| {
            [[pair[0].0, pair[0].1, pair[1].0], [pair[0].1, pair[1].0, pair[1].1]]
        });
        marks.extend(halves.map(|corners| Mark::new(Figure::Triangle(corners), color)));
    }
    marks
}

/// A part as it looks when it is in play and nothing is happening to it.
pub fn draw_part(table: &Table, part: &Part, marks: &mut Vec<Mark>) {
    let outline = |color, texture| {
        part.shapes.iter().map(move |shape| Mark::new(figure(shape), color).textured(texture))
    };
    toys::still(table, part, figure, marks);
    match (&part.kind, &part.shapes[..]) {
        (PartKind::Post, &[Shape::Circle(Circle { center, radius })]) => {
            marks.push(Mark::new(Figure::Disc { center, radius }, part.color));
        }
        (PartKind::Bumper, &[Shape::Circle(Circle { center, radius })]) => {
            marks.extend(outline(part.color, Texture::Solid));
            marks.push(Mark::new(Figure::Disc { center, radius: radius * 0.45 }, part.color));
        }
        (PartKind::Slingshot, &[Shape::Segment(face), Shape::Segment(back), _]) => {
            let corners = [face.ends()[0], face.ends()[1], back.ends()[1]];
            marks.push(Mark::new(Figure::Triangle(corners), part.color).textured(Texture::Half));
            marks.extend(outline(part.color, Texture::Solid));
        }
        (PartKind::Wall, _) if part.layer != Layer::Raised => {
            marks.extend(outline(part.color, Texture::Solid))
        }
        (PartKind::Saucer { .. }, _) => marks.extend(outline(part.color, Texture::Solid)),
        (PartKind::Wall | PartKind::Gate | PartKind::Ramp { .. }, _) => {
            marks.extend(outline(part.color, Texture::Half))
        }
        (PartKind::Art, _) => marks.extend(outline(faded(table, part.color), Texture::Half)),
        (PartKind::Target { .. }, &[Shape::Segment(face)]) => {
            let [a, b] = face.ends();
            let radius = table.ball.radius * 0.55;
            let inset =
                (b - a).clamp_length_max(1.6 * radius).clamp_length_max(a.distance(b) / 2.0);
            let (base, tip) = (a + inset, b - inset);
            marks.push(Mark::new(
                Figure::Blade { base, tip, base_radius: radius, tip_radius: radius },
                part.color,
            ));
        }
        _ => {}
    }
}
