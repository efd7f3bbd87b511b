//! What the keys do on the table.

use glam::DVec2;

use super::press::{Offer, direction};
use super::state::{List, Workbench};
use crate::app::context::Context;
use crate::editor::{Selection, Snap, spell, under};
use crate::profile::Key;
use crate::view::workbench::{Framing, Tone};

/// A copy is put so many steps of the grid from its original.
const COPY_OFFSET: f64 = 4.0;

impl Workbench {
    pub(super) fn table_offers(&self) -> Vec<Offer> {
        let mut offers = vec![Offer::key(Key::Tab, "play")];
        offers.extend(match self.selection() {
            Some(_) => vec![
                Offer::key(Key::Enter, "values"),
                Offer::letter('.', "points"),
                Offer::letter('d', "copy"),
                Offer::key(Key::Backspace, "delete").named("Del"),
                Offer::control('s', "save"),
                Offer::control('z', "undo"),
            ],
            None => vec![
                Offer::key(Key::SPACE, "pick"),
                Offer::letter('a', "add"),
                Offer::letter('l', "list"),
                Offer::letter('s', "shots"),
                Offer::control('s', "save"),
                Offer::control('z', "undo"),
                Offer::letter('q', "quit"),
            ],
        });
        offers
    }

    pub(super) fn press_on_table(&mut self, key: Key, cx: &Context) {
        match key {
            _ if let Some(way) = direction(key) => self.move_by_key(way, cx),
            Key::Escape if self.drag.take().is_some() => self.editor.cancel_move(),
            Key::Escape => self.select(None),
            Key::SPACE => self.pick_next(cx),
            Key::Enter => self.is_in_panel = true,
            Key::Char(c @ (',' | '.')) => self.next_handle(c == '.', cx),
            Key::Backspace => {
                let outcome = self.editor.delete();
                if self.report(outcome) {
                    self.say("Deleted. Ctrl-Z brings it back.", Tone::News);
                }
            }
            Key::Char('i') => {
                let outcome = self.editor.insert_point();
                self.report(outcome);
                self.point_at_selection(cx);
            }
            _ => self.press_anywhere(key, cx),
        }
    }

    /// The keys that work in the panel too.
    pub(super) fn press_anywhere(&mut self, key: Key, cx: &Context) {
        let Key::Char(letter) = key else { return };
        match letter {
            'a' => {
                let size = self.editor.table().map_or(DVec2::ZERO, |table| table.size);
                self.site = self.on_grid(self.pointer.clamp(DVec2::ZERO, size), cx);
                self.open(List::Palette);
                (self.cursor_mut().line, self.sought) = (0, String::new());
            }
            'l' => {
                let selection = self.selection();
                self.open(List::Sections);
                selection.into_iter().for_each(|it| self.cursor_mut().line = it.block);
            }
            'c' => self.open(List::Faults),
            's' => self.switch_shots(),
            'd' => {
                let outcome = self.editor.duplicate(DVec2::splat(COPY_OFFSET * self.grid(cx)));
                if self.report(outcome) {
                    self.take_up_new(cx);
                }
            }
            'g' => {
                self.snaps ^= true;
                self.say(format!("Parts move in steps of {}.", spell(self.grid(cx))), Tone::News);
            }
            '=' | '-' => self.framing = self.viewport(cx).zoomed(letter == '=', self.pointer),
            '0' => self.framing = Framing::default(),
            _ => {}
        }
    }

    /// Shows what has just been selected: on the table if it has a place there, or else in the panel.
    pub(super) fn take_up_new(&mut self, cx: &Context) {
        let selection = self.selection();
        self.select(selection);
        self.cursors.remove(&self.list());
        self.is_in_panel = selection.is_some_and(|it| self.handle_places(it).is_empty());
        self.point_at_selection(cx);
    }

    fn switch_shots(&mut self) {
        if !self.analysis.shows_shots
            && self.editor.table().is_some_and(|it| it.flippers.is_empty())
        {
            return self.say("There are no flippers to map the shots of.", Tone::News);
        }
        self.analysis.shows_shots ^= true;
        (self.opened, self.is_in_panel) = (None, false);
    }

    /// Moves the selection by a step of the grid, or else the pointer by a cell.
    fn move_by_key(&mut self, way: DVec2, cx: &Context) {
        self.is_using_mouse = false;
        if self.selection().is_some() {
            let grid = self.grid(cx);
            let outcome = self.editor.move_by(way * grid, Snap::Grid(grid));
            self.report(outcome);
            return self.point_at_selection(cx);
        }
        let size = self.editor.table().map_or(DVec2::ZERO, |table| table.size);
        let place = self.pointer + way * self.viewport(cx).cell();
        self.point_at(place.clamp(DVec2::ZERO, size), cx);
    }

    /// Selects what is under the pointer, or the next of several things there.
    pub(super) fn pick_next(&mut self, cx: &Context) {
        let things = under(self.editor.draft(), self.pointer, self.viewport(cx).cell());
        let current = self.selection().map(Selection::whole);
        let next = things.iter().position(|&it| Some(it) == current).map_or(0, |place| place + 1);
        self.select(things.iter().cycle().nth(next).copied());
        if things.is_empty() {
            self.say("Nothing is here. The arrows move the pointer.", Tone::News);
        }
    }

    /// Goes round the selection's handles, and then back to the whole of it.
    fn next_handle(&mut self, is_forwards: bool, cx: &Context) {
        let Some(selection) = self.selection() else { return };
        let stops = self.handle_places(selection).len() + 1;
        let stop = selection.handle.map_or(0, |handle| handle + 1);
        let stop = (stop + if is_forwards { 1 } else { stops - 1 }) % stops;
        self.select(Some(Selection { handle: stop.checked_sub(1), ..selection }));
        self.point_at_selection(cx);
    }
}
