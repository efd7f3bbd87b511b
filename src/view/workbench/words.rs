//! The workbench's inks, and its ways of writing a line.

use ratatui::layout::Rect;

use crate::view::color::Color;
use crate::view::pen::{Ink, Pen, indented, width};

pub const ACCENT: Color = [95, 215, 255];

/// What words are for, which decides their ink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Quiet,
    Good,
    Bad,
    News,
}

impl Tone {
    pub(super) fn ink(self) -> Ink {
        match self {
            Self::Plain => Ink::TEXT,
            Self::Quiet => Ink::QUIET,
            Self::Good => Ink::new([135, 255, 135]),
            Self::Bad => Ink::new([255, 135, 135]).bold(),
            Self::News => Ink::KEY,
        }
    }
}

/// Writes from the left, and ends with an ellipsis if there is no room for all of it.
pub fn clipped(pen: &mut Pen<'_>, area: Rect, y: u16, text: &str, ink: Ink) {
    if pen.left(area, y, text, ink) < width(text) {
        pen.right(area, y, "…", ink);
    }
}

/// A line that is being typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    /// What is on each side of the caret.
    pub before: String,
    pub after: String,
    /// Whether all of it is selected, so that the next letter replaces it.
    pub is_selected: bool,
}

impl Typed {
    /// It slides to the left as far as keeps the caret in sight.
    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect, y: u16) {
        const WELL: Color = [48, 48, 48];
        pen.fill(Rect { y, height: 1, ..area }, WELL);
        let starts = self.before.char_indices().rev().map(|(at, _)| &self.before[at..]);
        let before = starts.take_while(|it| width(it) + 1 < area.width).last().unwrap_or_default();
        let (plain, caret) = (Ink::KEY, Ink::KEY.reversed());
        let used = pen.left(area, y, before, if self.is_selected { caret } else { plain });
        let mut after = self.after.chars().map(|c| if c == '\t' { ' ' } else { c });
        let under = after.next().unwrap_or(' ').to_string();
        let used = used + pen.left(indented(area, used), y, &under, caret);
        pen.left(indented(area, used), y, &after.collect::<String>(), plain);
    }
}
