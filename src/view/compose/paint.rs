//! The paint and the light that a table gets from its parts, under and over what its file says.

use glam::DVec2;

use super::{court, ramp, toys};
use crate::physics::{Circle, Shape};
use crate::table::{
    Gradient, Mode, Paint, Part, PartKind, Pattern, Region, Spread, Surface, Table,
};
use crate::view::color::{BLACK, Color, blend, ember, vivid, with_peak};

/// Only so many parts light the floor. More would wash it out, and be slow to paint.
const MOST_LIT_PARTS: usize = 64;

/// Every coat, from the bottom up.
pub fn coats(table: &Table) -> Vec<Paint> {
    let mut coats = match (&table.court, table.mode) {
        (Some(court), _) => court::coats(court),
        (None, Mode::Sandbox) => sandbox(table),
        (None, _) => playfield(table),
    };
    coats.extend(table.decor.paints.iter().cloned());
    let decks = table.parts.iter().filter_map(|part| toys::coats(table, part));
    coats.extend(decks.take(MOST_LIT_PARTS).flatten());
    let lit = table.parts.iter().filter(|part| part.on).map(|part| light_of(table, part));
    coats.extend(lit.filter(|coats| !coats.is_empty()).take(MOST_LIT_PARTS).flatten());
    coats.extend(table.parts.iter().filter_map(ramp::coats).take(MOST_LIT_PARTS).flatten());
    coats
}

/// Colours from the top of the table down to `height`.
fn wash(colors: &[Color], height: f64, surface: Surface) -> Paint {
    let spread = Spread::Along([DVec2::ZERO, DVec2::Y * height]);
    let gradient = Gradient { colors: colors.to_vec(), spread };
    Paint { gradient, surface, ..Paint::flat(Region::Everywhere, BLACK) }
}

/// The wall's hue falls from above, and the accent's rises from between the flippers.
fn playfield(table: &Table) -> Vec<Paint> {
    let (colors, size) = (table.colors, table.size);
    let tone = |color: Color, share| blend(colors.floor, vivid(color), share);
    let metal = |share| blend(colors.floor, blend(colors.wall, [128; 3], 0.5), share);
    let pivots = table.flippers.iter().map(|&id| table.part(id).center.x);
    let count = pivots.len();
    let middle = if count > 1 { pivots.sum::<f64>() / count as f64 } else { size.x / 2.0 };
    let pool =
        Circle { center: DVec2::new(middle, size.y * 0.76), radius: size.max_element() * 0.6 };
    vec![
        wash(
            &[tone(colors.wall, 0.22), tone(colors.wall, 0.07), tone(colors.wall, 0.03)],
            size.y,
            Surface::Floor,
        ),
        wash(&[metal(0.12), metal(0.3)], size.y, Surface::Cabinet),
        Paint { surface: Surface::Floor, ..Paint::glow(pool, vivid(colors.accent), 0.24) },
    ]
}

/// A lit sheet of squared paper, against which a throw can be judged.
fn sandbox(table: &Table) -> Vec<Paint> {
    let (colors, size) = (table.colors, table.size);
    let tone = |share| blend(colors.floor, blend(vivid(colors.trail), [0, 0, 255], 0.5), share);
    let squares = Some((Pattern::Checks, size.y / 3.0));
    let lamp = Circle { center: size * DVec2::new(0.5, 1.1), radius: size.max_element() * 0.7 };
    vec![
        wash(&[tone(0.08), tone(0.24)], size.y, Surface::Both),
        Paint { pattern: squares, opacity: 0.2, ..Paint::flat(Region::Everywhere, BLACK) },
        Paint::glow(lamp, blend(colors.accent, [255, 0, 160], 0.85), 0.45),
    ]
}

fn light_of(table: &Table, part: &Part) -> Vec<Paint> {
    let (ball, color) = (table.ball_size(), vivid(part.color));
    let warm = with_peak(ember(color, 100), 255);
    let glow = |center, radius, strength| Paint::glow(Circle { center, radius }, warm, strength);
    match (&part.kind, &part.shapes[..]) {
        (PartKind::Bumper, &[Shape::Circle(circle)]) => vec![
            glow(circle.center, circle.radius + 2.8 * ball, 0.5),
            Paint::flat(Region::Disc(circle), ember(color, 120)),
        ],
        (PartKind::Saucer { .. }, &[Shape::Circle(circle)]) => vec![
            glow(circle.center, circle.radius + 2.6 * ball, 0.5),
            Paint { opacity: 0.85, ..Paint::flat(Region::Disc(circle), BLACK) },
        ],
        (PartKind::Slingshot, _) => vec![glow(part.center, 3.2 * ball, 0.42)],
        (PartKind::Target { .. } | PartKind::Spinner, _) => {
            vec![glow(part.center, 2.0 * ball, 0.2)]
        }
        (PartKind::Rotor { paddle }, _) => {
            let length = table.world.paddles()[paddle.0].blade.length;
            vec![glow(part.center, length + 1.5 * ball, 0.2)]
        }
        _ => Vec::new(),
    }
}
