//! A table as a drawing: its parts on ruled paper, with handles, shots and faults over them.

use std::sync::Arc;

use glam::DVec2;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::dots::Dots;
use super::viewport::Viewport;
use super::words::{ACCENT, Tone};
use crate::table::{PartId, Side, Table};
use crate::view::color::{Color, WHITE, blend};
use crate::view::compose::plan;
use crate::view::frame::Look;
use crate::view::lettering::starts;
use crate::view::light::background;
use crate::view::pen::{Ink, Pen, indented, rgb, width};
use crate::view::picture::{Figure, Label, Mark, Texture};
use crate::view::sprites::Depth;

const PAPER: Color = [16, 20, 30];
const GRID: Color = [68, 78, 98];
const RULER: Ink = Ink::new([108, 108, 108]);
const AXIS: Color = [58, 68, 98];

/// The colours of each side's shots.
const SIDES: [Color; 2] = [[95, 215, 175], [215, 135, 255]];

#[derive(Debug)]
pub struct Drawing {
    pub table: Arc<Table>,
    pub viewport: Viewport,
    /// The distance between the grid's dots.
    pub ruling: f64,
    pub selected: Vec<PartId>,
    /// What a click would select.
    pub hovered: Vec<PartId>,
    pub handles: Vec<Handle>,
    pub rays: Vec<Ray>,
    /// The more important come first.
    pub pins: Vec<Pin>,
    pub pointer: DVec2,
    /// Whether the keys are moving the pointer, so that no mouse shows where it is.
    pub shows_pointer: bool,
}

/// A point that can be dragged.
#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub at: DVec2,
    /// What it is measured from, if it sets a size or a direction.
    pub origin: Option<DVec2>,
    pub is_held: bool,
}

/// A path that a flipper can send the ball on.
#[derive(Clone, Debug)]
pub struct Ray {
    pub path: Vec<DVec2>,
    pub side: Side,
    pub is_chosen: bool,
}

/// Words about a place.
#[derive(Clone, Debug)]
pub struct Pin {
    pub at: DVec2,
    pub text: String,
    /// The flipper that it is about. With none it marks a fault.
    pub side: Option<Side>,
}

impl Drawing {
    pub(super) fn draw(&self, pen: &mut Pen<'_>, look: Look) {
        pen.fill(self.viewport.field(), background(PAPER, look.color));
        let mut dots = Dots::new(self.viewport, self.table.ball_size());
        self.trace_grid(&mut dots);
        self.trace_guides(&mut dots);
        self.trace_parts(&mut dots);
        dots.paint(pen, look.glyphs);
        self.draw_labels(pen);
        self.draw_pins(pen);
        // Of two handles in one cell, a click takes the first.
        let (held, free): (Vec<&Handle>, Vec<_>) = self.handles.iter().partition(|it| it.is_held);
        for handle in free.into_iter().rev().chain(held) {
            let sign = if handle.origin.is_some() { "◇" } else { "◆" };
            let ink = if handle.is_held { Ink::NEWS.reversed() } else { Ink::new(ACCENT).bold() };
            let area = self.cells_for(handle.at, sign);
            pen.left(area, area.y, sign, ink);
        }
        if self.shows_pointer {
            draw_pointer(pen, &self.viewport, self.pointer);
        }
        self.draw_rulers(pen);
    }

    /// The multiples of the ruling along one axis that are on the table and in sight.
    fn rulings(&self, axis: usize) -> impl Iterator<Item = f64> + use<> {
        let (from, step) = (self.viewport.origin(), self.ruling);
        let to = (from + self.viewport.extent().as_dvec2() * self.viewport.cell())[axis];
        let [first, last] =
            [from[axis].max(0.0), to.min(self.table.size[axis])].map(|it| it / step);
        (first.ceil() as i64..=last as i64).map(move |it| (it as f64 * step * 1e9).round() / 1e9)
    }

    fn trace_grid(&self, dots: &mut Dots) {
        let axis = DVec2::X * self.table.axis;
        let line = Figure::Line(axis, axis.with_y(self.table.size.y));
        dots.trace(Mark::new(line, AXIS).textured(Texture::Sparse), Depth::Decor);
        for place in self.rulings(0).flat_map(|x| self.rulings(1).map(move |y| DVec2::new(x, y))) {
            dots.trace(Mark::new(Figure::Dot(place), GRID), Depth::Decor);
        }
    }

    /// The lines that are no part of the table: shots, and those that lead to handles.
    fn trace_guides(&self, dots: &mut Dots) {
        for Ray { path, side, is_chosen } in &self.rays {
            let (path, color) = (Figure::Path(path.clone()), SIDES[*side as usize]);
            let mark = match is_chosen {
                true => Mark::new(path, color),
                false => Mark::new(path, blend(color, PAPER, 0.4)).textured(Texture::Half),
            };
            dots.trace(mark, if *is_chosen { Depth::Table } else { Depth::Trail });
        }
        for handle in &self.handles {
            let line =
                handle.origin.map(|origin| Mark::new(Figure::Line(origin, handle.at), ACCENT));
            line.into_iter().for_each(|it| dots.trace(it.textured(Texture::Half), Depth::Trail));
        }
    }

    fn trace_parts(&self, dots: &mut Dots) {
        let table = &*self.table;
        let depth = |mark: &Mark| if mark.role.is_for_show() { Depth::Trail } else { Depth::Table };
        let parts = table.parts.iter().flat_map(|part| plan::marks(table, part));
        for mark in plan::markings(table).into_iter().chain(parts) {
            let depth = depth(&mark);
            dots.trace(mark, depth);
        }
        dots.trace(Mark::new(plan::ball(&table.ball), table.colors.ball), Depth::Table);
        for (parts, color) in [(&self.hovered, ACCENT), (&self.selected, WHITE)] {
            for mark in parts.iter().flat_map(|&id| plan::marks(table, table.part(id))) {
                dots.trace(Mark { color, ..mark }, Depth::Table);
            }
        }
    }

    /// The cells for words that are centred on a place. There are none if that is out of sight.
    fn cells_for(&self, at: DVec2, text: &str) -> Rect {
        let (area, cells) = (self.viewport.area, width(text));
        self.viewport.cell_of(at).map_or(Rect::ZERO, |Position { x, y }| {
            let x = x.saturating_sub(cells / 2).min(area.right().saturating_sub(cells));
            Rect::new(x.max(area.x), y, cells, 1).intersection(area)
        })
    }

    fn draw_labels(&self, pen: &mut Pen<'_>) {
        let label = |(id, part)| {
            let label = plan::label(&self.table, part)?;
            Some(if self.selected.contains(&id) { Label { color: WHITE, ..label } } else { label })
        };
        let (labels, area): (Vec<Label>, _) =
            (self.table.each_part().filter_map(label).collect(), self.viewport.area);
        for (label, start) in labels.iter().zip(starts(&labels, self.viewport.scale)) {
            let place = (start.as_dvec2() + 0.5) * self.viewport.cell();
            if let Some(Position { x, y }) = self.viewport.cell_of(place) {
                pen.left(indented(area, x - area.x), y, &label.text, Ink::new(label.color));
            }
        }
    }

    /// One that would touch another moves a row, or else is left out.
    fn draw_pins(&self, pen: &mut Pen<'_>) {
        let mut taken: Vec<Rect> = Vec::new();
        for Pin { at, text, side } in &self.pins {
            let row = DVec2::Y * self.viewport.cell().y;
            // A fault's words stand clear of the part that has to be mended.
            let rows = if side.is_some() { [0.0, 1.0, -1.0] } else { [1.0, -1.0, 0.0] };
            let tries = rows.map(|down| self.cells_for(*at + row * down, text));
            let wide = |area: &Rect| Rect { width: area.width + 1, ..*area };
            let is_free = |area: &Rect| {
                !area.is_empty() && taken.iter().all(|it| !wide(it).intersects(wide(area)))
            };
            let Some(area) = tries.into_iter().find(is_free) else { continue };
            let ink = side.map_or(Tone::Bad.ink(), |side| Ink::new(SIDES[side as usize]));
            pen.left(area, area.y, text, ink.reversed());
            taken.push(area);
        }
    }

    fn draw_rulers(&self, pen: &mut Pen<'_>) {
        let (area, middle) = (self.viewport.area, self.viewport.middle());
        let left = Rect { x: 0, width: area.x.saturating_sub(1), ..area };
        for y in self.rulings(1) {
            if let Some(cell) = self.viewport.cell_of(middle.with_y(y)) {
                pen.right(left, cell.y, &y.to_string(), RULER);
            }
        }
        let (foot, mut free) = (Rect { y: area.bottom(), height: 1, ..area }, area.x);
        let pointer = self.viewport.cell_of(self.pointer);
        for x in self.rulings(0) {
            let (cell, text) = (self.viewport.cell_of(middle.with_x(x)), x.to_string());
            let fits = |cell: &Position| {
                let columns = cell.x..cell.x + width(&text);
                cell.x >= free
                    && columns.end <= area.right()
                    && pointer.is_none_or(|it| !columns.contains(&it.x))
            };
            if let Some(cell) = cell.filter(fits) {
                let used = pen.left(indented(foot, cell.x - area.x), foot.y, &text, RULER);
                free = cell.x + used + 1;
            }
        }
        if let Some(cell) = pointer {
            pen.left(indented(foot, cell.x - area.x), foot.y, "▲", Ink::KEY);
            pen.right(Rect { width: area.x, ..left }, cell.y, "▶", Ink::KEY);
        }
    }
}

/// A block, through which whatever is there still shows.
pub(super) fn draw_pointer(pen: &mut Pen<'_>, viewport: &Viewport, place: DVec2) {
    let Some(Position { x, y }) = viewport.cell_of(place) else { return };
    let area = Rect::new(x, y, 1, 1);
    if pen.row(area, y).first().is_some_and(|cell| cell.symbol() == " ") {
        pen.left(area, y, "+", Ink::KEY);
    }
    for cell in pen.row(area, y) {
        cell.set_fg(rgb(Ink::KEY.color)).modifier = Modifier::REVERSED;
    }
}
