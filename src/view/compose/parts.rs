//! The picture of the parts that move or can be switched.

use std::f64::consts::TAU;

use glam::DVec2;

use super::art::{draw_part, faded};
use super::figures::blade;
use super::toys;
use crate::game::stage::{PartState, StageScene};
use crate::physics::{Aabb, Circle, Force};
use crate::table::PartKind;
use crate::view::color::Color;
use crate::view::picture::{Figure, Mark, Texture};

/// A flipper whose button is down is drawn at least this share of the way up. A press late in a
/// tick has hardly moved it by the next frame, and the player must see that it counted.
const LEAST_LIFT: f64 = 0.2;

/// Fields are redrawn every so many ticks.
const FIELD_TICKS: u64 = 10;

/// A magnet's rings, or a wind's streaks.
pub fn force(stage: &StageScene, force: Force, color: Color, marks: &mut Vec<Mark>) {
    let (table, phase) = (&*stage.table, (stage.tick / FIELD_TICKS % 4) as f64 / 4.0);
    match force {
        Force::Magnet { region, strength, .. } => {
            magnet(region, if strength < 0.0 { phase } else { 0.75 - phase }, color, marks);
        }
        Force::Wind { region, acceleration } => {
            let spacing = (3.0 * table.ball_size()).max(table.size.max_element() / 24.0);
            let stride = acceleration.normalize_or_zero() * spacing;
            wind(region, stride, phase, faded(table, color), marks);
        }
    }
}

pub fn draw(stage: &StageScene, marks: &mut Vec<Mark>) {
    let (table, world) = (&*stage.table, &stage.table.world);
    for (part, seen) in table.parts.iter().zip(&stage.parts) {
        match (&part.kind, &seen.state) {
            (
                &PartKind::Flipper { paddle, rest, raised, .. },
                &PartState::Flipper { angle, is_held },
            ) => {
                let lift = (angle - rest) / (raised - rest);
                let lift = if is_held { lift.max(LEAST_LIFT) } else { lift };
                let direction = DVec2::from_angle(rest + lift * (raised - rest));
                let paddle = &world.paddles()[paddle.0];
                marks.push(blade(paddle, paddle.pivot, direction, part.color));
            }
            (PartKind::Rotor { paddle }, PartState::Rotor { blades }) => {
                let paddle = &world.paddles()[paddle.0];
                marks.extend(
                    blades
                        .iter()
                        .map(|&direction| blade(paddle, paddle.pivot, direction, part.color)),
                );
            }
            (PartKind::Field { field, .. }, PartState::Field { acts: true }) => {
                force(stage, world.fields()[field.0].force, part.color, marks);
            }
            (_, state) if let Some(mark) = toys::moving(table, part, state) => marks.push(mark),
            (_, PartState::Down) => {}
            _ if part.is_switched && seen.is_on => draw_part(table, part, marks),
            _ => {}
        }
    }
}

/// Its edge, and spokes of dots that drift the way that it pulls.
fn magnet(Circle { center, radius }: Circle, phase: f64, color: Color, marks: &mut Vec<Mark>) {
    const SPOKES: u32 = 8;
    marks.push(Mark::new(Figure::Ring { center, radius }, color).textured(Texture::Sparse));
    for spoke in 0..SPOKES {
        let direction = DVec2::from_angle(TAU * f64::from(spoke) / f64::from(SPOKES));
        marks.push(Mark::new(
            Figure::Dot(center + direction * radius * (0.15 + phase * 0.85)),
            color,
        ));
    }
}

/// Streaks, one `stride` apart, that drift with it.
fn wind(region: Aabb, stride: DVec2, phase: f64, color: Color, marks: &mut Vec<Mark>) {
    let size = region.max - region.min;
    let count = (size / stride.length()).round().clamp(DVec2::ONE, DVec2::splat(8.0));
    for row in 0..count.y as u32 {
        for column in 0..count.x as u32 {
            let drift = (phase + f64::from((row + column) % 2) / 2.0) % 1.0 - 0.5;
            let at = region.min
                + (DVec2::new(column.into(), row.into()) + 0.5) * size / count
                + stride * drift * 0.7;
            let [from, to] =
                [-0.12, 0.12].map(|along| (at + stride * along).clamp(region.min, region.max));
            marks.push(Mark::new(Figure::Line(from, to), color));
        }
    }
}
