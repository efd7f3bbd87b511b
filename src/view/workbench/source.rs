//! The text of a file that does not load, round its mistake.

use ratatui::layout::Rect;

use super::words::{ACCENT, Tone, Typed, clipped};
use crate::view::pen::{Ink, Pen, indented};

#[derive(Debug)]
pub struct Source {
    /// Those that are in sight, each with its number.
    pub lines: Vec<(usize, String)>,
    /// The numbers of the line at fault, and of the one that the keys work on.
    pub at_fault: Option<usize>,
    pub cursor: usize,
    pub typed: Option<Typed>,
}

impl Source {
    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect) {
        const MARGIN: u16 = 7;
        let text_area =
            Rect { width: area.width.saturating_sub(MARGIN + 1), ..indented(area, MARGIN) };
        for ((number, text), y) in self.lines.iter().zip(area.top()..area.bottom()) {
            let is_at_fault = self.at_fault == Some(*number);
            let tone = match text.trim_start().chars().next() {
                _ if is_at_fault => Tone::Bad,
                Some('#') => Tone::Quiet,
                Some('[') => Tone::News,
                _ => Tone::Plain,
            };
            let sign = if is_at_fault { '▶' } else { ' ' };
            let ink = match *number == self.cursor {
                true => Ink::new(ACCENT).reversed(),
                false => Ink::FAINT,
            };
            pen.left(area, y, &format!("{sign}{number:>4} "), ink);
            match self.typed.as_ref().filter(|_| *number == self.cursor) {
                Some(typed) => typed.draw(pen, text_area, y),
                None => clipped(pen, text_area, y, text, tone.ink()),
            }
        }
    }
}
