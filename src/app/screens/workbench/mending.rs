//! A file that does not load: its text is shown, and a line at a time can be typed anew.

use std::ops::Range;

use super::press::Offer;
use super::state::Workbench;
use super::typing::text_of;
use crate::app::context::Context;
use crate::document::{FileError, printable};
use crate::profile::Key;
use crate::view::pen::wrap;
use crate::view::workbench::{Line, Panel, Regions, Source, Tone, Typed};

impl Workbench {
    pub(super) fn mistake(&self) -> Option<&FileError> {
        self.editor.draft().table.as_ref().err()
    }

    /// The number of the line that the keys work on, and where it is in the text.
    fn current_line(&self) -> (usize, Range<usize>) {
        let mut lines = self.editor.draft().lines();
        let number = self.line.or_else(|| self.mistake()?.line).unwrap_or(1).clamp(1, lines.len());
        (number, lines.swap_remove(number - 1))
    }

    pub(super) fn mending_offers() -> Vec<Offer> {
        vec![
            Offer::keys("↑↓", "line"),
            Offer::key(Key::Enter, "change it"),
            Offer::letter('i', "new line"),
            Offer::control('z', "undo"),
            Offer::control('s', "save"),
            Offer::letter('q', "quit"),
        ]
    }

    pub(super) fn press_in_text(&mut self, key: Key) {
        let (number, span) = self.current_line();
        match key {
            Key::Up => self.line = Some(number - 1),
            Key::Down => self.line = Some(number + 1),
            Key::Enter if self.editor.draft().is_editable() => {
                let before = self.editor.draft().text[span].to_owned();
                self.typed = Some(Typed { before, ..Typed::default() });
            }
            Key::Enter | Key::Char('i') => {
                let outcome = self.editor.open_line(span.end);
                if self.report(outcome) {
                    (self.line, self.typed) = (Some(number + 1), Some(Typed::default()));
                }
            }
            _ => {}
        }
    }

    /// Puts what has been typed in the file, and goes to the next mistake if there is one.
    pub(super) fn finish_line(&mut self) {
        let Some(typed) = self.typed.take() else { return };
        let outcome = self.editor.mend(self.current_line().1, &text_of(&typed));
        self.line = None;
        if self.report(outcome) && self.mistake().is_none() {
            self.say("Mended. Ctrl-S saves it.", Tone::Good);
        }
    }

    pub(super) fn source(&self, cx: &Context) -> Source {
        let (draft, cursor) = (self.editor.draft(), self.current_line().0);
        let (lines, rows) = (draft.lines(), usize::from(Regions::of(cx.size).page.height));
        let first = (cursor - 1).saturating_sub(rows / 2).min(lines.len().saturating_sub(rows));
        let show = |span: Range<usize>| printable(&draft.text[span].replace('\t', "    "));
        Source {
            lines: (1..).zip(lines).skip(first).take(rows).map(|it| (it.0, show(it.1))).collect(),
            at_fault: self.mistake().and_then(|mistake| mistake.line),
            cursor,
            typed: self.typed.clone(),
        }
    }

    /// The mistake's cause, as the lines of a panel.
    pub(super) fn mistake_listing(mistake: &FileError, cx: &Context) -> Panel {
        let room = Regions::of(cx.size).panel.width.saturating_sub(2);
        let lines = wrap(&mistake.cause, room).into_iter();
        let line = mistake.line.map(|line| format!("line {line}")).unwrap_or_default();
        let note = "Mend it here, or save it from any editor: the table shows once it loads.";
        Panel {
            title: Line::new("A mistake", line),
            lines: lines.map(|words| Line::new(words, "")).collect(),
            note: (note.into(), Tone::Quiet),
            ..Panel::default()
        }
    }
}
