//! A box over the game: a menu, the help, a question.

use ratatui::layout::{Margin, Rect};

use super::digits::{self, Align};
use super::pen::{Ink, Pen, indented, width, wrap};
use crate::scene::Color;

const BACKGROUND: Color = [18, 18, 18];

/// Running text is wrapped to this, unless other rows make the card wider.
const TEXT_WIDTH: u16 = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Gap,
    /// Centred and wrapped.
    Text(String),
    /// The same, but quieter, and always this many lines so that the card keeps its size.
    Note(String, u16),
    Heading(String),
    /// One line, centred, with its spaces kept.
    Picture(String),
    /// Keys, and what they do.
    Keys(String, String),
    Number(u64),
    Item {
        label: String,
        value: String,
        selected: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    pub rows: Vec<Row>,
    /// The keys that work, written in the bottom edge.
    pub footer: String,
    /// The row to keep in sight when they do not all fit, unless an item is selected.
    pub scroll: usize,
}

/// One line of a card, once its rows are wrapped.
enum Line<'a> {
    Row(&'a Row),
    Text(&'a str, Ink),
}

impl Card {
    fn key_width(&self) -> u16 {
        self.rows
            .iter()
            .map(|row| if let Row::Keys(keys, _) = row { width(keys) + 2 } else { 0 })
            .max()
            .unwrap_or(0)
    }

    fn natural_width(&self) -> u16 {
        let widths = self.rows.iter().map(|row| match row {
            Row::Gap => 0,
            Row::Text(text) => width(text).min(TEXT_WIDTH),
            Row::Note(..) => TEXT_WIDTH,
            Row::Heading(text) | Row::Picture(text) => width(text),
            Row::Keys(_, meaning) => self.key_width() + width(meaning),
            Row::Number(number) => 3 * width(&number.to_string()),
            Row::Item { label, value, .. } => width(label) + width(value) + 6,
        });
        widths.chain([width(&self.title), width(&self.footer), 20]).max().unwrap_or(0)
    }

    /// The lines at a width, and which of them must be in sight.
    fn lines(&self, width: u16) -> (Vec<Line<'_>>, usize) {
        let (mut lines, mut focus) = (Vec::new(), 0);
        let blank = || Line::Text("", Ink::TEXT);
        for (index, row) in self.rows.iter().enumerate() {
            if index == self.scroll && focus == 0 || matches!(row, Row::Item { selected: true, .. })
            {
                focus = lines.len();
            }
            match row {
                Row::Text(text) => lines
                    .extend(wrap(text, width).into_iter().map(|line| Line::Text(line, Ink::TEXT))),
                Row::Note(text, height) => {
                    let wrapped =
                        wrap(text, width).into_iter().map(|line| Line::Text(line, Ink::QUIET));
                    lines.extend(
                        wrapped.chain(std::iter::repeat_with(blank)).take((*height).into()),
                    );
                }
                Row::Picture(text) => lines.push(Line::Text(text, Ink::KEY)),
                Row::Number(_) => lines.extend([Line::Row(row), blank(), blank()]),
                _ => lines.push(Line::Row(row)),
            }
        }
        (lines, focus)
    }

    /// Draws it in the middle of `area`.
    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect, accent: Color) {
        let inner_width = self.natural_width().min(area.width - 4);
        let lines = self.lines(inner_width).0.len() as u16;
        let padding = u16::from(lines + 4 <= area.height);
        let (width, height) =
            ((inner_width + 6).min(area.width), (lines + 2 + 2 * padding).min(area.height));
        let outer = Rect::new(
            area.x + (area.width - width) / 2,
            area.y + (area.height - height) / 2,
            width,
            height,
        );
        frame(pen, outer, accent);
        for (text, y, ink) in [
            (&self.title, outer.y, Ink::new(accent).bold()),
            (&self.footer, outer.bottom() - 1, Ink::QUIET),
        ] {
            if !text.is_empty() {
                pen.centered(outer.inner(Margin::new(1, 0)), y, &format!(" {text} "), ink);
            }
        }
        let inner = Rect {
            width: inner_width,
            ..outer.inner(Margin::new((width - inner_width) / 2, 1 + padding))
        };
        let (above, below) = self.draw_rows(pen, inner, accent);
        for (more, sign, y) in [(above, "▲", inner.y), (below, "▼", inner.bottom() - 1)] {
            if more {
                pen.right(outer, y, sign, Ink::KEY);
            }
        }
    }

    /// Draws the rows alone, and tells whether there are more above and below.
    pub(super) fn draw_rows(&self, pen: &mut Pen<'_>, area: Rect, accent: Color) -> (bool, bool) {
        let (lines, focus) = self.lines(area.width);
        let height = usize::from(area.height);
        let has_items = self.rows.iter().any(|row| matches!(row, Row::Item { .. }));
        let first = focus
            .saturating_sub(if has_items { height / 2 } else { 0 })
            .min(lines.len().saturating_sub(height));
        for (line, y) in lines[first..].iter().zip(area.top()..area.bottom()) {
            match line {
                Line::Text(text, ink) => pen.centered(area, y, text, *ink),
                Line::Row(Row::Heading(text)) => {
                    _ = pen.left(area, y, text, Ink::new(accent).bold())
                }
                Line::Row(Row::Keys(keys, meaning)) => {
                    pen.left(area, y, keys, Ink::KEY);
                    pen.left(
                        indented(area, self.key_width().min(area.width / 2).max(width(keys) + 1)),
                        y,
                        meaning,
                        Ink::TEXT,
                    );
                }
                Line::Row(Row::Number(number)) => {
                    digits::draw(pen, area, y, *number, Align::Center, Ink::NEWS)
                }
                Line::Row(Row::Item { label, value, selected }) => {
                    let ink =
                        if *selected { Ink::new(accent).reversed().bold() } else { Ink::TEXT };
                    pen.rule(area, y, ' ', ink);
                    pen.right(
                        Rect { width: area.width.saturating_sub(1), ..area },
                        y,
                        value,
                        if *selected { ink } else { Ink::QUIET },
                    );
                    pen.left(
                        area,
                        y,
                        &format!("{} {label} ", if *selected { '▶' } else { ' ' }),
                        ink,
                    );
                }
                Line::Row(_) => {}
            }
        }
        (first > 0, first + height < lines.len())
    }
}

fn frame(pen: &mut Pen<'_>, area: Rect, accent: Color) {
    let ink = Ink::new(accent);
    pen.fill(area, BACKGROUND);
    for y in area.top()..area.bottom() {
        let (left, right) = match y {
            _ if y == area.top() => ("╭", "╮"),
            _ if y + 1 == area.bottom() => ("╰", "╯"),
            _ => ("│", "│"),
        };
        if left != right {
            pen.rule(area, y, '─', ink);
        }
        pen.left(area, y, left, ink);
        pen.right(area, y, right, ink);
    }
}

/// Small, and high on the table, so that the player can find the ball and the flippers.
pub fn draw_countdown(pen: &mut Pen<'_>, field: Rect, number: u64, accent: Color) {
    let area = Rect::new(
        field.x + field.width.saturating_sub(9) / 2,
        field.y + field.height / 4,
        9,
        digits::HEIGHT + 2,
    );
    frame(pen, area, accent);
    digits::draw(pen, area, area.y + 1, number, Align::Center, Ink::NEWS);
}
