//! The painted floor, averaged into cells. It is worked out once for each size of window.

use glam::{DVec2, IVec2, Vec3};

use super::coat::{Coat, vector};
use super::palette::background;
use crate::profile::ColorDepth;
use crate::table::Surface;
use crate::view::color::Color;
use crate::view::picture::{Art, Mark, Role, Texture};
use crate::view::raster::{CELL_DOTS, Raster};

/// No paint is brighter than this, so that dots and the ball stand out from it.
const BRIGHTEST: f32 = 120.0;

/// How much light the floor loses in the cabinet's shadow.
const SHADOW: f32 = 0.3;

/// The share of its colour that a wall gives to a cell that it fills.
const WALL_GLOW: f32 = 0.2;

/// A small table is reduced to at most about this many colours.
const MOST_COLORS: usize = 44;

/// One cell.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub color: Color,
    /// Whether the walls shut most of it off from the ball.
    pub is_cabinet: bool,
}

/// Every cell, row by row. Faint glows and shadows need colours that are `is_subtle`: with fewer they
/// would only be blotches.
pub fn spots(art: &Art, raster: &Raster, is_subtle: bool) -> Vec<Spot> {
    let columns = raster.cells().x as usize;
    let closed = closed_shares(art, raster);
    let walls = wall_glow(art, raster);
    let spot = |(index, [floor, cabinet]): (usize, [Vec3; 2])| {
        // The light comes from the top left.
        let shade = index.checked_sub(columns + 1).map_or(0.0, |above| closed[above]);
        let color = match is_subtle {
            true => (floor * (1.0 - SHADOW * shade)).lerp(cabinet, closed[index]) + walls[index],
            false if closed[index] > 0.5 => cabinet,
            false => floor,
        };
        let color = color * (BRIGHTEST / color.max_element().max(BRIGHTEST));
        Spot { color: color.to_array().map(|part| part as u8), is_cabinet: closed[index] > 0.7 }
    };
    let mut spots: Vec<Spot> = painted(art, raster).into_iter().enumerate().map(spot).collect();
    if is_subtle && !raster.is_fine() {
        share_colors(&mut spots);
    }
    spots
}

/// Gives each cell the commonest colour that is close to its own. Cells of one colour are sent
/// together, for a fraction of the bytes.
fn share_colors(spots: &mut [Spot]) {
    let mut all: Vec<Color> =
        spots.iter().map(|spot| background(spot.color, ColorDepth::True)).collect();
    all.sort_unstable();
    let mut runs: Vec<&[Color]> = all.chunk_by(Color::eq).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let distinct = |tolerance: f32| {
        let mut palette: Vec<Vec3> = Vec::new();
        for color in runs.iter().map(|run| vector(run[0])) {
            // The eye is less particular about bright colours.
            let close = tolerance * (45.0 + color.max_element());
            if palette.iter().all(|known| known.distance(color) > close) {
                palette.push(color);
            }
        }
        palette
    };
    let mut palettes = [0.04, 0.06, 0.085].into_iter().map(distinct);
    let palette = palettes.find(|it| it.len() <= MOST_COLORS).unwrap_or_else(|| distinct(0.11));
    for spot in spots {
        let error = |known: &Vec3| known.distance_squared(vector(spot.color)) as u32;
        let nearest = palette.iter().copied().min_by_key(error).unwrap_or_default();
        spot.color = nearest.to_array().map(|part| part as u8);
    }
}

/// The colour that each cell would have as floor, and as cabinet.
fn painted(art: &Art, raster: &Raster) -> Vec<[Vec3; 2]> {
    let (cells, size) = (raster.cells(), raster.cell_size());
    let mut colors = vec![[vector(art.floor); 2]; cells.element_product() as usize];
    for paint in &art.paints {
        let bounds =
            paint.region.bounds().map(|bounds| bounds.grown(paint.softness / 2.0 + size.x));
        let surfaces = match paint.surface {
            Surface::Floor => 0..1,
            Surface::Cabinet => 1..2,
            Surface::Both => 0..2,
        };
        for (index, middle) in raster.cells_within(bounds) {
            if let Some(coat) = Coat::of(paint, middle, size) {
                colors[index][surfaces.clone()].iter_mut().for_each(|it| *it = coat.over(*it));
            }
        }
    }
    colors
}

fn wall_glow(art: &Art, raster: &Raster) -> Vec<Vec3> {
    let mut glow = vec![Vec3::ZERO; raster.cells().element_product() as usize];
    for mark in art.marks.iter().filter(|mark| mark.role == Role::Wall) {
        let full = vector(mark.color) * WALL_GLOW;
        raster.trace(mark, |dot| {
            let cell = &mut glow[raster.cell_index(dot)];
            *cell = (*cell + full / 8.0).min(full);
        });
    }
    glow
}

/// For each cell, the share of it that the walls shut off.
fn closed_shares(art: &Art, raster: &Raster) -> Vec<f32> {
    let mut shares = vec![0.0; raster.cells().element_product() as usize];
    let closed = art.inside.map(|inside| walled_off(art, raster, inside)).unwrap_or_default();
    for index in (0..closed.len() as i32).filter(|&index| closed[index as usize]) {
        let dot = IVec2::new(index % raster.size.x, index / raster.size.x);
        shares[raster.cell_index(dot)] += 1.0 / CELL_DOTS.element_product() as f32;
    }
    shares
}

/// For each dot, whether unbroken lines keep it from `inside`.
fn walled_off(art: &Art, raster: &Raster, inside: DVec2) -> Vec<bool> {
    let index = |dot: IVec2| (dot.y * raster.size.x + dot.x) as usize;
    let mut closed = vec![true; raster.size.element_product() as usize];
    let mut walls = vec![false; closed.len()];
    let is_barrier = |mark: &&Mark| mark.texture == Texture::Solid && !mark.role.is_for_show();
    for mark in art.marks.iter().filter(is_barrier) {
        let mut last: Option<IVec2> = None;
        raster.trace_thinly(mark, |dot| {
            walls[index(dot)] = true;
            // A curve may skip a dot where it turns from flat to steep, and the flood would get out.
            if let Some(last) = last.replace(dot).filter(|last| last.chebyshev_distance(dot) == 2) {
                walls[index((last + dot) / 2)] = true;
            }
        });
    }
    // Walls may stop just short of the bottom edge, so the flood does too.
    let depth = ((art.size.y * raster.scale.y * 0.985) as i32).clamp(1, raster.size.y);
    let mut frontier = vec![raster.dot(inside)];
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
