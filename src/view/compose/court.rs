//! The light on a squash court: its far wall under three lamps, and its wooden floor.

use crate::physics::Circle;
use crate::table::{Court, Gradient, Paint, Region, Spread};
use crate::view::color::Color;

/// How thick the walls and the floor are drawn.
pub const THICKNESS: f64 = 24.0;

/// The far wall from its top to its foot, and the dark of the hall above its out line.
const WALL: [Color; 2] = [[22, 44, 92], [10, 20, 52]];
const HALL: Color = [8, 8, 12];
const LAMP: Color = [150, 190, 255];
const WOOD: Color = [120, 78, 24];

pub fn coats(court: &Court) -> Vec<Paint> {
    let (length, top) = (court.length(), court.bounds.max.y - court.bounds.min.y);
    let area = |corners: &[(f64, f64)], color| {
        let corners = corners.iter().map(|&(depth, height)| court.place(depth, height));
        Paint::flat(Region::Polygon(corners.collect()), color)
    };
    let out_line = [(0.0, court.out_line), (length, court.back_out_line)];
    let spread = Spread::Along([court.place(0.0, court.out_line), court.place(0.0, 0.0)]);
    let mut coats = vec![
        Paint::flat(Region::Everywhere, HALL),
        Paint {
            gradient: Gradient { colors: WALL.into(), spread },
            softness: top / 20.0,
            ..area(&[out_line[0], out_line[1], (length, -top), (0.0, -top)], HALL)
        },
    ];
    for depth in [0.2, 0.5, 0.8].map(|share| share * length) {
        let (near, far) = (length / 60.0, length / 7.0);
        let beam =
            [(depth - near, top), (depth + near, top), (depth + far, 0.0), (depth - far, 0.0)];
        coats.push(Paint { opacity: 0.06, softness: length / 30.0, ..area(&beam, LAMP) });
        let lamp = Circle { center: court.place(depth, top), radius: top / 3.5 };
        coats.push(Paint::glow(lamp, LAMP, 0.5));
    }
    coats.push(area(
        &[(-length, 0.0), (2.0 * length, 0.0), (2.0 * length, -top), (-length, -top)],
        WOOD,
    ));
    coats
}
