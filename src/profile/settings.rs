//! How the game looks and which keys work it.

use super::Keymap;

/// The characters that draw the playfield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyphs {
    /// Two by four dots to a cell.
    #[default]
    Braille,
    /// The same grid in solid blocks. Few fonts have them.
    Octant,
    HalfBlock,
    Ascii,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorDepth {
    #[default]
    True,
    Palette256,
    Palette16,
    None,
}

/// Whether the view closes in and follows the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// Only in a window too small to show the whole table well.
    #[default]
    Auto,
    On,
    Off,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Unset to go by what the terminal says of itself.
    pub glyphs: Option<Glyphs>,
    pub color: Option<ColorDepth>,
    pub zoom: Zoom,
    /// No flashes, blinking or shake.
    pub reduced_motion: bool,
    pub velocity_arrow: bool,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            glyphs: None,
            color: None,
            zoom: Zoom::Auto,
            reduced_motion: false,
            velocity_arrow: true,
            keys: Keymap::default(),
        }
    }
}
