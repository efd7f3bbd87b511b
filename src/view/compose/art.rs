//! The picture of the parts that never move.

use super::figures::figure;
use super::{paint, ramp, toys};
use crate::physics::{Circle, Layer, Shape};
use crate::table::{Emblem, Mode, Part, PartKind, Table};
use crate::view::color::{Color, blend, in_cube};
use crate::view::picture::{Art, Figure, Label, LabelStyle, Mark, Role, Texture};

/// A colour as it looks unlit.
pub fn faded(table: &Table, color: Color) -> Color {
    blend(color, table.colors.floor, 0.36)
}

pub fn draw(table: &Table) -> Art {
    let (mut marks, mut lettering) = (Vec::new(), Vec::new());
    for emblem in &table.decor.emblems {
        match *emblem {
            Emblem::Dots(ref picture, corners, color) => {
                marks.push(
                    Mark::new(Figure::Stencil(picture.clone(), corners), color).cast(Role::Decor),
                );
            }
            Emblem::Text(ref text, ref places, color) => {
                lettering.extend(
                    places.iter().map(|&at| Label::new(at, text, color, LabelStyle::Plain)),
                );
            }
        }
    }
    lettering.extend(table.parts.iter().filter(|part| !part.is_switched).flat_map(ramp::pointers));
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
        ball_size: table.ball_size(),
        inside: (table.mode == Mode::Pinball).then_some(table.ball.position),
        crest: table
            .decor
            .scene_named("finale")
            .map(|it| table.decor.scenes[it.0].frames[0].clone()),
        paints: paint::coats(table),
        marks,
        lettering,
    }
}

/// A colour as it looks with a light on it, which makes a line stand out from the paint.
fn polished(color: Color) -> Color {
    in_cube(color.map(|part| if part < 215 { part + 30 } else { part }))
}

/// A part as it looks when it is in play and nothing is happening to it.
pub fn draw_part(table: &Table, part: &Part, marks: &mut Vec<Mark>) {
    let outline = |color, texture| {
        part.shapes.iter().map(move |shape| Mark::new(figure(shape), color).textured(texture))
    };
    toys::still(table, part, marks);
    match (&part.kind, &part.shapes[..]) {
        (PartKind::Post, &[Shape::Circle(Circle { center, radius })]) => {
            marks.push(Mark::new(Figure::Disc { center, radius }, part.color));
        }
        (PartKind::Bumper, &[Shape::Circle(Circle { center, radius })]) => {
            marks.extend(outline(part.color, Texture::Solid).map(|mark| mark.cast(Role::Wall)));
            marks.push(Mark::new(Figure::Disc { center, radius: radius * 0.45 }, part.color));
        }
        (PartKind::Slingshot, &[Shape::Segment(face), Shape::Segment(back), _]) => {
            let corners = [face.ends()[0], face.ends()[1], back.ends()[1]];
            marks.push(Mark::new(Figure::Triangle(corners), part.color).textured(Texture::Half));
            marks.extend(outline(part.color, Texture::Solid));
        }
        (PartKind::Wall, _) if part.layer != Layer::Raised => {
            let lines = outline(polished(part.color), Texture::Solid);
            marks.extend(lines.map(|mark| mark.cast(Role::Wall)));
        }
        (PartKind::Saucer { .. }, &[Shape::Circle(Circle { center, radius })]) => {
            marks.extend(outline(part.color, Texture::Solid));
            let collar = Mark::new(Figure::Ring { center, radius: radius * 0.6 }, part.color);
            marks.push(collar.textured(Texture::Half).cast(Role::Detail));
        }
        (PartKind::Ramp { .. }, _) => {
            marks.extend(outline(part.color, Texture::Half));
            marks.extend(outline(part.color, Texture::Solid).map(|mark| mark.cast(Role::Detail)));
            ramp::marks(part, marks);
        }
        (PartKind::Wall | PartKind::Gate, _) => marks.extend(outline(part.color, Texture::Half)),
        (PartKind::Lamp { text }, _) if text.is_empty() => {
            let bezel = Figure::Ring { center: part.lamp, radius: 0.5 * table.ball_size() };
            marks.push(Mark::new(bezel, faded(table, part.color)).cast(Role::Detail));
        }
        (PartKind::Art, _) => {
            let lines = outline(faded(table, part.color), Texture::Half);
            marks.extend(lines.map(|mark| mark.cast(Role::Decor)));
        }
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
