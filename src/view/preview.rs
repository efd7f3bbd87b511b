//! A small picture by which to choose glyphs.

use glam::{DVec2, IVec2};

use super::color::WHITE;
use super::glyphs::{dot, glyph};
use super::picture::{Figure, Mark};
use super::raster::Raster;
use crate::profile::Glyphs;

const COLUMNS: usize = 30;
const ROWS: usize = 3;

/// A ball, an arch and a flipper, as rows of text.
pub fn preview(glyphs: Glyphs) -> Vec<String> {
    let raster = Raster::new(DVec2::ONE, IVec2::new(COLUMNS as i32, ROWS as i32), 1.0);
    let figures = [
        Figure::Disc { center: DVec2::new(6.0, 6.0), radius: 3.2 },
        Figure::Ring { center: DVec2::new(26.0, 11.5), radius: 10.0 },
        Figure::Blade {
            base: DVec2::new(45.0, 3.0),
            tip: DVec2::new(57.0, 10.0),
            base_radius: 2.6,
            tip_radius: 1.0,
        },
    ];
    let mut cells = [[0; COLUMNS]; ROWS];
    for figure in figures {
        raster.trace(&Mark::new(figure, WHITE), |at| {
            cells[at.y as usize / 4][at.x as usize / 2] |= dot(at.x, at.y)
        });
    }
    cells
        .iter()
        .map(|row| {
            row.iter().map(|&dots| if dots == 0 { ' ' } else { glyph(glyphs, dots) }).collect()
        })
        .collect()
}
