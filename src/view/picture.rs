//! What is to be seen in one frame, as shapes and words. Places are in the table's units.

use std::sync::Arc;

use compact_str::CompactString;
use glam::DVec2;

use super::board::{Board, Clip};
use super::color::Color;
use super::light::Lighting;
use crate::game::stage::Readout;
use crate::table::{Bitmap, Paint};

/// Whatever asks for attention is bright for this many ticks, and then dim for as many.
const BEAT_TICKS: u64 = 24;

pub fn is_offbeat(tick: u64) -> bool {
    tick / BEAT_TICKS % 2 == 1
}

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
    pub lighting: Lighting,
    /// What the backbox's display is playing.
    pub clip: Option<Clip>,
    pub banner: Option<Banner>,
}

/// Words that take over the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banner {
    pub words: String,
    /// A line of ordinary text below them.
    pub note: String,
    pub color: Color,
    /// Whether it is good news.
    pub has_rays: bool,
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
    /// Text that is painted on the floor, and gives way to anything else.
    pub lettering: Vec<Label>,
    /// The ball's diameter, which is the measure of how much detail a window has room for.
    pub ball_size: f64,
    /// A place in the open, if whatever the marks wall off from it is the cabinet.
    pub inside: Option<DVec2>,
    /// What stands for the table, in a backbox that has room for it.
    pub crest: Option<Arc<Bitmap>>,
    /// From the bottom up.
    pub paints: Vec<Paint>,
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
    /// A picture, stretched from its top left corner to its bottom right one.
    Stencil(Arc<Bitmap>, [DVec2; 2]),
}

/// What a mark stands for, which decides its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// A line that a ball bounces off. It glows, and is thicker in a larger window.
    Wall,
    /// Something that a ball passes over. It gives up its cell to anything else.
    Decor,
    /// Something that only a large window has room for.
    Detail,
}

impl Role {
    pub fn is_for_show(self) -> bool {
        matches!(self, Self::Decor | Self::Detail)
    }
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
    pub role: Role,
    /// Only there for effect, so a player who wants less motion is spared it.
    pub is_flash: bool,
}

impl Mark {
    pub fn new(figure: Figure, color: Color) -> Self {
        Self { figure, color, texture: Texture::Solid, role: Role::Plain, is_flash: false }
    }

    pub fn cast(self, role: Role) -> Self {
        Self { role, ..self }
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
    /// An arrow that asks for attention, unless there is room to draw it in dots.
    Pointer,
    /// A part's name. It moves to a row where it hides no other label.
    Tag,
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
    /// A captive is drawn hollow, and as a part of the table.
    pub is_captive: bool,
    /// Where a spot on it has turned to, if it spins.
    pub spot: Option<DVec2>,
    /// Where it has been and on which tick, oldest first.
    pub trail: Vec<(DVec2, u64)>,
}
