//! Where things are in the workbench's window, and which place on the table each cell shows.

use glam::{DVec2, IVec2};
use ratatui::layout::{Position, Rect, Size};

use crate::profile::CellShape;
use crate::view::layout::{CELL, cells, fit, stretch_of};
use crate::view::raster::floor;

/// The columns that the figures down the left side take.
const RULER_WIDTH: u16 = 5;

/// Each step of zoom makes the table so many times larger.
const ZOOM_STEP: f64 = 1.5;
const MOST_ZOOM: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Regions {
    /// All that is left of the panel.
    pub page: Rect,
    /// The page without its rulers.
    pub canvas: Rect,
    pub panel: Rect,
    pub keys: Rect,
}

impl Regions {
    pub fn of(Size { width, height }: Size) -> Self {
        let panel_width = (width / 8 * 3).clamp(28, 42).min(width / 2);
        let page = Rect::new(0, 0, width - panel_width, height.saturating_sub(1));
        let [columns, rows] = [(page.width, RULER_WIDTH), (page.height, 1)]
            .map(|(room, ruler)| room.saturating_sub(ruler).max(1));
        Self {
            page,
            canvas: Rect::new(RULER_WIDTH, 0, columns, rows),
            panel: Rect { x: page.width, width: panel_width, ..page },
            keys: Rect::new(0, page.height, width, 1),
        }
    }
}

/// The part of a table that its author has chosen to look at. By default that is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    zoom: u8,
    /// The place at the top left. With none, the table is in the middle.
    corner: Option<DVec2>,
}

/// A framing, worked out for one window and one table.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Rect,
    /// Dots to a unit, across and down.
    pub scale: DVec2,
    /// The cell of the whole table's picture that is at the top left of `area`.
    corner: IVec2,
    zoom: u8,
    /// The table's.
    size: DVec2,
}

impl Viewport {
    pub fn new(area: Rect, size: DVec2, cell: CellShape, framing: Framing) -> Self {
        let (stretch, zoom) = (stretch_of(cell), framing.zoom);
        let whole = fit(size * stretch, area.width, area.height);
        let scale = stretch * (0..zoom).fold(whole, |scale, _| scale * ZOOM_STEP);
        let corner = match framing.corner {
            Some(place) => floor(place * scale / CELL + 0.5),
            None => (extent(cells(size * scale)) - extent(area.as_size())) / 2,
        };
        Self { area, scale, corner, zoom, size }
    }

    /// The size of a cell, in the table's units.
    pub fn cell(&self) -> DVec2 {
        CELL / self.scale
    }

    /// The place at the top left.
    pub fn origin(&self) -> DVec2 {
        self.corner.as_dvec2() * self.cell()
    }

    pub fn middle(&self) -> DVec2 {
        self.origin() + self.extent().as_dvec2() * self.cell() / 2.0
    }

    /// In cells.
    pub fn extent(&self) -> IVec2 {
        extent(self.area.as_size())
    }

    pub fn magnification(&self) -> f64 {
        (0..self.zoom).fold(1.0, |times, _| times * ZOOM_STEP)
    }

    /// The place in the middle of any cell of the window.
    pub fn place_at(&self, cell: Position) -> DVec2 {
        let offset = point(cell) - point(self.area.as_position());
        self.origin() + (offset.as_dvec2() + 0.5) * self.cell()
    }

    /// The cell that shows a place, if it is in sight.
    pub fn cell_of(&self, place: DVec2) -> Option<Position> {
        let cell = self.offset_of(place) + point(self.area.as_position());
        let cell = Position::new(cell.x.try_into().ok()?, cell.y.try_into().ok()?);
        self.area.contains(cell).then_some(cell)
    }

    /// The cells that the table covers.
    pub fn field(&self) -> Rect {
        let clip = |cell: IVec2| cell.clamp(IVec2::ZERO, self.extent()).as_u16vec2();
        let (first, end) = (clip(-self.corner), clip(self.offset_of(self.size) + 1));
        let size = end - first;
        Rect::new(self.area.x + first.x, self.area.y + first.y, size.x, size.y)
    }

    /// One step in or out, with `fixed` staying in its cell.
    pub fn zoomed(&self, is_in: bool, fixed: DVec2) -> Framing {
        let (zoom, shrink) = match (is_in, self.zoom) {
            (false, ..=1) => return Framing::default(),
            (false, zoom) => (zoom - 1, 1.0 / ZOOM_STEP),
            (true, MOST_ZOOM) => (MOST_ZOOM, 1.0),
            (true, zoom) => (zoom + 1, ZOOM_STEP),
        };
        let cell = self.cell() / shrink;
        let corner = floor(fixed / cell) - self.offset_of(fixed);
        Framing { zoom, corner: Some(corner.as_dvec2() * cell) }
    }

    /// Moved by so many cells, but never so far that the table is lost to sight.
    pub fn panned(&self, by: IVec2) -> Framing {
        let corner = (self.corner + by).max(1 - self.extent()).min(floor(self.size / self.cell()));
        Framing { zoom: self.zoom, corner: Some(corner.as_dvec2() * self.cell()) }
    }

    /// Moved as little as brings a place into sight, if it is not.
    pub fn showing(&self, place: DVec2) -> Option<Framing> {
        let offset = self.offset_of(place);
        let by = offset - offset.clamp(IVec2::ZERO, self.extent() - 1);
        (by != IVec2::ZERO).then(|| self.panned(by))
    }

    fn offset_of(&self, place: DVec2) -> IVec2 {
        floor(place / self.cell()) - self.corner
    }
}

fn extent(size: Size) -> IVec2 {
    IVec2::new(size.width.into(), size.height.into())
}

fn point(cell: Position) -> IVec2 {
    IVec2::new(cell.x.into(), cell.y.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_place_under_the_pointer_in_its_cell() {
        let area = Regions::of(Size::new(80, 24)).canvas;
        let view = |it| Viewport::new(area, DVec2::new(780.0, 960.0), CellShape::default(), it);
        let (mut viewport, cell) = (view(Framing::default()), Position::new(17, 5));
        let place = viewport.place_at(cell);
        for _ in 0..=MOST_ZOOM {
            viewport = view(viewport.zoomed(true, place));
            assert_eq!(viewport.cell_of(place), Some(cell));
        }
        assert!(viewport.cell().x < 1.0);
    }
}
