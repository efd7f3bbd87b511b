//! What is to be drawn on the table.

use std::sync::Arc;

use glam::DVec2;

use super::state::{List, Workbench};
use crate::app::context::Context;
use crate::editor::{Selection, handles, round_step, under};
use crate::table::{Origin, Part, PartId, Table};
use crate::view::workbench::{Drawing, Handle, Pin, Ray};

/// The grid's dots are at least so many cells apart.
const RULING_CELLS: f64 = 4.0;

impl Workbench {
    /// What a click or Space would pick.
    pub(super) fn hovered(&self, cx: &Context) -> Option<Selection> {
        under(self.editor.draft(), self.pointer, self.viewport(cx).cell()).first().copied()
    }

    pub(super) fn drawing(&self, table: &Arc<Table>, cx: &Context) -> Drawing {
        let (viewport, list) = (self.viewport(cx), self.list());
        let hovered = match list {
            List::Sections if self.is_in_panel => Some(Selection::of(self.cursor().line)),
            _ if self.is_in_panel || self.drag.is_some() => None,
            _ => self.hovered(cx),
        };
        let parts_of = |selection: Option<Selection>| -> Vec<PartId> {
            let is_its = |&id: &PartId| {
                selection.is_some_and(|it| it.block == self.editor.draft().owner(id))
            };
            table.each_part().map(|part| part.0).filter(is_its).collect()
        };
        let (rays, windows) = self.shots(viewport.cell().y);
        let (pointer, shows_pointer) = match list {
            List::Palette => (self.site, true),
            List::Faults if let Some(place) = self.chosen_fault(table) => (place, false),
            _ => (
                self.pointer,
                !self.is_using_mouse && !self.is_in_panel && self.selection().is_none(),
            ),
        };
        Drawing {
            table: Arc::clone(table),
            viewport,
            ruling: round_step(viewport.cell().x * RULING_CELLS),
            selected: parts_of(self.selection()),
            hovered: parts_of(hovered),
            handles: self.handles(table),
            rays,
            pins: self.fault_pins(table).chain(windows).collect(),
            pointer,
            shows_pointer,
        }
    }

    fn handles(&self, table: &Table) -> Vec<Handle> {
        let Some((selection, block)) = self.editor.selected() else { return Vec::new() };
        let (field, place) = (self.field(), |at| selection.reflect(table, at));
        let handles = handles(block).into_iter().enumerate().map(|(index, handle)| Handle {
            at: place(handle.at),
            origin: (!handle.is_place()).then(|| place(handle.origin)),
            is_held: field.as_ref().map_or(selection.handle == Some(index), |field| {
                field.key == handle.key
                    && handle.item.is_none_or(|it| field.path.first() == Some(&it))
            }),
        });
        handles.collect()
    }

    fn chosen_fault(&self, table: &Table) -> Option<DVec2> {
        self.analysis.faults.get(self.cursor().line)?.place(table)
    }

    /// A fault beyond the table's edge is marked on it.
    fn fault_pins(&self, table: &Table) -> impl Iterator<Item = Pin> {
        self.analysis.faults.iter().filter_map(|fault| {
            let at = fault.place(table)?.clamp(DVec2::ZERO, table.size);
            Some(Pin { at, text: fault.kind().into(), side: None })
        })
    }

    /// The shot map. A selected flipper has it to itself, and the ways to a selected target stand out.
    /// `row` is the height of a cell.
    fn shots(&self, row: f64) -> (Vec<Ray>, Vec<Pin>) {
        let (mut rays, mut pins) = (Vec::new(), Vec::new());
        let Some(map) = self.analysis.map() else { return (rays, pins) };
        let is_selected = |&Part { origin: Origin { word, index, .. }, .. }: &Part| {
            self.editor.selected().is_some_and(|(_, it)| it.word == word && it.index == Some(index))
        };
        let is_held = |flipper: PartId| {
            let part = map.table.part(flipper);
            is_selected(part)
                && self.selection().is_some_and(|it| it.is_twin == part.origin.is_twin)
        };
        let is_listing = self.is_in_panel && self.list() == List::Shots;
        let chosen = self.windows().get(self.cursor().line).map(|it| it.1).filter(|_| is_listing);
        let is_any_held = map.fans.iter().any(|fan| is_held(fan.flipper));
        for fan in map.fans.iter().filter(|fan| !is_any_held || is_held(fan.flipper)) {
            let ray = |path: &Vec<DVec2>, is_chosen| Ray {
                path: path.clone(),
                side: fan.side,
                is_chosen,
            };
            rays.extend(fan.paths.iter().map(|path| ray(path, false)));
            for window in &fan.windows {
                let target = map.table.part(window.target);
                let is_chosen =
                    is_selected(target) || chosen.is_some_and(|it| std::ptr::eq(it, window));
                let text = format!("{}{:.0}", fan.side.letter(), window.seconds * 1000.0);
                let at = window.path.last().copied().unwrap_or(target.center);
                // It stands below the target, so as not to hide that.
                let pin = Pin { at: at + DVec2::Y * row, text, side: Some(fan.side) };
                if is_chosen {
                    rays.push(ray(&window.path, true));
                    pins.insert(0, pin);
                } else if window.can_be_aimed {
                    pins.push(pin);
                }
            }
        }
        (rays, pins)
    }
}
