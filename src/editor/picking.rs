//! What is under the pointer.

use glam::DVec2;

use super::draft::Draft;
use super::handle::{Handle, places};
use super::selection::Selection;
use crate::physics::{Circle, Force, Segment, Shape};
use crate::table::{Part, PartKind, Table};

/// A thing is under the pointer if it comes within so many cells of it. From the middle of a cell
/// that is a little past its corners.
const REACH: f64 = 0.9;

/// How far off the open inside of something counts as being, so that any line in it comes first.
const INSIDE: f64 = 0.8;
const INSIDE_A_FIELD: f64 = 0.89;

/// All that is under a place, nearest first. `cell` is the size of a cell in the table's units.
pub fn under(draft: &Draft, place: DVec2, cell: DVec2) -> Vec<Selection> {
    let Ok(table) = &draft.table else { return Vec::new() };
    let probe = Probe { place, cell };
    let parts = table.each_part().map(|(id, part)| {
        let selection =
            Selection { is_twin: part.origin.is_twin, ..Selection::of(draft.owner(id)) };
        (selection, probe.part(table, part))
    });
    let ball = draft.find("ball", None).map(Selection::of);
    let ball = ball.map(|ball| (ball, probe.disc(table.ball.position, table.ball.radius)));
    // A court is taken by its corners, ahead of the walls that meet there.
    let court = draft.find("court", None).into_iter().flat_map(|block| {
        let is_near = |corner: &Handle<'_>| probe.disc(corner.at, 0.0) <= REACH;
        places(&draft.blocks[block]).iter().any(is_near).then_some((Selection::of(block), 0.0))
    });
    let mut near: Vec<_> = court.chain(ball).chain(parts).filter(|it| it.1 <= REACH).collect();
    near.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut found = Vec::new();
    for (selection, _) in near {
        found.extend((!found.contains(&selection)).then_some(selection));
    }
    found
}

/// Measures in cells how far things are from a place.
struct Probe {
    place: DVec2,
    cell: DVec2,
}

impl Probe {
    /// To the surface of a shape that has been thickened by `radius`.
    fn shape(&self, shape: &Shape, radius: f64) -> f64 {
        let separation = shape.separation(self.place);
        (separation.normal * (separation.distance - radius).max(0.0) / self.cell).length()
    }

    fn disc(&self, center: DVec2, radius: f64) -> f64 {
        self.shape(&Shape::Circle(Circle { center, radius }), 0.0)
    }

    fn ring(&self, center: DVec2, radius: f64) -> f64 {
        let offset = self.place - center;
        ((offset - offset.normalize_or(DVec2::X) * radius) / self.cell).length()
    }

    fn part(&self, table: &Table, part: &Part) -> f64 {
        let is_hollow = matches!(part.kind, PartKind::Art | PartKind::Sensor { .. });
        let outline = part.shapes.iter().map(|shape| match *shape {
            Shape::Circle(Circle { center, radius }) if is_hollow => self.ring(center, radius),
            _ => self.shape(shape, 0.0),
        });
        let letter = part.letter.map(|_| self.disc(part.lamp, 0.0));
        outline.chain(letter).chain(self.body(table, part)).fold(f64::INFINITY, f64::min)
    }

    /// To whatever a part has besides its outline.
    fn body(&self, table: &Table, part: &Part) -> Option<f64> {
        match part.kind {
            _ if let Some(paddle) = part.paddle() => {
                let paddle = &table.world.paddles()[paddle.0];
                let (pivot, blade) = (paddle.pivot, paddle.blade);
                let spine = |way| Shape::Segment(Segment::new(pivot, pivot + way * blade.length));
                paddle
                    .directions()
                    .map(|it| self.shape(&spine(it), blade.tip_radius))
                    .reduce(f64::min)
            }
            PartKind::Field { field, .. } => {
                let is_inside = match table.world.fields()[field.0].force {
                    Force::Magnet { region, .. } => self.disc(region.center, region.radius) <= 0.5,
                    Force::Wind { region, .. } => {
                        region.grown(self.cell.x / 2.0).contains(self.place)
                    }
                };
                is_inside.then_some(INSIDE_A_FIELD)
            }
            PartKind::Slingshot => {
                let is_in_front = |shape: &Shape| match shape {
                    Shape::Segment(edge) => edge.front().dot(self.place - edge.ends()[0]) > 0.0,
                    _ => false,
                };
                let sides = part.shapes.iter().filter(|edge| is_in_front(edge)).count();
                (sides % 3 == 0).then_some(0.0)
            }
            PartKind::Ramp { exit, .. } => {
                let end = table.world.colliders()[exit.0].shape.bounds();
                let (left, right) = part.shapes.split_at(part.shapes.len() / 2);
                let is_near = |rail: &Shape| {
                    rail.separation(self.place).distance <= end.min.distance(end.max)
                };
                (left.iter().any(is_near) && right.iter().any(is_near)).then_some(INSIDE)
            }
            PartKind::Captive { ref ball } => Some(self.disc(ball.position, ball.radius)),
            PartKind::Lamp { ref text } => {
                let half = DVec2::X * self.cell.x * text.chars().count() as f64 / 2.0;
                Some(
                    self.shape(
                        &Shape::Segment(Segment::new(part.lamp - half, part.lamp + half)),
                        0.0,
                    ),
                )
            }
            _ => None,
        }
    }
}
