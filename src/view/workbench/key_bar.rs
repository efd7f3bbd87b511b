//! The row of keys along the foot of the workbench. Each is a button too.

use ratatui::layout::{Position, Rect};

use crate::view::pen::{Ink, Pen, indented, width};

const GAP: u16 = 2;

/// Keys and what they do, the most important first. The last is kept whatever else is left out.
#[derive(Clone, Debug, Default)]
pub struct KeyBar(pub Vec<(String, &'static str)>);

impl KeyBar {
    pub fn key_at(&self, area: Rect, cell: Position) -> Option<usize> {
        self.buttons(area).into_iter().find(|button| button.1.contains(cell)).map(|button| button.0)
    }

    /// Those that there is room for, each with its place in the list.
    fn buttons(&self, area: Rect) -> Vec<(usize, Rect)> {
        let cells = |key: &(String, &str)| width(&key.0) + 1 + width(key.1);
        let (mut buttons, mut rest) = (Vec::new(), indented(area, 1));
        let kept = self.0.last().map_or(0, cells) + GAP;
        for (index, key) in self.0.iter().enumerate() {
            if index + 1 == self.0.len() || cells(key) + kept <= rest.width {
                buttons.push((index, Rect { width: cells(key), ..rest }));
                rest = indented(rest, cells(key) + GAP);
            }
        }
        buttons
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect) {
        for (index, button) in self.buttons(area) {
            let (key, meaning) = &self.0[index];
            let used = pen.left(button, area.y, key, Ink::KEY);
            pen.left(indented(button, used + 1), area.y, meaning, Ink::QUIET);
        }
    }
}
