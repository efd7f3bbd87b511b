//! What the keys do in the panel.

use super::press::Offer;
use super::state::{List, Workbench};
use super::typing::text_of;
use crate::app::context::Context;
use crate::editor::{Field, PALETTE, Selection};
use crate::profile::Key;
use crate::view::workbench::Typed;

impl Workbench {
    pub(super) fn panel_offers(&self) -> Vec<Offer> {
        let (choose, back) = (Offer::keys("↑↓", "choose"), Offer::key(Key::Escape, "back"));
        let enter = |meaning| Offer::key(Key::Enter, meaning);
        match self.list() {
            List::Values(_) => vec![
                choose,
                Offer::keys("←→", "change"),
                enter("type"),
                Offer::key(Key::Backspace, "remove").named("Del"),
                back,
                Offer::control('z', "undo"),
            ],
            List::Palette => vec![choose, Offer::keys("A-Z", "find"), enter("add"), back],
            List::Sections | List::Shots => vec![choose, enter("pick"), back],
            List::Faults => vec![choose, enter("go there"), back],
        }
    }

    pub(super) fn press_in_panel(&mut self, key: Key, cx: &Context) {
        match (key, self.field()) {
            (Key::Up | Key::Down, _) => {
                let listing = self.listing();
                self.cursor_mut().step(key == Key::Down, &listing);
            }
            (Key::Escape, _) => (self.opened, self.is_in_panel) = (None, false),
            (Key::Enter | Key::SPACE, _) => self.choose(cx),
            (Key::Left | Key::Right, Some(field)) => {
                let outcome = self.editor.turn(&field, key == Key::Right);
                self.change_made(&field, outcome);
            }
            (Key::Backspace, Some(field)) => {
                let outcome = self.editor.remove(&field);
                self.report(outcome);
            }
            (Key::Char('i'), Some(field)) => self.insert_after(&field),
            _ => self.press_anywhere(key, cx),
        }
    }

    /// Goes to the first thing on the palette that starts with the letters typed so far, or else
    /// with this one alone. Tells whether there is one.
    pub(super) fn find_on_palette(&mut self, letter: char) -> bool {
        let find = |start: String| {
            Some((PALETTE.iter().position(|kind| kind.label.starts_with(&start))?, start))
        };
        let found = find(format!("{}{letter}", self.sought)).or_else(|| find(letter.into()));
        found.map(|found| (self.cursor_mut().line, self.sought) = found).is_some()
    }

    /// What Enter or a click does with the cursor's line.
    pub(super) fn choose(&mut self, cx: &Context) {
        let line = self.cursor().line;
        match self.list() {
            List::Sections => self.go_to_block(line, cx),
            List::Values(_) => self.field().into_iter().for_each(|it| self.begin_typing(&it)),
            List::Palette => {
                let outcome = self.editor.add(&PALETTE[line], self.site);
                if self.report(outcome) {
                    self.take_up_new(cx);
                }
            }
            List::Faults => self.go_to_fault(line, cx),
            List::Shots => {
                let (windows, map) = (self.windows(), self.analysis.map());
                let target =
                    windows.get(line).zip(map).map(|(it, map)| map.table.part(it.1.target));
                let find = |(word, index)| self.editor.draft().find(word, Some(index));
                let block = target.map(|part| (part.origin.word, part.origin.index)).and_then(find);
                block.into_iter().for_each(|block| self.go_to_block(block, cx));
            }
        }
    }

    fn go_to_block(&mut self, block: usize, cx: &Context) {
        self.editor.select(Some(Selection::of(block)));
        self.take_up_new(cx);
    }

    fn go_to_fault(&mut self, index: usize, cx: &Context) {
        let fault = self.analysis.faults.get(index).zip(self.editor.table());
        match fault.map(|(fault, table)| (fault.line(), fault.place(table))) {
            Some((Some(line), _)) => self.go_to_block(self.editor.draft().block_on(line), cx),
            Some((None, Some(place))) => {
                self.select(None);
                self.is_using_mouse = false;
                self.point_at(place, cx);
            }
            _ => self.select(self.selection()),
        }
    }

    /// What is true or false needs no typing, and just changes.
    fn begin_typing(&mut self, field: &Field) {
        let Some((_, block)) = self.editor.selected() else { return };
        if field.is_flag(block) && (field.key != "mirror" || field.offer.is_some()) {
            let outcome = self.editor.turn(field, true);
            return self.change_made(field, outcome);
        }
        let before = field.as_typed(self.editor.draft(), block);
        self.typed = Some(Typed { before, after: String::new(), is_selected: true });
    }

    /// Gives the cursor's value what has been typed. If that is refused, the typing goes on.
    pub(super) fn finish_typing(&mut self) {
        let Some((typed, field)) = self.typed.take().zip(self.field()) else { return };
        let outcome = self.editor.set(&field, &text_of(&typed));
        self.typed = outcome.is_err().then_some(typed);
        self.change_made(&field, outcome);
    }

    /// A key that is new to the file moves up the list, and the cursor goes with it.
    fn change_made(&mut self, field: &Field, outcome: Result<(), String>) {
        if self.report(outcome) && field.offer.is_some() && field.path.is_empty() {
            let line = self.rows().iter().position(|row| row.label == field.key);
            line.into_iter().for_each(|line| self.cursor_mut().line = line);
        }
    }

    /// Adds a point after the cursor's, or repeats its sentence.
    fn insert_after(&mut self, field: &Field) {
        let outcome = match (self.selection(), field.key.as_str(), field.path.first()) {
            (Some(selection), "points", Some(&point)) => {
                self.editor.select(Some(Selection { handle: Some(point), ..selection }));
                self.editor.insert_point()
            }
            _ => self.editor.repeat(field),
        };
        if self.report(outcome) {
            self.cursor_mut().line += 1;
        }
    }
}
