//! Turns figures into dots.

use glam::{DVec2, IVec2};

use super::picture::{Figure, Mark, Role, Texture};
use crate::physics::Aabb;

/// A cell is two dots wide and four tall.
pub const CELL_DOTS: IVec2 = IVec2::new(2, 4);

/// A wall gains a dot of thickness for each so many that a ball is across.
const BALL_DOTS_PER_WEIGHT: f64 = 2.3;
const HEAVIEST: i32 = 3;

/// The grid of dots that a whole table is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Raster {
    /// Dots to a unit, across and down.
    pub scale: DVec2,
    /// In dots.
    pub size: IVec2,
    /// How many dots thick a wall is.
    pub weight: i32,
}

impl Raster {
    /// For so many `cells`, on a table whose ball has this diameter.
    pub fn new(scale: DVec2, cells: IVec2, ball_size: f64) -> Self {
        // A table with a huge ball is still a small picture in a small window.
        let most = (cells.y / 16).clamp(1, HEAVIEST);
        let weight = (ball_size * scale.x / BALL_DOTS_PER_WEIGHT) as i32;
        Self { scale, size: cells * CELL_DOTS, weight: weight.max(cells.y / 25).clamp(1, most) }
    }

    /// Whether there is room for [`Role::Detail`].
    pub fn is_fine(&self) -> bool {
        self.weight > 1
    }

    pub fn cells(&self) -> IVec2 {
        self.size / CELL_DOTS
    }

    /// In the table's units.
    pub fn cell_size(&self) -> DVec2 {
        CELL_DOTS.as_dvec2() / self.scale
    }

    /// The cell that a dot of the grid is in, counting row by row.
    pub fn cell_index(&self, dot: IVec2) -> usize {
        (dot.y / CELL_DOTS.y * self.cells().x + dot.x / CELL_DOTS.x) as usize
    }

    /// The index and the middle of each cell that a box touches, or of every cell.
    pub fn cells_within(
        &self,
        bounds: Option<Aabb>,
    ) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let (cells, size) = (self.cells(), self.cell_size());
        let first = bounds.map_or(IVec2::ZERO, |it| floor(it.min / size).max(IVec2::ZERO));
        let end = bounds.map_or(cells, |it| (floor(it.max / size) + 1).min(cells));
        let cell =
            move |x, y| ((y * cells.x + x) as usize, (IVec2::new(x, y).as_dvec2() + 0.5) * size);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| cell(x, y)))
    }

    /// The dot that a place on the table falls in.
    pub fn dot(&self, place: DVec2) -> IVec2 {
        floor(place * self.scale)
    }

    /// Calls `plot` for each dot of a mark that is on the grid.
    pub fn trace(&self, mark: &Mark, mut plot: impl FnMut(IVec2)) {
        match mark.role {
            Role::Detail if !self.is_fine() => {}
            Role::Wall if self.weight > 1 => self.trace_thinly(mark, |dot| {
                let square =
                    (0..self.weight).flat_map(|y| (0..self.weight).map(move |x| IVec2::new(x, y)));
                // A brush of three dots is a cross, which keeps slopes as thick as the rest.
                let brush = square.map(|step| step - self.weight / 2);
                let brush = brush.filter(|step| self.weight < 3 || step.x * step.y == 0);
                brush.map(|step| dot + step).filter(|&dot| self.holds(dot)).for_each(&mut plot);
            }),
            _ => self.trace_thinly(mark, plot),
        }
    }

    /// As [`Self::trace`], with every line one dot thick.
    pub fn trace_thinly(&self, mark: &Mark, mut plot: impl FnMut(IVec2)) {
        let is_outline = !matches!(
            mark.figure,
            Figure::Disc { .. } | Figure::Blade { .. } | Figure::Triangle(_) | Figure::Stencil(..)
        );
        let mut count = 0;
        let mut plot = |dot: IVec2| {
            let beat = if is_outline { count } else { dot.x + dot.y };
            count += 1;
            let shown = match mark.texture {
                Texture::Solid => true,
                Texture::Half => beat % 2 == 0,
                Texture::Sparse => beat % 4 == 0,
            };
            if shown && self.holds(dot) {
                plot(dot);
            }
        };
        let scale = self.scale;
        match mark.figure {
            Figure::Dot(place) => plot(self.dot(place)),
            Figure::Line(from, to) => self.path([from, to].into_iter(), &mut plot),
            Figure::Path(ref points) => self.path(points.iter().copied(), &mut plot),
            Figure::Ring { center, radius } => self.ring(center * scale, radius * scale, &mut plot),
            Figure::Disc { center, radius } => {
                self.blade([center * scale; 2], [radius * scale.x; 2], &mut plot)
            }
            Figure::Blade { base, tip, base_radius, tip_radius } => {
                self.blade(
                    [base * scale, tip * scale],
                    [base_radius * scale.x, tip_radius * scale.x],
                    &mut plot,
                );
            }
            Figure::Stencil(ref picture, corners) => {
                let [from, to] = corners.map(|corner| corner * scale);
                let inside = |point| picture.covers((point - from) / (to - from));
                self.fill(from.min(to), from.max(to), inside, &mut plot);
            }
            Figure::Triangle(corners) => {
                let [a, b, c] = corners.map(|corner| corner * scale);
                let inside = |point: DVec2| {
                    let sides = [(a, b), (b, c), (c, a)]
                        .map(|(from, to)| (to - from).perp_dot(point - from) >= 0.0);
                    sides == [true; 3] || sides == [false; 3]
                };
                self.fill(a.min(b).min(c), a.max(b).max(c), inside, &mut plot);
            }
        }
    }

    pub fn holds(&self, dot: IVec2) -> bool {
        (dot.cmpge(IVec2::ZERO) & dot.cmplt(self.size)).all()
    }

    /// A line one dot thick through places on the table.
    pub fn path(&self, mut places: impl Iterator<Item = DVec2>, plot: &mut impl FnMut(IVec2)) {
        let Some(mut from) = places.next().map(|place| place * self.scale) else { return };
        let mut last = floor(from);
        plot(last);
        let mut plot = |dot: IVec2| {
            if std::mem::replace(&mut last, dot) != dot {
                plot(dot);
            }
        };
        for to in places.map(|place| place * self.scale) {
            // One dot for each row or column whose middle the line passes, whichever is more.
            let axis = usize::from((to - from).y.abs() > (to - from).x.abs());
            let slope = (to - from) / (to - from)[axis];
            let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
            let (first, end) =
                (((low + 0.5) as i32).max(0), ((high + 0.5) as i32).min(self.size[axis]));
            for step in first..end {
                let line = if to[axis] > from[axis] { step } else { first + end - 1 - step };
                plot(floor(from + slope * (f64::from(line) + 0.5 - from[axis])));
            }
            from = to;
        }
        plot(floor(from));
    }

    fn ring(&self, center: DVec2, radii: DVec2, plot: &mut impl FnMut(IVec2)) {
        // Each quarter is stepped along the axis that it is flatter to.
        for (axis, side) in [(0, -1.0), (1, 1.0), (0, 1.0), (1, -1.0)] {
            let (radius, squash) = (radii[axis], radii[1 - axis] / radii[axis]);
            let reach = radius / (1.0 + squash * squash).sqrt() + 0.3;
            let (first, end) =
                ((center[axis] - reach + 0.5) as i32, (center[axis] + reach + 0.5) as i32);
            for line in first.max(0)..end.min(self.size[axis]) {
                let along = f64::from(line) + 0.5 - center[axis];
                let mut point = center;
                point[axis] += along;
                point[1 - axis] +=
                    side * squash * (radius * radius - along * along).max(0.0).sqrt();
                plot(floor(point));
            }
        }
    }

    fn blade(&self, [base, tip]: [DVec2; 2], radii: [f64; 2], plot: &mut impl FnMut(IVec2)) {
        // Thinner than this and it would slip between the dots.
        let [base_radius, tip_radius] = radii.map(|radius| radius.max(0.72));
        // Distances are measured with the dots made square.
        let stretch = self.scale / self.scale.x;
        let (base, tip) = (base / stretch, tip / stretch);
        let axis = (tip - base) / (tip - base).length_squared().max(f64::MIN_POSITIVE);
        let inside = |point: DVec2| {
            let point = point / stretch;
            let share = (point - base).dot(axis).clamp(0.0, 1.0);
            let radius = base_radius + (tip_radius - base_radius) * share;
            point.distance_squared(base.lerp(tip, share)) <= radius * radius
        };
        let (min, max) = (
            (base - base_radius).min(tip - tip_radius),
            (base + base_radius).max(tip + tip_radius),
        );
        let (first, last) = self.dots_between(min * stretch, max * stretch);
        // It is convex, so each row has one run of dots, and what lies within that needs no test.
        for y in first.y..=last.y {
            let mut row = (first.x..=last.x).filter(|&x| inside(IVec2::new(x, y).as_dvec2() + 0.5));
            if let Some(left) = row.next() {
                (left..=row.next_back().unwrap_or(left)).for_each(|x| plot(IVec2::new(x, y)));
            }
        }
    }

    /// The first and last dots of the grid in a box.
    fn dots_between(&self, min: DVec2, max: DVec2) -> (IVec2, IVec2) {
        (floor(min).max(IVec2::ZERO), floor(max).min(self.size - 1))
    }

    fn fill(
        &self,
        min: DVec2,
        max: DVec2,
        inside: impl Fn(DVec2) -> bool,
        plot: &mut impl FnMut(IVec2),
    ) {
        let (first, last) = self.dots_between(min, max);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                if inside(IVec2::new(x, y).as_dvec2() + 0.5) {
                    plot(IVec2::new(x, y));
                }
            }
        }
    }
}

/// Rounds down, within a range that leaves room for arithmetic.
pub fn floor(point: DVec2) -> IVec2 {
    const FAR: f64 = 1e6;
    (point.clamp(DVec2::splat(-FAR), DVec2::splat(FAR)) + FAR).as_ivec2() - FAR as i32
}
