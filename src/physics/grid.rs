//! The broad phase for fixed colliders: a uniform grid of lists.
//!
//! Each cell lists every collider that a ball could touch within half a cell of travel from it, so
//! a ball at ordinary speed reads one list, and a fast one reads a few along its path.

use glam::DVec2;

use super::sweep::Sweep;
use super::{Aabb, Collider, ColliderId};

/// Cells along the longer side, at most. It bounds the cost of building the grid.
const MAX_CELLS: f64 = 64.0;

/// The most cells that the colliders' boxes may cover in all. Thousands of shapes as large as the
/// table get larger cells instead.
const MAX_COVER: f64 = 4e6;

#[derive(Debug)]
pub struct Grid {
    pub colliders: Vec<Collider>,
    /// The largest ball that the lists allow for.
    pub ball_radius: f64,
    area: Aabb,
    cell: f64,
    cells_per_unit: f64,
    columns: usize,
    rows: usize,
    /// Cell `i` owns `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    entries: Vec<u32>,
    bounds: Vec<Aabb>,
}

impl Grid {
    pub fn new(colliders: Vec<Collider>, ball_radius: f64) -> Self {
        let bounds: Vec<Aabb> = colliders.iter().map(|c| c.shape.bounds()).collect();
        let solid = bounds.iter().copied().reduce(Aabb::union).unwrap_or_default();
        let mut cell = ((solid.max - solid.min).max_element() / MAX_CELLS).max(2.0 * ball_radius);
        let cover = |cell: f64| {
            bounds.iter().map(|it| ((it.max - it.min) / cell).element_product()).sum::<f64>()
        };
        while cover(cell) > MAX_COVER {
            cell *= 2.0;
        }
        let reach = ball_radius + cell / 2.0;
        let area = solid.grown(reach);
        let count = ((area.max - area.min) / cell).floor() + 1.0;
        let (columns, rows) = (count.x as usize, count.y as usize);
        let mut grid = Self {
            colliders,
            ball_radius,
            area,
            cell,
            cells_per_unit: cell.recip(),
            columns,
            rows,
            starts: vec![0],
            entries: Vec::new(),
            bounds,
        };
        let mut lists = vec![Vec::new(); columns * rows];
        let from_center = reach + cell * std::f64::consts::FRAC_1_SQRT_2;
        for (index, collider) in grid.colliders.iter().enumerate() {
            let near = grid.bounds[index].grown(reach);
            let ((left, top), (right, bottom)) = (grid.locate(near.min), grid.locate(near.max));
            for row in top..=bottom {
                for column in left..=right {
                    let center = area.min + (DVec2::new(column as f64, row as f64) + 0.5) * cell;
                    if collider.shape.separation(center).distance <= from_center {
                        lists[row * columns + column].push(index as u32);
                    }
                }
            }
        }
        for list in lists {
            grid.entries.extend(list);
            grid.starts.push(grid.entries.len() as u32);
        }
        grid
    }

    fn locate(&self, point: DVec2) -> (usize, usize) {
        let place = (point - self.area.min) * self.cells_per_unit;
        (
            (place.x as u32 as usize).min(self.columns - 1),
            (place.y as u32 as usize).min(self.rows - 1),
        )
    }

    /// The colliders near `point` whose boxes overlap `bounds`.
    #[inline]
    pub fn near(
        &self,
        point: DVec2,
        bounds: Aabb,
    ) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.among(self.list(point), bounds)
    }

    /// The list of the cell that `point` is in.
    #[inline]
    pub fn list(&self, point: DVec2) -> &[u32] {
        let (column, row) = self.locate(point);
        let cell = row * self.columns + column;
        &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// The colliders of a cell's `list` whose boxes overlap `bounds`.
    #[inline]
    pub fn among(
        &self,
        list: &[u32],
        bounds: Aabb,
    ) -> impl Iterator<Item = (ColliderId, &Collider)> {
        list.iter()
            .map(|&index| index as usize)
            .filter(move |&index| self.bounds[index].overlaps(bounds))
            .map(|index| (ColliderId(index), &self.colliders[index]))
    }

    /// Offers `test` each collider along a sweep, whose box is `bounds`, nearest cells first and
    /// perhaps more than once. `test` returns the time of the earliest contact so far, and the walk
    /// ends there. Gives the number of boxes that it looked at.
    #[inline]
    pub fn walk(
        &self,
        sweep: &Sweep,
        bounds: Aabb,
        mut test: impl FnMut(ColliderId, &Collider) -> f64,
    ) -> u64 {
        let speed_squared = sweep.velocity.length_squared();
        let (mut time, mut end, mut stride) = (0.0, sweep.duration, sweep.duration);
        if speed_squared * end * end > self.cell * self.cell {
            let Some(inside) = self.area.clip(sweep.from, sweep.velocity, end) else { return 0 };
            (time, end) = inside;
            stride = self.cell / speed_squared.sqrt();
        }
        let mut boxes = 0;
        // No straight path crosses more cells than this, whatever rounding does to `time`.
        for _ in 0..self.columns + self.rows {
            let list = self.list(sweep.at(time + stride / 2.0));
            boxes += list.len() as u64;
            for (id, collider) in self.among(list, bounds) {
                end = end.min(test(id, collider));
            }
            time += stride;
            if time >= end {
                break;
            }
        }
        boxes
    }
}
