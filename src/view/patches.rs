//! The picture as cells of dots: what never moves, with this frame's dots laid over it.

use glam::IVec2;

use super::color::Color;
use super::glyphs::{Dots, dot, glyph};
use super::sprites::Depth;
use crate::profile::Glyphs;

/// One cell of the picture. It has a single colour, which belongs to its nearest dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub dots: Dots,
    pub color: Color,
    pub depth: Depth,
}

impl Patch {
    pub fn glyph(&self, glyphs: Glyphs) -> char {
        match (glyphs, self.depth) {
            (Glyphs::Ascii, Depth::Ball) if self.dots.count_ones() >= 3 => '@',
            (Glyphs::Ascii, Depth::Ball) => ' ',
            // Among letters, decoration could not be told from what is solid.
            (Glyphs::Ascii, Depth::Decor) => ' ',
            // Coarse glyphs would make a trail as heavy as a wall.
            (Glyphs::Ascii, Depth::Trail) => '.',
            (Glyphs::HalfBlock, Depth::Trail | Depth::Decor) => '·',
            _ => glyph(glyphs, self.dots),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    still: Patch,
    now: Patch,
    before: Patch,
    is_touched: bool,
}

/// A frame's work is in proportion to the cells that something moving touches, not to the table.
#[derive(Debug, Default)]
pub struct Patches {
    /// In cells.
    size: IVec2,
    slots: Vec<Slot>,
    /// The slots that have differed from the still picture in this frame or the last.
    touched: Vec<u32>,
}

impl Patches {
    /// `still` is row after row of `size` cells.
    pub fn new(size: IVec2, still: impl Iterator<Item = Patch>) -> Self {
        let slot = |still| Slot { still, now: still, before: still, is_touched: false };
        Self { size, slots: still.map(slot).collect(), touched: Vec::new() }
    }

    /// Goes back to the still picture, for the next frame.
    pub fn clear(&mut self) {
        self.touched.retain(|&index| {
            let slot = &mut self.slots[index as usize];
            slot.before = std::mem::replace(&mut slot.now, slot.still);
            slot.is_touched = slot.before != slot.still;
            slot.is_touched
        });
    }

    /// Sets a dot, if it is in the picture.
    pub fn plot(&mut self, at: IVec2, color: Color, depth: Depth) {
        let Some(index) = self.index_of(IVec2::new(at.x >> 1, at.y >> 2)) else { return };
        let Slot { now: patch, is_touched, .. } = &mut self.slots[index];
        if !std::mem::replace(is_touched, true) {
            self.touched.push(index as u32);
        }
        // Any other dot in the ball's cell would take its colour and blur its outline, and so would
        // a dot of decoration in any cell.
        if (depth == Depth::Ball || patch.depth == Depth::Decor) && patch.depth != depth {
            patch.dots = 0;
        }
        patch.dots |= dot(at.x, at.y);
        if depth >= patch.depth {
            patch.color = color;
            patch.depth = depth;
        }
    }

    /// The index of each cell that differs from the last frame.
    pub fn changed(&self) -> impl Iterator<Item = u32> {
        self.touched.iter().copied().filter(|&index| {
            let slot = &self.slots[index as usize];
            slot.now != slot.before
        })
    }

    /// The cell, and its index counting row by row, if it is in the picture.
    pub fn get(&self, cell: IVec2) -> Option<(Patch, usize)> {
        self.index_of(cell).map(|index| (self.slots[index].now, index))
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        let is_inside = (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size)).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}
