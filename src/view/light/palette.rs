//! What the floor looks like with each number of colours.
//!
//! The nearest colour will not do. The 256-colour cube has no hue darker than 95, so the nearest to
//! any dark floor is a grey, and the nearest of 16 is black.

use crate::profile::ColorDepth;
use crate::view::color::{BLACK, Color, brightness, in_cube, peak, with_peak};

/// True colours are rounded to multiples of these, at rest and under a light. Neighbours that share
/// a colour are sent for a fraction of the bytes.
const STEP: u8 = 4;
const LIT_STEP: u8 = 12;

/// The darkest level of the cube, and a level that 16 colours show in their darker half.
const DARKEST_HUE: u8 = 95;
const DIM: u8 = 135;

/// A cell of the floor, as a terminal can show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub color: Color,
    /// The ink of a shading that fills the cell where nothing else does. It makes a dark tone of a
    /// bright colour.
    pub shading: Option<Color>,
    /// Whether the dots on it are drawn as unlit.
    pub is_dead: bool,
}

impl Tile {
    pub fn flat(color: Color) -> Self {
        Self { color, ..Self::default() }
    }

    pub(super) fn at_rest(color: Color, is_cabinet: bool, depth: ColorDepth) -> Self {
        let shading = match depth {
            ColorDepth::Palette16 if is_cabinet && !has_hue(color) => Some([DARKEST_HUE; 3]),
            ColorDepth::Palette16 if is_cabinet || (has_hue(color) && peak(color) >= 72) => {
                Some(pure(color, DIM))
            }
            _ => None,
        };
        Self { shading, ..Self::flat(background(color, depth)) }
    }

    pub(super) fn lit(color: Color, depth: ColorDepth) -> Self {
        match depth {
            ColorDepth::True => Self::flat(rounded(color, LIT_STEP)),
            ColorDepth::Palette256 if peak(color) >= DIM => Self::flat(in_cube(color)),
            ColorDepth::Palette16 if peak(color) >= 150 && has_hue(color) => {
                Self::flat(pure(color, DIM))
            }
            ColorDepth::Palette16 if peak(color) >= 72 => {
                Self { shading: Some(pure(color, DIM)), ..Self::flat(BLACK) }
            }
            _ => Self::flat(background(color, depth)),
        }
    }
}

/// A dark colour as a background. With 256 colours it keeps its hue, at the cost of its darkness.
pub fn background(color: Color, depth: ColorDepth) -> Color {
    match depth {
        ColorDepth::True => rounded(color, STEP),
        ColorDepth::Palette256 => dark_hue(color)
            .unwrap_or_else(|| [8 + (brightness(color).clamp(3, 233) - 3) / 10 * 10; 3]),
        ColorDepth::Palette16 | ColorDepth::None => BLACK,
    }
}

/// The cube's colour of the same hue, unless that would be far too bright.
fn dark_hue(color: Color) -> Option<Color> {
    let [red, green, blue] = color;
    let hue = in_cube(pure(color, peak(color).saturating_add(14).max(DARKEST_HUE)));
    match hue {
        _ if !has_hue(color) || peak(color) < 32 => None,
        // The eye takes green for much brighter than red or blue, so a little of it is left out.
        [0, 1..=255, 0] => (green >= 46).then_some(hue),
        [_, 1..=255, _] if green < 60 && blue > red => Some([0, 0, DARKEST_HUE]),
        [0, ..] => Some(hue),
        [_, _, 0] if green > red => Some([0, DARKEST_HUE, 0]),
        [_, 1..=255, _] if green < 70 => (red > green + 16).then_some([DARKEST_HUE, 0, 0]),
        _ => Some(hue),
    }
}

fn rounded(color: Color, step: u8) -> Color {
    color.map(|part| part.saturating_add(step / 2) / step * step)
}

fn least(color: Color) -> u8 {
    color[0].min(color[1]).min(color[2])
}

/// Whether it is nearer to a pure hue than to a grey.
fn has_hue(color: Color) -> bool {
    least(color) < peak(color) / 2
}

/// The hue alone, at a level.
fn pure(color: Color, level: u8) -> Color {
    let grey = if has_hue(color) { least(color) } else { 0 };
    with_peak(color.map(|part| part - grey), level)
}
