//! A table as its author needs to see it: every part at rest, those that are hidden or off included.

use glam::DVec2;

use super::art::{draw_part, faded};
use super::figures::{blade, figure};
use super::{squash, toys};
use crate::physics::{Ball, Force};
use crate::table::{Part, PartKind, Table};
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Role, Texture};

/// The lines of a squash court. Any other table has none.
pub fn markings(table: &Table) -> Vec<Mark> {
    table.court.iter().flat_map(squash::markings).collect()
}

pub fn ball(ball: &Ball) -> Figure {
    Figure::Disc { center: ball.position, radius: ball.radius }
}

pub fn marks(table: &Table, part: &Part) -> Vec<Mark> {
    let mut marks = Vec::new();
    let dotted = |figure| Mark::new(figure, part.color).textured(Texture::Half);
    toys::tracks(table, part, &mut marks);
    draw_part(table, part, &mut marks);
    match part.kind {
        _ if let Some(paddle) = part.paddle() => {
            let paddle = &table.world.paddles()[paddle.0];
            marks.extend(
                paddle.directions().map(|way| blade(paddle, paddle.pivot, way, part.color)),
            );
        }
        PartKind::Field { field, .. } => {
            marks.push(dotted(region(table.world.fields()[field.0].force)).cast(Role::Decor));
        }
        PartKind::Captive { ball: ref captive } => marks.push(Mark::new(ball(captive), part.color)),
        PartKind::Lamp { .. } => {}
        _ if marks.is_empty() => marks.extend(part.shapes.iter().map(figure).map(dotted)),
        _ => {}
    }
    if !part.on {
        marks.iter_mut().for_each(|mark| mark.color = faded(table, mark.color));
    }
    marks
}

/// A part's letter or lamp, unlit.
pub fn label(table: &Table, part: &Part) -> Option<Label> {
    let text = match (&part.kind, part.letter) {
        (_, Some(letter)) => letter.to_string(),
        (PartKind::Lamp { text }, _) if text.is_empty() => "○".into(),
        (PartKind::Lamp { text }, _) => text.clone(),
        _ => return None,
    };
    Some(Label::new(part.lamp, &text, faded(table, part.color), LabelStyle::Plain))
}

fn region(force: Force) -> Figure {
    match force {
        Force::Magnet { region, .. } => {
            Figure::Ring { center: region.center, radius: region.radius }
        }
        Force::Wind { region, .. } => {
            let (min, max) = (region.min, region.max);
            Figure::Path(vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y), min])
        }
    }
}
