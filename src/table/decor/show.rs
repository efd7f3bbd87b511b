//! Light shows, scenes for the display, and the cues by which rules start them.

use std::sync::Arc;

use glam::DVec2;

use super::bitmap::{Bitmap, Pictures};
use crate::document::{Section, Within};
use crate::table::TuneId;
use crate::table::color::{self, Color};
use crate::table::shapes::WAYS;

/// No pass is shorter than this, in seconds, so that no show flashes three times in one.
const SHORTEST_PASS: f64 = 0.4;

/// The longest pass or scene, in seconds.
const LONGEST: f64 = 10.0;

/// A show's place in its table's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShowId(pub usize);

/// A scene's place in its table's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneId(pub usize);

/// Something that a rule starts only for effect. The game reports it, and does nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Show(ShowId),
    Scene(SceneId),
    Tune(TuneId),
}

/// Light that crosses the playfield, in one pass after another.
#[derive(Clone, Debug)]
pub struct Show {
    pub name: String,
    pub passes: Vec<Pass>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    pub pattern: ShowPattern,
    /// Unset for the table's accent.
    pub color: Option<Color>,
    pub seconds: f64,
    /// Unset for the place of whatever started the show.
    pub center: Option<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShowPattern {
    /// A band that crosses the table in this direction.
    Sweep(DVec2),
    /// Lamps that run round its edge.
    Chase,
    /// Rays that fly outwards.
    Burst,
    /// Circles that spread.
    Rings,
}

/// A short animation in the backbox.
#[derive(Clone, Debug)]
pub struct DisplayScene {
    pub name: String,
    /// Shown in turn, round and round. There is at least one.
    pub frames: Vec<Arc<Bitmap>>,
    pub motion: Motion,
    pub seconds: f64,
    /// Unset for the display's own.
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// From left to right.
    Cross,
    Rise,
    Fall,
    /// From a point, among sparks.
    Grow,
    Shake,
}

/// Reads a `[[show]]`, which makes one pass for each of its colours.
pub(super) fn read_passes(keys: &mut Section<'_>) -> Vec<Pass> {
    let patterns = [
        ("sweep", ShowPattern::Sweep(DVec2::NEG_Y)),
        ("chase", ShowPattern::Chase),
        ("burst", ShowPattern::Burst),
        ("rings", ShowPattern::Rings),
    ];
    keys.require("pattern");
    let pattern = keys.choice("pattern", &patterns).unwrap_or(ShowPattern::Chase);
    let (way, center) = (keys.choice("way", &WAYS), keys.point("center"));
    if way.is_some() && !matches!(pattern, ShowPattern::Sweep(_)) {
        keys.reject("way", "is only for a sweep");
    }
    if center.is_some() && !matches!(pattern, ShowPattern::Burst | ShowPattern::Rings) {
        keys.reject("center", "is only for a burst or rings");
    }
    let pattern = way.map_or(pattern, ShowPattern::Sweep);
    let seconds = keys.number("seconds", Within(SHORTEST_PASS, LONGEST)).unwrap_or(0.7);
    let mut colors: Vec<_> = color::read_list(keys, "color").into_iter().map(Some).collect();
    colors.resize(colors.len().max(1), None);
    colors.into_iter().map(|color| Pass { pattern, color, seconds, center }).collect()
}

impl DisplayScene {
    pub(super) fn read(keys: &mut Section<'_>, name: &str, pictures: &Pictures) -> Self {
        let motions = [
            ("still", Motion::Still),
            ("cross", Motion::Cross),
            ("rise", Motion::Rise),
            ("fall", Motion::Fall),
            ("grow", Motion::Grow),
            ("shake", Motion::Shake),
        ];
        let frames = pictures.named(keys, "picture");
        keys.require_some("picture", &frames);
        Self {
            name: name.into(),
            frames,
            motion: keys.choice("motion", &motions).unwrap_or(Motion::Still),
            seconds: keys.number("seconds", Within(0.2, LONGEST)).unwrap_or(1.2),
            color: color::read(keys, "color"),
        }
    }
}
