//! A menu, the help or a question: in a box over the game, or bare beside it.

use ratatui::layout::{Margin, Rect};

use super::color::Color;
use super::digits::{self, Align};
use super::pen::{Ink, Pen, indented, width, wrap};

const BACKGROUND: Color = [18, 18, 18];

/// Running text is wrapped to this, unless other rows make the card wider.
const TEXT_WIDTH: u16 = 40;

const COLUMN_WIDTH: u16 = 35;

/// Notes give way to the items unless at least this many lines are left for those.
const FEWEST_LINES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Gap,
    /// Centred and wrapped.
    Text(String),
    /// One quiet line, centred.
    Note(String),
    Heading(String),
    /// One line, centred, with its spaces kept.
    Picture(String),
    /// Keys, and what they do.
    Keys(String, String),
    /// A place on a list of scores.
    Score {
        who: String,
        points: String,
        is_marked: bool,
    },
    Number(u64),
    /// Two columns, which make the card wide, and their headings.
    Columns([String; 2]),
    Headings([&'static str; 2]),
}

/// Something to choose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub label: String,
    pub value: String,
    /// Shown while it is selected.
    pub note: String,
    /// Whether a blank line sets it off from the item before.
    pub starts_group: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    /// What stands above the items.
    pub rows: Vec<Row>,
    pub items: Vec<Item>,
    /// The selected item, or with no items the row that it is scrolled to.
    pub place: usize,
    /// The keys that work.
    pub footer: String,
}

/// Where each item that is in sight was drawn, and its index.
pub type Buttons = Vec<(Rect, usize)>;

/// One line of a card, once its rows are wrapped.
enum Line<'a> {
    Blank,
    Text(&'a str, Ink),
    Row(&'a Row),
    Item(usize),
}

impl Card {
    fn key_width(&self) -> u16 {
        let cells = |row: &Row| if let Row::Keys(keys, _) = row { width(keys) + 2 } else { 0 };
        self.rows.iter().map(cells).max().unwrap_or(0)
    }

    fn natural_width(&self) -> u16 {
        let rows = self.rows.iter().map(|row| match row {
            Row::Gap => 0,
            Row::Text(text) => width(text).min(TEXT_WIDTH),
            Row::Note(_) => TEXT_WIDTH,
            Row::Heading(text) | Row::Picture(text) => width(text),
            Row::Keys(_, meaning) => self.key_width() + width(meaning),
            Row::Score { who, points, .. } => width(who) + width(points) + 3,
            Row::Columns(_) | Row::Headings(_) => 2 * COLUMN_WIDTH,
            Row::Number(number) => 3 * width(&number.to_string()),
        });
        let items = self.items.iter().map(|item| {
            (width(&item.label) + width(&item.value) + 6).max(width(&item.note).min(TEXT_WIDTH))
        });
        rows.chain(items).chain([width(&self.title), width(&self.footer)]).fold(20, u16::max)
    }

    /// The lines at a width, and which of them must be in sight.
    fn lines(&self, width: u16) -> (Vec<Line<'_>>, usize) {
        let (mut lines, mut focus) = (Vec::new(), 0);
        for (index, row) in self.rows.iter().enumerate() {
            focus = if index == self.place { lines.len() } else { focus };
            match row {
                Row::Text(text) => lines
                    .extend(wrap(text, width).into_iter().map(|line| Line::Text(line, Ink::TEXT))),
                Row::Note(text) => lines.push(Line::Text(text, Ink::QUIET)),
                Row::Picture(text) => lines.push(Line::Text(text, Ink::KEY)),
                Row::Number(_) => lines.extend([Line::Row(row), Line::Blank, Line::Blank]),
                _ => lines.push(Line::Row(row)),
            }
        }
        for (index, item) in self.items.iter().enumerate() {
            if item.starts_group || (index == 0 && !lines.is_empty()) {
                lines.push(Line::Blank);
            }
            focus = if index == self.place { lines.len() } else { focus };
            lines.push(Line::Item(index));
        }
        (lines, focus)
    }

    /// The lines for the longest note and the gap above it, so that the card keeps its size.
    fn note_height(&self, width: u16) -> usize {
        let longest = self.items.iter().map(|item| wrap(&item.note, width).len()).max();
        longest.filter(|&lines| lines > 0).map_or(0, |lines| lines + 1)
    }

    /// How many lines it would like at a width.
    fn height(&self, width: u16) -> u16 {
        (self.lines(width).0.len() + self.note_height(width)).min(1000) as u16
    }

    /// Draws it in a box in the middle of `area`.
    pub(super) fn draw(&self, pen: &mut Pen<'_>, area: Rect, accent: Color) -> Buttons {
        let inner_width = self.natural_width().min(area.width - 4);
        let lines = self.height(inner_width);
        let padding = u16::from(lines + 4 <= area.height);
        let width = (inner_width + 6).min(area.width);
        let height = (lines + 2 + 2 * padding).min(area.height);
        let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
        let outer = Rect::new(x, y, width, height);
        frame(pen, outer, accent);
        for (text, y, ink) in [
            (&self.title, outer.y, Ink::new(accent).bold()),
            (&self.footer, outer.bottom() - 1, Ink::QUIET),
        ] {
            if !text.is_empty() {
                pen.centered(outer.inner(Margin::new(1, 0)), y, &format!(" {text} "), ink);
            }
        }
        let inner = outer.inner(Margin::new((width - inner_width) / 2, 1 + padding));
        self.draw_body(pen, Rect { width: inner_width, ..inner }, accent)
    }

    /// Draws all but the title and the footer. Signs that there is more stand just right of `area`.
    pub(super) fn draw_body(&self, pen: &mut Pen<'_>, area: Rect, accent: Color) -> Buttons {
        let (lines, focus) = self.lines(area.width);
        let (room, notes) = (usize::from(area.height), self.note_height(area.width));
        let height =
            if room >= notes + FEWEST_LINES.min(lines.len()) { room - notes } else { room };
        let lead = if self.items.is_empty() { 0 } else { height / 2 };
        let first = focus.saturating_sub(lead).min(lines.len().saturating_sub(height));
        let shown = &lines[first..lines.len().min(first + height)];
        let mut buttons = Vec::new();
        for (line, y) in shown.iter().zip(area.y..) {
            match *line {
                Line::Blank => {}
                Line::Text(text, ink) => pen.centered(area, y, text, ink),
                Line::Row(row) => self.draw_row(pen, area, y, row, accent),
                Line::Item(index) => {
                    self.draw_item(pen, area, y, index, accent);
                    buttons.push((Rect { y, height: 1, ..area }, index));
                }
            }
        }
        let (margin, end) = (Rect { width: area.width + 1, ..area }, area.y + shown.len() as u16);
        if first > 0 {
            pen.right(margin, area.y, "▲", Ink::KEY);
        }
        if first + height < lines.len() {
            pen.right(margin, end.saturating_sub(1), "▼", Ink::KEY);
        }
        let note = self.items.get(self.place).map_or("", |item| &item.note);
        for (line, y) in wrap(note, area.width).into_iter().zip(end + 1..) {
            pen.centered(area, y, line, Ink::QUIET);
        }
        buttons
    }

    fn draw_row(&self, pen: &mut Pen<'_>, area: Rect, y: u16, row: &Row, accent: Color) {
        match row {
            Row::Heading(text) => _ = pen.left(area, y, text, Ink::new(accent).bold()),
            Row::Keys(keys, meaning) => {
                let column = self.key_width().min(area.width / 2).max(width(keys) + 1);
                pen.left(area, y, keys, Ink::KEY);
                pen.left(indented(area, column), y, meaning, Ink::TEXT);
            }
            Row::Score { who, points, is_marked } => {
                let ink = if *is_marked { Ink::NEWS } else { Ink::TEXT };
                pen.left(area, y, who, ink);
                pen.right(area, y, &format!(" {points} "), ink);
            }
            Row::Number(number) => digits::draw(pen, area, y, *number, Align::Center, Ink::NEWS),
            Row::Columns(texts) => columns(pen, area, y, [&texts[0], &texts[1]], Ink::TEXT),
            Row::Headings(texts) => columns(pen, area, y, *texts, Ink::new(accent).bold()),
            Row::Gap | Row::Text(_) | Row::Note(_) | Row::Picture(_) => {}
        }
    }

    fn draw_item(&self, pen: &mut Pen<'_>, area: Rect, y: u16, index: usize, accent: Color) {
        let Item { label, value, .. } = &self.items[index];
        let selected = Ink::new(accent).reversed().bold();
        let (sign, ink, value_ink) = if index == self.place {
            ('▶', selected, selected)
        } else {
            (' ', Ink::TEXT, Ink::QUIET)
        };
        pen.rule(area, y, ' ', ink);
        pen.right(Rect { width: area.width.saturating_sub(1), ..area }, y, value, value_ink);
        pen.left(area, y, &format!("{sign} {label} "), ink);
    }
}

fn columns(pen: &mut Pen<'_>, area: Rect, y: u16, [left, right]: [&str; 2], ink: Ink) {
    pen.left(Rect { width: (area.width / 2).saturating_sub(1), ..area }, y, left, ink);
    pen.left(indented(area, area.width / 2), y, right, ink);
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
