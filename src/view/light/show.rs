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

/// How many groups of lamps a chase has, and the ticks for which they stand between two steps.
const CHASERS: f64 = 7.0;
const CHASE_TICKS: u64 = 7;

/// The colour that a wave gives a place on a table of this size, if any. A chase keeps to the rim.
pub fn color_at(wave: &Wave, at: DVec2, is_rim: bool, size: DVec2) -> Option<Color> {
    let offset = (at - wave.center) / size.max_element();
    // How many bands the place is behind the wave's front.
    let behind = match wave.pattern {
        ShowPattern::Sweep(way) => {
            let along = (at / size - 0.5).dot(way) + 0.5;
            (wave.share * (1.0 + 4.0 * BAND) - along) / (2.0 * BAND)
        }
        ShowPattern::Chase if is_rim => {
            let turn = (at / size - 0.5).to_angle() / TAU * CHASERS;
            ((wave.age / CHASE_TICKS) as f64 / 4.0 - turn).rem_euclid(1.0) * 4.0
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
