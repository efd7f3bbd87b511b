//! What is known of a terminal.

use super::settings::{ColorDepth, Glyphs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub color: ColorDepth,
    /// Whether it is worth asking for more than `color`, and safe to.
    pub may_have_true_color: bool,
    pub glyphs: Glyphs,
    pub dialect: Dialect,
    pub cell: CellShape,
    /// Whether characters of ambiguous width, such as `●` and `─`, take two cells.
    pub is_ambiguous_wide: bool,
    pub reach: Reach,
}

/// How much of the light the link and the host have time for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    #[default]
    All,
    /// Shows and flares, but short trails, no light around a ball, and no floating points.
    Few,
    /// No flares either, and shows only for a multiball or a finale.
    Rare,
    /// The floor is painted, but has no shows, and the display has no scenes.
    Steady,
    /// The floor is flat.
    Bare,
}

/// How the terminal reaches the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// It is on the same machine.
    #[default]
    Local,
    /// Through the player's own SSH login.
    Ssh,
    /// As a visitor to a server or a kiosk.
    Hosted,
}

/// How a terminal departs from what xterm does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Xterm,
    /// It has no bold letters. Bold is how it is told to use its bright colours.
    LinuxConsole,
    /// A line feed also returns the carriage, and the answer to a query arrives as key presses.
    WindowsConsole,
}

/// The height of a cell, in hundredths of its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellShape(u16);

impl Default for CellShape {
    fn default() -> Self {
        Self(200)
    }
}

impl CellShape {
    /// From a window's width and height in cells and in pixels. Many terminals give no pixels, and
    /// some give a fixed size that has nothing to do with the window; a shape that no font has is
    /// taken for that.
    pub fn of(cells: [u32; 2], pixels: [u32; 2]) -> Self {
        const MADE_UP: [u32; 2] = [640, 480];
        let [width, height] = [0, 1].map(|axis| f64::from(pixels[axis]) / f64::from(cells[axis]));
        match (100.0 * height / width).round() {
            shape @ 140.0..=280.0 if pixels != MADE_UP => Self(shape as u16),
            _ => Self::default(),
        }
    }

    /// How many dots down a cell are as long as one dot across it.
    pub fn stretch(self) -> f64 {
        200.0 / f64::from(self.0)
    }
}
