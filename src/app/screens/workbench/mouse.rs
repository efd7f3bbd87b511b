//! What the mouse does: the left button drags, another pans, and the wheel zooms.

use glam::IVec2;
use ratatui::layout::Position;

use super::state::{Drag, List, Workbench};
use crate::app::context::Context;
use crate::editor::{Selection, Snap, under};
use crate::profile::{Button, Mouse};
use crate::view::workbench::Regions;

/// A dragged point jumps to a neighbour that is within so many cells.
const MAGNETISM: f64 = 0.6;

impl Workbench {
    pub(super) fn click(&mut self, mouse: Mouse, cell: Position, cx: &Context) {
        let regions = Regions::of(cx.size);
        if let Mouse::Up(_) = mouse {
            return self.release(cell, cx);
        }
        if regions.panel.contains(cell) {
            return self.click_in_panel(mouse, cell, cx);
        }
        if !regions.canvas.contains(cell) {
            return;
        }
        self.hover(cell, cx);
        match mouse {
            Mouse::Down(Button::Left) => self.grab(cell, cx),
            Mouse::Down(_) | Mouse::Up(_) => self.drag = Some(Drag::View(cell)),
            Mouse::WheelUp | Mouse::WheelDown => {
                self.framing = self.viewport(cx).zoomed(mouse == Mouse::WheelUp, self.pointer);
            }
        }
    }

    pub(super) fn move_mouse(&mut self, button: Option<Button>, cell: Position, cx: &Context) {
        // A button that was let go outside the window may never be reported.
        self.drag = self.drag.filter(|_| button.is_some());
        match self.drag {
            Some(_) => self.dragged_to = Some(cell),
            None => self.hover(cell, cx),
        }
    }

    /// A move reads the whole file again, so all the motion between two frames makes only one.
    pub(super) fn catch_up_with_mouse(&mut self, cx: &Context) {
        self.dragged_to.take().into_iter().for_each(|cell| self.drag_to(cell, cx));
    }

    fn drag_to(&mut self, cell: Position, cx: &Context) {
        match self.drag {
            Some(Drag::Again(last) | Drag::Part(last)) if last != cell => {
                let (viewport, grid) = (self.viewport(cx), self.grid(cx));
                let snap = match self.snaps {
                    true => Snap::Neighbours(grid, viewport.cell() * MAGNETISM),
                    false => Snap::Grid(grid),
                };
                let step = viewport.place_at(cell) - viewport.place_at(last);
                let outcome = self.editor.move_by(step, snap);
                self.report(outcome);
                self.drag = Some(Drag::Part(cell));
            }
            Some(Drag::View(last)) if last != cell => {
                let [from, to] = [last, cell].map(|it| IVec2::new(it.x.into(), it.y.into()));
                self.framing = self.viewport(cx).panned(from - to);
                self.drag = Some(Drag::View(cell));
            }
            _ => {}
        }
        self.hover(cell, cx);
    }

    fn hover(&mut self, cell: Position, cx: &Context) {
        let viewport = self.viewport(cx);
        if viewport.area.contains(cell) {
            (self.pointer, self.is_using_mouse) = (viewport.place_at(cell), true);
        }
    }

    /// Takes hold of one of the selection's handles, or else a part, or else the paper.
    fn grab(&mut self, cell: Position, cx: &Context) {
        let (viewport, current) = (self.viewport(cx), self.selection().map(Selection::whole));
        let handle = current.and_then(|selection| {
            let places = self.handle_places(selection);
            let handle = places.iter().position(|&place| viewport.cell_of(place) == Some(cell))?;
            Some(Selection { handle: Some(handle), ..selection })
        });
        let things = under(self.editor.draft(), self.pointer, viewport.cell());
        let (selection, drag) = match (handle, things.first()) {
            (Some(handle), _) => (Some(handle), Drag::Part(cell)),
            _ if current.is_some_and(|it| things.contains(&it)) => (current, Drag::Again(cell)),
            (None, Some(&thing)) => (Some(thing), Drag::Part(cell)),
            (None, None) => (None, Drag::View(cell)),
        };
        self.select(selection);
        self.drag = Some(drag);
    }

    fn release(&mut self, cell: Position, cx: &Context) {
        // A terminal that reports no motion still says where the button came up.
        self.drag_to(cell, cx);
        match self.drag.take() {
            Some(Drag::Again(_)) => self.pick_next(cx),
            // The next move is a step of its own to undo.
            Some(Drag::Part(_)) => self.editor.select(self.selection()),
            Some(Drag::View(_)) | None => {}
        }
    }

    fn click_in_panel(&mut self, mouse: Mouse, cell: Position, cx: &Context) {
        let (panel, area) = (self.panel(cx), Regions::of(cx.size).panel);
        match (mouse, panel.value_at(area, cell)) {
            (Mouse::WheelUp | Mouse::WheelDown, _) if self.typed.is_none() => {
                self.cursor_mut().scroll(mouse == Mouse::WheelDown, &panel, cx.size);
            }
            (Mouse::Down(Button::Left), Some((line, value))) => {
                self.finish_typing();
                if self.typed.is_none() {
                    let cursor = self.cursor_mut();
                    (cursor.line, cursor.value, self.is_in_panel) = (line, value, true);
                    self.choose(cx);
                }
            }
            (Mouse::Down(Button::Left), None) if usize::from(cell.y) < panel.head.len() => {
                self.typed = None;
                self.open(List::Faults);
            }
            _ => {}
        }
    }
}
