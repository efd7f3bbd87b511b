//! The light that changes from frame to frame. Places are in the table's units.

use glam::DVec2;

use crate::table::ShowPattern;
use crate::view::color::{BLACK, Color, blend, brightness, ember, peak, with_peak};

#[derive(Clone, Debug, Default)]
pub struct Lighting {
    pub lights: Vec<Light>,
    pub wave: Option<Wave>,
    pub mood: Option<Mood>,
}

/// A pool of light on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub center: DVec2,
    pub radius: f64,
    pub color: Color,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It shines for as long as a lamp is lit.
    Lamp,
    /// It beats, under a shot that is wanted.
    Beacon,
    /// Something has just been hit.
    Flare,
    Ball,
}

/// One moment of a light show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub pattern: ShowPattern,
    pub color: Color,
    pub center: DVec2,
    /// How far through its pass it is, from 0 to 1, and in ticks.
    pub share: f64,
    pub age: u64,
    /// Whether it is for one of a game's few great moments.
    pub is_grand: bool,
    /// Whether the table's paint shows through it.
    pub is_sheer: bool,
}

/// What becomes of the whole table's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// For a mode, the cabinet takes on a hue, and the floor dims and leans a little towards it.
    Tinted(Color),
    /// For a multiball or a finale, the hue is all that is left.
    Drenched(Color),
    /// Its lamps are out, after a tilt.
    Dead,
}

/// Colours within so many levels of each other are one tone in a mood.
const TONE_STEP: u16 = 26;

impl Mood {
    /// `is_subtle` says whether there are colours enough to mix two hues.
    pub(super) fn apply(self, color: Color, is_cabinet: bool, is_subtle: bool) -> Color {
        // Only a few tones of one hue are left, which makes the busiest play the cheapest to send.
        let tone = (u16::from(peak(color)) + u16::from(brightness(color))) / 2 / TONE_STEP;
        let level = |dimmest: u16, step: u16| (dimmest + step * tone) as u8;
        match self {
            Self::Tinted(hue) if is_cabinet => ember(hue, level(56, 16)),
            Self::Tinted(hue) if is_subtle => {
                blend(blend(color, BLACK, 0.3), ember(hue, peak(color)), 0.15)
            }
            Self::Tinted(_) => color,
            Self::Drenched(hue) => ember(hue, level(18, 26)),
            Self::Dead => with_peak([255, 0, 0], level(6, 14)),
        }
    }
}
