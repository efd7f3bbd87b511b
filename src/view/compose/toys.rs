//! The picture of diverters, moving targets, subways, sensors, decks and walls that kick.

use glam::DVec2;

use super::figures::{blade, figure};
use crate::game::stage::PartState;
use crate::physics::{Paddle, Response};
use crate::table::{Paint, Part, PartKind, Region, Table};
use crate::view::color::{BLACK, blend, vivid, with_peak};
use crate::view::picture::{Figure, Mark, Role, Texture};

/// How much of its own colour is left in a line that is only painted on the floor.
const TRACK_STRENGTH: f64 = 0.5;

/// A deck with more corners than this would be slow to paint, and has only its rim.
const MOST_CORNERS: usize = 1_000;

/// The lines on the floor that show where something can go: they stay whatever is switched.
pub fn tracks(table: &Table, part: &Part, marks: &mut Vec<Mark>) {
    let color = blend(table.colors.floor, part.color, TRACK_STRENGTH);
    let mut dotted =
        |figure| marks.push(Mark::new(figure, color).textured(Texture::Sparse).cast(Role::Decor));
    match part.kind {
        PartKind::MovingTarget { travel, .. } => {
            dotted(Figure::Line(part.center - travel / 2.0, part.center + travel / 2.0));
        }
        PartKind::Saucer { subway: Some(exit), .. } => {
            let exit = table.part(exit);
            dotted(Figure::Line(part.center, exit.center));
            if let PartKind::Saucer { radius, .. } = exit.kind {
                let mouth = Figure::Ring { center: exit.center, radius };
                marks.push(Mark::new(mouth, exit.color).textured(Texture::Half));
            }
        }
        _ => {}
    }
}

/// A part that stands still.
pub fn still(table: &Table, part: &Part, marks: &mut Vec<Mark>) {
    let outlines = part.shapes.iter().map(figure);
    match part.kind {
        PartKind::Sensor { is_hidden: false, .. } => {
            let color = blend(table.colors.floor, part.color, TRACK_STRENGTH);
            marks.extend(outlines.map(|it| Mark::new(it, color).textured(Texture::Half)));
        }
        PartKind::Deck { .. } => marks.extend(outlines.map(|it| Mark::new(it, part.color))),
        PartKind::Wall if kicks(table, part) => {
            let radius = table.ball.radius * 0.5;
            marks.extend(thick(outlines, radius).map(|it| Mark::new(it, part.color)));
        }
        _ => {}
    }
}

/// A part that moves, where it is now.
pub fn moving(table: &Table, part: &Part, state: &PartState) -> Option<Mark> {
    let paddles = table.world.paddles();
    let (paddle, base, angle): (&Paddle, _, _) = match (&part.kind, state) {
        (&PartKind::Diverter { paddle, .. }, &PartState::Flipper { angle, .. }) => {
            (&paddles[paddle.0], part.center, angle)
        }
        (&PartKind::MovingTarget { paddle, .. }, &PartState::Slider { end }) => {
            (&paddles[paddle.0], end, paddles[paddle.0].angle())
        }
        _ => return None,
    };
    Some(blade(paddle, base, DVec2::from_angle(angle), part.color))
}

/// What lights up for a moment when one of these parts is hit.
pub fn flash(table: &Table, part: &Part, state: &PartState, marks: &mut Vec<Mark>) {
    let outlines = part.shapes.iter().map(figure);
    match part.kind {
        PartKind::MovingTarget { .. } => {
            marks.extend(moving(table, part, state).map(|mark| Mark::flash(mark.figure)));
        }
        PartKind::Sensor { is_hidden: false, .. } => marks.extend(outlines.map(Mark::flash)),
        PartKind::Wall | PartKind::Post if kicks(table, part) => {
            marks.extend(thick(outlines, table.ball.radius * 0.7).map(Mark::flash));
        }
        _ => {}
    }
}

/// A deck's shadow and its floor.
pub fn coats(table: &Table, part: &Part) -> Option<[Paint; 2]> {
    let PartKind::Deck { outline, .. } = &part.kind else { return None };
    if outline.len() > MOST_CORNERS {
        return None;
    }
    let fall = DVec2::new(0.8, 1.1) * table.ball_size();
    let shadow = Region::Polygon(outline.iter().map(|&corner| corner + fall).collect());
    let floor = Paint::flat(Region::Polygon(outline.to_vec()), with_peak(vivid(part.color), 76));
    Some([Paint { opacity: 0.7, ..Paint::flat(shadow, BLACK) }, Paint { opacity: 0.85, ..floor }])
}

fn kicks(table: &Table, part: &Part) -> bool {
    let response = part.colliders().next().map(|it| table.world.colliders()[it.0].response);
    matches!(response, Some(Response::Solid(material)) if material.kick > 0.0)
}

/// Outlines as bands of this half-width, like a rubber.
fn thick(outlines: impl Iterator<Item = Figure>, radius: f64) -> impl Iterator<Item = Figure> {
    /// Every so many of a curve's points are enough for a thick line.
    const STRIDE: usize = 4;
    let band =
        move |base, tip| Figure::Blade { base, tip, base_radius: radius, tip_radius: radius };
    outlines.flat_map(move |outline| match outline {
        Figure::Line(from, to) => vec![band(from, to)],
        Figure::Path(points) => {
            let points: Vec<DVec2> = points.into_iter().step_by(STRIDE).collect();
            points.windows(2).map(|ends| band(ends[0], ends[1])).collect()
        }
        other => vec![other],
    })
}
