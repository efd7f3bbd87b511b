//! The dots of the part of a table that is in sight. The work is the same at any zoom.

use glam::{DVec2, IVec2};

use super::viewport::Viewport;
use crate::profile::Glyphs;
use crate::view::patches::{Patch, Patches};
use crate::view::pen::{Pen, rgb};
use crate::view::picture::{Figure, Mark};
use crate::view::raster::Raster;
use crate::view::sprites::Depth;

pub struct Dots {
    viewport: Viewport,
    raster: Raster,
    patches: Patches,
}

impl Dots {
    pub fn new(viewport: Viewport, ball_size: f64) -> Self {
        let cells = viewport.extent();
        let blank = std::iter::repeat_n(Patch::default(), cells.element_product() as usize);
        // A thin line shows best where a wall really is.
        let raster = Raster { weight: 1, ..Raster::new(viewport.scale, cells, ball_size) };
        Self { viewport, raster, patches: Patches::new(cells, blank) }
    }

    pub fn trace(&mut self, mut mark: Mark, depth: Depth) {
        shift(&mut mark.figure, -self.viewport.origin());
        self.raster.trace(&mark, |dot| self.patches.plot(dot, mark.color, depth));
    }

    /// Writes the cells that have dots, and leaves the others as they are.
    pub fn paint(&self, pen: &mut Pen<'_>, glyphs: Glyphs) {
        let area = self.viewport.area;
        for (y, row) in (area.top()..area.bottom()).zip(0..) {
            for (cell, column) in pen.row(area, y).iter_mut().zip(0..) {
                let patch = self.patches.get(IVec2::new(column, row)).unwrap_or_default().0;
                if patch.dots != 0 {
                    cell.set_char(patch.glyph(glyphs)).set_fg(rgb(patch.color));
                }
            }
        }
    }
}

fn shift(figure: &mut Figure, by: DVec2) {
    let all = |places: &mut [DVec2]| places.iter_mut().for_each(|place| *place += by);
    match figure {
        Figure::Line(a, b) | Figure::Blade { base: a, tip: b, .. } => (*a, *b) = (*a + by, *b + by),
        Figure::Ring { center, .. } | Figure::Disc { center, .. } | Figure::Dot(center) => {
            *center += by;
        }
        Figure::Path(places) => all(places),
        Figure::Triangle(places) => all(places),
        Figure::Stencil(_, places) => all(places),
    }
}
