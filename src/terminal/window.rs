//! A terminal's window.

use ratatui::layout::Size;

use crate::profile::CellShape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub size: Size,
    pub cell: CellShape,
}

impl Window {
    /// From the width and height that a terminal reports, in cells and in pixels. Zero means that
    /// it does not know. A window that is over `largest` is drawn as if it were that size, which
    /// bounds its memory.
    pub fn new(cells: [u32; 2], pixels: [u32; 2], largest: Size) -> Self {
        let within = |length: u32, most: u16| length.min(most.into()) as u16;
        let size = match cells {
            [0, _] | [_, 0] => Size::new(80, 24),
            [width, height] => {
                Size::new(within(width, largest.width), within(height, largest.height))
            }
        };
        Self { size, cell: CellShape::of(cells, pixels) }
    }
}
