//! What is to be seen in one frame, as shapes and words. Places are in the table's units.

use std::sync::Arc;

use compact_str::CompactString;
use glam::DVec2;

use super::board::Board;
use super::color::Color;
use crate::game::stage::Readout;

#[derive(Clone, Debug)]
pub struct Picture {
    pub art: Arc<Art>,
    /// Drawn over the art, in order.
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
    pub balls: Vec<BallView>,
    /// Ticks since the game began, which times fading and blinking.
    pub tick: u64,
    /// Columns and rows by which a nudge has jolted the table.
    pub jolt: (i8, i8),
    pub readout: Readout,
    pub board: Board,
}

/// What never changes, so that a view can draw it once.
#[derive(Clone, Debug)]
pub struct Art {
    /// Differs whenever anything else here does.
    pub revision: u64,
    pub title: String,
    /// The picture spans from the origin to here.
    pub size: DVec2,
    pub floor: Color,
    pub accent: Color,
    pub trail: Color,
    pub marks: Vec<Mark>,
    /// A place in the open, and the colour for whatever the marks wall off from it.
    pub solid: Option<(DVec2, Color)>,
    /// Areas where the floor has another colour.
    pub washes: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Line(DVec2, DVec2),
    Path(Vec<DVec2>),
    Ring {
        center: DVec2,
        radius: f64,
    },
    Disc {
        center: DVec2,
        radius: f64,
    },
    /// Two discs and everything between them.
    Blade {
        base: DVec2,
        tip: DVec2,
        base_radius: f64,
        tip_radius: f64,
    },
    Triangle([DVec2; 3]),
    Dot(DVec2),
}

/// How many of a figure's dots are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Solid,
    Half,
    Sparse,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub figure: Figure,
    pub color: Color,
    pub texture: Texture,
    /// Only there for effect, so a player who wants less motion is spared it.
    pub is_flash: bool,
}

impl Mark {
    pub fn new(figure: Figure, color: Color) -> Self {
        Self { figure, color, texture: Texture::Solid, is_flash: false }
    }

    pub fn textured(self, texture: Texture) -> Self {
        Self { texture, ..self }
    }

    pub fn flash(figure: Figure) -> Self {
        Self { is_flash: true, ..Self::new(figure, FLASH) }
    }
}

/// Bright, but never as bright as the ball.
const FLASH: Color = [255, 255, 175];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelStyle {
    Plain,
    /// Dark letters on a block of colour.
    Lit,
    /// Asks for attention.
    Beckoning,
    /// Points that drift away, for effect.
    Floating,
}

/// Text on the playfield, centred on a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: DVec2,
    /// A frame has dozens of these, so short ones are kept off the heap.
    pub text: CompactString,
    pub color: Color,
    pub style: LabelStyle,
}

impl Label {
    pub fn new(at: DVec2, text: &str, color: Color, style: LabelStyle) -> Self {
        Self { at, text: text.into(), color, style }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BallView {
    pub position: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub color: Color,
    /// Where a spot on it has turned to, if it spins.
    pub spot: Option<DVec2>,
    /// Where it has been and on which tick, oldest first.
    pub trail: Vec<(DVec2, u64)>,
}
