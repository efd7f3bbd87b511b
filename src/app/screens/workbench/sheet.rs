//! Puts a frame of the workbench together.

use super::lists::name_of;
use super::press::Offer;
use super::state::Workbench;
use crate::app::context::Context;
use crate::editor::{snapped, spell};
use crate::profile::Key;
use crate::view::workbench::{Line, Panel, Sheet, Subject, Tone};

impl Workbench {
    pub(super) fn sheet(&mut self, cx: &Context) -> Sheet {
        let keys = Offer::bar(&self.offers(cx));
        if let Some((view, mut panel)) = self.trial.as_mut().and_then(|trial| trial.draw(cx)) {
            panel.note = self.news.clone().unwrap_or(panel.note);
            return Sheet { subject: Subject::Trial(view.into()), panel, keys };
        }
        let panel = self.panel(cx);
        let subject = match self.editor.table() {
            Some(table) => Subject::Drawing(self.drawing(table, cx).into()),
            None => Subject::Source(self.source(cx)),
        };
        Sheet { subject, panel, keys }
    }

    /// The keys that matter most just now.
    pub(super) fn offers(&self, cx: &Context) -> Vec<Offer> {
        let mut offers = match &self.trial {
            Some(trial) => trial.offers(&cx.facts),
            None if self.typed.is_some() => {
                return vec![Offer::key(Key::Enter, "done"), Offer::key(Key::Escape, "cancel")];
            }
            None if self.mistake().is_some() => Self::mending_offers(),
            None if self.is_in_panel => self.panel_offers(),
            None => self.table_offers(),
        };
        offers.push(Offer::key(Key::Char('h'), "help"));
        offers
    }

    pub(super) fn panel(&mut self, cx: &Context) -> Panel {
        let head = vec![self.file_status(), self.analysis.status()];
        let mut panel = match self.mistake() {
            Some(mistake) => Panel { head, ..Self::mistake_listing(mistake, cx) },
            None => {
                let (foot, typed) = (self.pointer_status(cx), self.typed.clone());
                let mut panel = Panel { head, foot, typed, ..self.listing() };
                self.cursor_mut().fit(&mut panel, cx.size);
                panel.cursor = self.is_in_panel.then(|| (self.cursor().line, self.cursor().value));
                panel
            }
        };
        panel.note = self.news.clone().unwrap_or(panel.note);
        panel
    }

    fn file_status(&self) -> Line {
        let file = &self.editor.file;
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        match file.is_unsaved() {
            _ if file.has_conflict() => Line::new(name, "conflict").toned(Tone::Bad),
            true => Line::new(name, "● unsaved").toned(Tone::News),
            false if file.is_new() => Line::new(name, "new"),
            false => Line::new(name, "saved"),
        }
    }

    /// What is under the pointer, and where that is.
    fn pointer_status(&self, cx: &Context) -> Vec<Line> {
        let draft = self.editor.draft();
        let thing = if self.drag.is_some() { self.selection() } else { self.hovered(cx) };
        let block = thing.and_then(|it| draft.blocks.get(it.block));
        let name = block.map(|it| Line::new(name_of(it), format!("line {}", it.line)));
        let [x, y] = self.pointer.to_array().map(|part| spell(snapped(part, draft.unit())));
        let (grid, zoom) = (spell(self.grid(cx)), self.viewport(cx).magnification());
        let scale = format!("grid {grid} ×{}", spell(snapped(zoom, 0.1)));
        vec![name.unwrap_or_default(), Line::new(format!("{x}, {y}"), scale).toned(Tone::News)]
    }
}
