//! A place in one of the panel's lists.

use ratatui::layout::Size;

use crate::view::workbench::{Panel, Regions};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub line: usize,
    /// Which of the line's values, in a form.
    pub value: usize,
    /// The first line in sight.
    pub top: usize,
}

impl Cursor {
    /// To the next value or the one before, and no further than the ends.
    pub fn step(&mut self, is_down: bool, panel: &Panel) {
        let last_of = |line: usize| match panel.lines.get(line) {
            Some(line) if panel.is_form => line.values.len().saturating_sub(1),
            _ => 0,
        };
        (self.line, self.value) = match (is_down, self.line, self.value) {
            (true, line, value) if value < last_of(line) => (line, value + 1),
            (true, line, _) if line + 1 < panel.lines.len() => (line + 1, 0),
            (false, line, value @ 1..) => (line, value - 1),
            (false, line @ 1.., _) => (line - 1, last_of(line - 1)),
            (_, line, value) => (line, value),
        };
    }

    /// For the wheel.
    pub fn scroll(&mut self, is_down: bool, panel: &Panel, window: Size) {
        let rows = rows(panel, window);
        let top = panel.top.saturating_add_signed(if is_down { 2 } else { -2 });
        self.top = top.min(panel.lines.len().saturating_sub(rows));
        let line = self.line.clamp(self.top, self.top + rows - 1);
        (self.line, self.value) = (line, if line == self.line { self.value } else { 0 });
    }

    /// Brings it within a list that may have changed, and scrolls the panel to show it.
    pub fn fit(&mut self, panel: &mut Panel, window: Size) {
        let (rows, count) = (rows(panel, window), panel.lines.len());
        self.line = self.line.min(count.saturating_sub(1));
        let values = panel.lines.get(self.line).map_or(0, |line| line.values.len());
        self.value = self.value.min(values.saturating_sub(1));
        self.top = self.top.clamp((self.line + 1).saturating_sub(rows), self.line);
        self.top = self.top.min(count.saturating_sub(rows));
        panel.top = self.top;
    }
}

fn rows(panel: &Panel, window: Size) -> usize {
    panel.list_area(Regions::of(window).panel).height.max(1).into()
}
