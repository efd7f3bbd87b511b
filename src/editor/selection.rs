//! What is being worked on.

use glam::DVec2;

use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Its place among the draft's blocks.
    pub block: usize,
    /// Whether it is held by its reflection.
    pub is_twin: bool,
    /// Its place among the block's handles. With none it is the whole block.
    pub handle: Option<usize>,
}

impl Selection {
    pub fn of(block: usize) -> Self {
        Self { block, is_twin: false, handle: None }
    }

    pub fn whole(self) -> Self {
        Self { handle: None, ..self }
    }

    /// Takes a place from the file to where it is held, or back again.
    pub fn reflect(self, table: &Table, place: DVec2) -> DVec2 {
        if self.is_twin { place.with_x(2.0 * table.axis - place.x) } else { place }
    }
}
