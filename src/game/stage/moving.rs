//! The picture of the parts that move or can be switched.

use std::f64::consts::TAU;

use glam::DVec2;

use super::Stage;
use super::art::{draw_part, faded};
use crate::game::scene::{Color, Figure, Mark, Texture};
use crate::physics::{Aabb, Circle, Force, Paddle};
use crate::table::PartKind;

/// A flipper whose button is down is drawn at least this share of the way up. A press late in a
/// tick has hardly moved it by the next frame, and the player must see that it counted.
const LEAST_LIFT: f64 = 0.2;

/// Fields are redrawn every so many ticks.
const FIELD_TICKS: u64 = 10;

pub fn draw(stage: &Stage, marks: &mut Vec<Mark>) {
    let (table, world) = (&*stage.table, &stage.world);
    let phase = (stage.tick / FIELD_TICKS % 4) as f64 / 4.0;
    for (part, &on) in table.parts.iter().zip(&stage.on) {
        match part.kind {
            PartKind::Flipper { paddle, rest, raised, .. } => {
                let paddle = &world.paddles()[paddle.0];
                let lift = (paddle.angle() - rest) / (raised - rest);
                let lift = if paddle.is_powered() { lift.max(LEAST_LIFT) } else { lift };
                marks.push(blade(
                    paddle,
                    DVec2::from_angle(rest + lift * (raised - rest)),
                    part.color,
                ));
            }
            PartKind::Rotor { paddle } => {
                let paddle = &world.paddles()[paddle.0];
                marks.extend(
                    paddle.directions().map(|direction| blade(paddle, direction, part.color)),
                );
            }
            PartKind::Field { field, .. } => match world.fields()[field.0] {
                field if !field.on => {}
                field => match field.force {
                    Force::Magnet { region, strength, .. } => {
                        magnet(
                            region,
                            if strength < 0.0 { phase } else { 0.75 - phase },
                            part.color,
                            marks,
                        );
                    }
                    Force::Wind { region, acceleration } => {
                        let spacing =
                            (3.0 * table.ball_size()).max(table.size.max_element() / 24.0);
                        wind(
                            region,
                            acceleration.normalize_or_zero() * spacing,
                            phase,
                            faded(table, part.color),
                            marks,
                        );
                    }
                },
            },
            _ if part.is_switched
                && on
                && part.colliders().all(|collider| world.is_enabled(collider)) =>
            {
                draw_part(table, part, marks);
            }
            _ => {}
        }
    }
}

fn blade(paddle: &Paddle, direction: DVec2, color: Color) -> Mark {
    let (base, blade) = (paddle.pivot, paddle.blade);
    let (base_radius, tip_radius) = (blade.base_radius, blade.tip_radius);
    Mark::new(
        Figure::Blade { base, tip: base + direction * blade.length, base_radius, tip_radius },
        color,
    )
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
