//! The panel beside the table: how things stand, a list, a note, and what the pointer is on.

use ratatui::layout::{Position, Rect};

use super::words::{ACCENT, Tone, Typed, clipped};
use crate::view::color::Color;
use crate::view::pen::{Ink, Pen, indented, width, wrap};

const BACKGROUND: Color = [18, 18, 18];
const FOOT: Color = [38, 38, 38];

/// The rows that are kept for the note. A longer one covers the end of the list.
const NOTE_ROWS: u16 = 3;

/// A form's labels take no more columns than this.
const WIDEST_LABEL: u16 = 13;

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub label: String,
    pub values: Vec<String>,
    pub tone: Tone,
}

impl Line {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), values: vec![value.into()], tone: Tone::Plain }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// With the values at the right, where the label gives way to them.
    fn draw(&self, pen: &mut Pen<'_>, area: Rect, y: u16, inks: [Ink; 2]) {
        let values = self.values.join(" ");
        let room = area.width.saturating_sub(width(&values) + u16::from(!values.is_empty()));
        clipped(pen, Rect { width: room, ..area }, y, &self.label, inks[0]);
        pen.right(area, y, &values, inks[1]);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub head: Vec<Line>,
    pub title: Line,
    pub lines: Vec<Line>,
    /// Whether each value of a line can be chosen by itself.
    pub is_form: bool,
    /// The first line in sight.
    pub top: usize,
    /// The line and the value that the keys work on.
    pub cursor: Option<(usize, usize)>,
    /// What is being typed in the cursor's place.
    pub typed: Option<Typed>,
    pub note: (String, Tone),
    pub foot: Vec<Line>,
}

impl Panel {
    /// Where the lines go, in a panel that takes `area`.
    pub fn list_area(&self, area: Rect) -> Rect {
        let above = self.head_rows(area) + 2;
        let below = self.foot.len() as u16 + if area.height >= 18 { NOTE_ROWS + 1 } else { 0 };
        let height = area.height.saturating_sub(above + below);
        Rect { y: area.y + above, height, ..inner(area) }
    }

    /// The line and the value that a cell shows.
    pub fn value_at(&self, area: Rect, cell: Position) -> Option<(usize, usize)> {
        let list = Some(self.list_area(area)).filter(|list| list.contains(cell))?;
        let index = self.top + usize::from(cell.y - list.y);
        let slots = self.slots(list, self.lines.get(index)?);
        Some((index, slots.iter().rposition(|slot| self.is_form && slot.x <= cell.x).unwrap_or(0)))
    }

    fn head_rows(&self, area: Rect) -> u16 {
        (self.head.len() as u16).min(area.height / 2)
    }

    /// The columns of each of a line's values in a form.
    fn slots(&self, list: Rect, line: &Line) -> Vec<Rect> {
        let widest = self.lines.iter().map(|line| width(&line.label)).max().unwrap_or(0);
        let room = indented(list, (widest + 1).min(WIDEST_LABEL).min(list.width / 2));
        let count = line.values.len() as u16;
        let each = if count > 1 { room.width / count.max(3) } else { room.width };
        (0..count).map(|index| Rect { width: each, ..indented(room, index * each) }).collect()
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect) {
        let (inner, list) = (inner(area), self.list_area(area));
        pen.fill(area, BACKGROUND);
        for (line, y) in self.head.iter().zip(area.y..area.y + self.head_rows(area)) {
            line.draw(pen, inner, y, [line.tone.ink(); 2]);
        }
        pen.rule(inner, list.y - 2, '─', Ink::FAINT);
        self.title.draw(pen, inner, list.y - 1, [Ink::new(ACCENT).bold(), Ink::QUIET]);
        for (index, y) in (self.top..self.lines.len()).zip(list.top()..list.bottom()) {
            self.draw_line(pen, list, y, index);
        }
        let margin = Rect { width: list.width + 1, ..list };
        if self.top > 0 {
            pen.right(margin, list.y, "▲", Ink::QUIET);
        }
        if self.top + usize::from(list.height) < self.lines.len() {
            pen.right(margin, list.bottom() - 1, "▼", Ink::QUIET);
        }
        let foot = area.bottom().saturating_sub(self.foot.len() as u16);
        self.draw_note(pen, Rect { height: foot.saturating_sub(list.y), y: list.y, ..area }, list);
        pen.fill(Rect { y: foot, height: area.bottom() - foot, ..area }, FOOT);
        for (line, y) in self.foot.iter().zip(foot..) {
            line.draw(pen, inner, y, [line.tone.ink(), Ink::QUIET]);
        }
    }

    fn draw_line(&self, pen: &mut Pen<'_>, list: Rect, y: u16, index: usize) {
        let (line, chosen) = (&self.lines[index], Ink::new(ACCENT).reversed().bold());
        let cursor = self.cursor.filter(|cursor| cursor.0 == index).map(|cursor| cursor.1);
        if !self.is_form {
            let inks = if cursor.is_some() { [chosen; 2] } else { [line.tone.ink(), Ink::QUIET] };
            pen.rule(list, y, ' ', inks[0]);
            return line.draw(pen, list, y, inks);
        }
        let slots = self.slots(list, line);
        let values = indented(list, slots.first().map_or(0, |slot| slot.x - list.x));
        let label = Rect { width: (values.x - list.x).saturating_sub(1), ..list };
        clipped(pen, label, y, &line.label, line.tone.ink());
        for ((value, &slot), place) in line.values.iter().zip(&slots).zip(0..) {
            let ink = match line.tone {
                _ if cursor == Some(place) => chosen,
                Tone::Quiet => Ink::FAINT,
                _ => Ink::KEY,
            };
            let slot = Rect { width: slot.width.saturating_sub((slots.len() > 1).into()), ..slot };
            pen.rule(slot, y, ' ', ink);
            clipped(pen, slot, y, value, ink);
        }
        if let Some((typed, place)) = self.typed.as_ref().zip(cursor) {
            typed.draw(pen, indented(list, slots.get(place).map_or(0, |it| it.x - list.x)), y);
        }
    }

    /// At the foot of `room`, under a rule. Only news may cover the list.
    fn draw_note(&self, pen: &mut Pen<'_>, room: Rect, list: Rect) {
        let (text, tone) = &self.note;
        let (lines, kept) = (wrap(text, list.width), room.bottom().saturating_sub(list.bottom()));
        let wanted = if *tone == Tone::Quiet { 0 } else { lines.len() as u16 + 1 };
        let rows = wanted.min(room.height).max(kept);
        let area = Rect { y: room.bottom() - rows, height: rows, ..room };
        pen.fill(area, BACKGROUND);
        pen.rule(inner(area), area.y, '─', Ink::FAINT);
        for (line, y) in lines.into_iter().zip(area.y + 1..area.bottom()) {
            pen.left(inner(area), y, line, tone.ink());
        }
    }
}

fn inner(area: Rect) -> Rect {
    Rect { width: area.width.saturating_sub(2), ..indented(area, 1) }
}
