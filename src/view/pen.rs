//! Writes text into a buffer, clipped and with no allocation.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{self, Modifier};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::color::{Color, blend};
use super::glyphs::ascii_for;

/// The game paints its own background, so it reads the same under a light theme.
pub const BACKGROUND: Color = [0, 0, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub color: Color,
    pub modifier: Modifier,
}

impl Ink {
    pub const TEXT: Self = Self::new([208, 208, 208]);
    pub const QUIET: Self = Self::new([138, 138, 138]);
    pub const FAINT: Self = Self::new([78, 78, 78]);
    pub const KEY: Self = Self::new([255, 215, 135]);
    pub const HINT: Self = Self::new([135, 215, 255]);
    pub const NEWS: Self = Self::new([255, 255, 135]).bold();

    pub const fn new(color: Color) -> Self {
        Self { color, modifier: Modifier::empty() }
    }

    pub const fn bold(self) -> Self {
        Self { modifier: self.modifier.union(Modifier::BOLD), ..self }
    }

    /// Dark letters on a block of the colour. That shows even where there is no colour.
    pub const fn reversed(self) -> Self {
        Self { modifier: self.modifier.union(Modifier::REVERSED), ..self }
    }
}

pub fn rgb([red, green, blue]: Color) -> style::Color {
    style::Color::Rgb(red, green, blue)
}

/// How many cells `text` takes.
pub fn width(text: &str) -> u16 {
    if text.is_ascii() { text.len() } else { text.width() }.min(u16::MAX.into()) as u16
}

/// Breaks text at spaces into lines of at most `limit` cells. A longer word is broken anywhere.
pub fn wrap(text: &str, limit: u16) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += c.width().unwrap_or(0);
            at > 0 && used > limit.into()
        });
        let end = overflow.map_or(rest.len(), |(at, c)| {
            if c == ' ' { at } else { rest[..at].rfind(' ').unwrap_or(at) }
        });
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines
}

/// The characters that can be written. Others get a stand-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repertoire {
    All,
    /// None of the signs and lines that some terminals make two cells wide.
    Unambiguous,
    Ascii,
}

impl Repertoire {
    pub fn fit(self, c: char) -> char {
        match self {
            Self::All => c,
            Self::Unambiguous if c.width() == c.width_cjk() => c,
            Self::Unambiguous | Self::Ascii => ascii_for(c),
        }
    }
}

pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    repertoire: Repertoire,
}

impl<'a> Pen<'a> {
    pub fn new(buffer: &'a mut Buffer, repertoire: Repertoire) -> Self {
        Self { buffer, repertoire }
    }

    /// Whether large letters can be built of lines and blocks.
    pub fn has_lines(&self) -> bool {
        self.repertoire == Repertoire::All
    }

    pub fn repertoire(&self) -> Repertoire {
        self.repertoire
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// The cells of one row of `area`.
    pub fn row(&mut self, area: Rect, y: u16) -> &mut [Cell] {
        let row = Rect { y, height: 1, ..area }.intersection(area).intersection(self.buffer.area);
        if row.is_empty() {
            return &mut [];
        }
        let start = self.buffer.index_of(row.x, row.y);
        &mut self.buffer.content[start..start + usize::from(row.width)]
    }

    pub fn fill(&mut self, area: Rect, background: Color) {
        for y in area.top()..area.bottom() {
            for cell in self.row(area, y) {
                cell.reset();
                cell.bg = rgb(background);
            }
        }
    }

    /// Darkens all that has been drawn, so that what is drawn next stands out.
    pub fn dim(&mut self) {
        for cell in &mut self.buffer.content {
            for color in [&mut cell.fg, &mut cell.bg] {
                if let style::Color::Rgb(red, green, blue) = *color {
                    *color = rgb(blend([red, green, blue], BACKGROUND, 0.5));
                }
            }
        }
    }

    /// Writes from the left of `area`, and tells how many cells that took.
    pub fn left(&mut self, area: Rect, y: u16, text: &str, ink: Ink) -> u16 {
        let repertoire = self.repertoire;
        let cells = self.row(area, y);
        let mut used = 0;
        for c in text.chars() {
            let c = repertoire.fit(c);
            // Control characters have no width, so nobody's text can carry one to the terminal.
            let cells_needed = c.width().unwrap_or(0);
            let Some(target) = cells.get_mut(used..used + cells_needed) else { break };
            for (cell, c) in target.iter_mut().zip([c, ' ']) {
                cell.set_char(c);
                (cell.fg, cell.modifier) = (rgb(ink.color), ink.modifier);
            }
            used += cells_needed;
        }
        used as u16
    }

    pub fn right(&mut self, area: Rect, y: u16, text: &str, ink: Ink) {
        self.left(indented(area, area.width.saturating_sub(width(text))), y, text, ink);
    }

    pub fn centered(&mut self, area: Rect, y: u16, text: &str, ink: Ink) {
        self.left(indented(area, area.width.saturating_sub(width(text)) / 2), y, text, ink);
    }

    /// A bar that is `share` full, with `note` at its end.
    pub fn bar(&mut self, area: Rect, y: u16, share: f64, note: &str, ink: Ink) {
        let room = Rect { width: area.width.saturating_sub(width(note) + 1), ..area };
        let full = (f64::from(room.width) * share.min(1.0)).round() as u16;
        self.rule(room, y, '─', Ink::FAINT);
        self.rule(Rect { width: full, ..room }, y, '━', ink);
        self.right(area, y, note, ink);
    }

    /// One character all along a row of `area`.
    pub fn rule(&mut self, area: Rect, y: u16, c: char, ink: Ink) {
        let c = self.repertoire.fit(c);
        for cell in self.row(area, y) {
            cell.set_char(c);
            (cell.fg, cell.modifier) = (rgb(ink.color), ink.modifier);
        }
    }
}

/// `area` without its first `by` columns.
pub fn indented(area: Rect, by: u16) -> Rect {
    let by = by.min(area.width);
    Rect { x: area.x + by, width: area.width - by, ..area }
}
