//! The four patterns of a light show.
//!
//! Each lights a cell in two flat tones, and few cells more than once. That keeps a show cheap to
//! send, and well under three flashes a second.

use std::f64::consts::TAU;

use glam::DVec2;

use super::source::Wave;
use crate::table::ShowPattern;
use crate::view::color::{Color, ember};

/// The levels of a wave's crest and of its wake.
const CREST: u8 = 190;
const WAKE: u8 = 126;

/// How far a burst or rings spread, and how wide a band is, in shares of the table's longer side.
const REACH: f64 = 0.5;
const BAND: f64 = 0.042;

const RAYS: f64 = 8.0;

/// A chase has this many lamps along each side of the table, of which one in so many is lit. They
/// stand for so many ticks between two steps.
const LAMPS: f64 = 12.0;
const LAMP_GROUP: f64 = 4.0;
const CHASE_TICKS: u64 = 7;

/// The colour that a wave gives a place on a table of this size, if any.
pub fn color_at(wave: &Wave, at: DVec2, size: DVec2) -> Option<Color> {
    let offset = (at - wave.center) / size.max_element();
    // How many bands the place is behind the wave's front.
    let behind = match wave.pattern {
        ShowPattern::Sweep(way) => {
            let along = (at / size - 0.5).dot(way) + 0.5;
            (wave.share * (1.0 + 4.0 * BAND) - along) / (2.0 * BAND)
        }
        ShowPattern::Chase => {
            let step = (wave.age / CHASE_TICKS) as f64;
            (step - lamp_at(at / size, size)?).rem_euclid(LAMP_GROUP)
        }
        ShowPattern::Rings if offset.length_squared() < REACH * REACH => {
            let behind = (wave.share * (REACH + 4.0 * BAND) - offset.length()) / BAND;
            // A fainter ring follows the first, for half of the way.
            match behind {
                ..1.0 => behind,
                3.0..4.0 if offset.length() < REACH / 2.0 => 1.0,
                _ => return None,
            }
        }
        ShowPattern::Burst if offset.length_squared() < REACH * REACH => {
            let far = offset.length();
            let behind = (wave.share * (REACH + 5.0 * BAND) - far) / (5.0 * BAND);
            // A ray is as wide at its tip as at its root, and dims on its way.
            let aside = || ((offset.to_angle() / TAU * RAYS + 0.5).rem_euclid(1.0) - 0.5).abs();
            if !(0.0..1.0).contains(&behind) || aside() * TAU / RAYS * far > 0.55 * BAND {
                return None;
            }
            1.5 * far / REACH
        }
        _ => return None,
    };
    let level = if behind < 1.0 { CREST } else { WAKE };
    (0.0..2.0).contains(&behind).then(|| ember(wave.color, level))
}

/// The number of the lamp at a place, given in shares of the table's size. They are counted clockwise
/// round its edge, and have gaps between them.
fn lamp_at(place: DVec2, size: DVec2) -> Option<f64> {
    let depth = BAND * size.max_element() / size;
    let along = match place.to_array() {
        [x, y] if y < depth.y => x,
        [x, y] if x > 1.0 - depth.x => 1.0 + y,
        [x, y] if y > 1.0 - depth.y => 3.0 - x,
        [x, y] if x < depth.x => 4.0 - y,
        _ => return None,
    };
    ((along * LAMPS).fract() < 0.55).then_some((along * LAMPS).floor())
}
