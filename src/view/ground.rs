//! The colour behind each cell of the table, which gives its lines a body.

use glam::IVec2;

use super::color::Color;
use super::picture::{Art, Texture};
use super::raster::Raster;

/// One colour for each cell, row by row.
pub fn colors(art: &Art, raster: &Raster) -> Vec<Color> {
    let columns = raster.size.x / 2;
    let cell = |dot: IVec2| (dot.y / 4 * columns + dot.x / 2) as usize;
    let mut colors = vec![art.floor; (columns * raster.size.y / 4) as usize];
    let mut shade = |dots: &[bool], least: u8, color: Color| {
        let mut counts = vec![0_u8; colors.len()];
        for index in (0..dots.len() as i32).filter(|&index| dots[index as usize]) {
            counts[cell(IVec2::new(index % raster.size.x, index / raster.size.x))] += 1;
        }
        colors
            .iter_mut()
            .zip(counts)
            .filter(|cell| cell.1 >= least)
            .for_each(|cell| *cell.0 = color);
    };
    if let Some((inside, color)) = art.solid {
        shade(&walled_off(art, raster, raster.dot(inside)), 6, color);
    }
    for wash in art.washes.chunk_by(|a, b| a.color == b.color) {
        let mut dots = vec![false; raster.size.element_product() as usize];
        for mark in wash {
            raster.trace(mark, |dot| dots[(dot.y * raster.size.x + dot.x) as usize] = true);
        }
        shade(&dots, 4, wash[0].color);
    }
    colors
}

/// For each dot, whether unbroken lines keep it from `inside`.
fn walled_off(art: &Art, raster: &Raster, inside: IVec2) -> Vec<bool> {
    let index = |dot: IVec2| (dot.y * raster.size.x + dot.x) as usize;
    let mut closed = vec![true; raster.size.element_product() as usize];
    let mut walls = vec![false; closed.len()];
    for mark in art.marks.iter().filter(|mark| mark.texture == Texture::Solid) {
        raster.trace(mark, |dot| walls[index(dot)] = true);
    }
    // Walls may stop just short of the bottom edge, so the flood does too.
    let depth = ((art.size.y * raster.scale.y * 0.985) as i32).clamp(1, raster.size.y);
    let mut frontier = vec![inside];
    while let Some(dot) = frontier.pop() {
        let is_on_grid = (0..raster.size.x).contains(&dot.x) && (0..depth).contains(&dot.y);
        if is_on_grid && !walls[index(dot)] && std::mem::take(&mut closed[index(dot)]) {
            frontier
                .extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| dot + step));
        }
    }
    for dot in index(IVec2::new(0, depth))..closed.len() {
        closed[dot] = closed[dot - raster.size.x as usize];
    }
    closed
}
