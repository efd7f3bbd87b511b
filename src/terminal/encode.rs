//! Turns frames into as few bytes as will make a terminal show them.
//!
//! Only the cells that changed are sent. They go out grouped by style, because a change of colour
//! costs more bytes than a move, and each move takes the shortest of the sequences that would do.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

use super::palette::{Ground, Paint};
use crate::profile::{Abilities, Dialect};

/// These bracket a frame, so that the terminal shows all of it at once.
const BEGIN: &[u8] = b"\x1b[?2026h";
const END: &[u8] = b"\x1b[?2026l";

/// How many changes are weighed to find the next to send.
const LOOKAHEAD: usize = 16;

/// A cell as the view drew it, packed for quick comparison. A blank one has no ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shown {
    glyph: char,
    modifier: Modifier,
    fg: Color,
    bg: Color,
}

impl Shown {
    /// Unlike any cell, so that one which holds it is sent.
    const UNKNOWN: Self =
        Self { glyph: '\0', modifier: Modifier::empty(), fg: Color::Reset, bg: Color::Reset };

    fn of(cell: &Cell) -> Self {
        let glyph = cell.symbol().chars().next().unwrap_or(' ');
        if glyph == ' ' && !cell.modifier.contains(Modifier::REVERSED) {
            return Self { glyph, bg: cell.bg, ..Self::UNKNOWN };
        }
        Self { glyph, modifier: cell.modifier, fg: cell.fg, bg: cell.bg }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    bg: Paint,
    reversed: bool,
    bold: bool,
    fg: Paint,
}

impl Style {
    fn of(shown: Shown, abilities: Abilities) -> Self {
        let style = Self {
            bg: Paint::fit(shown.bg, abilities.color, Ground::Back),
            reversed: shown.modifier.contains(Modifier::REVERSED),
            bold: shown.modifier.contains(Modifier::BOLD),
            fg: Paint::fit(shown.fg, abilities.color, Ground::Fore),
        };
        match style.fg {
            _ if abilities.dialect != Dialect::LinuxConsole => style,
            // Reversed, brightness would go to the dark letters, and bright black to no block.
            Paint::Basic(8) if style.reversed => Self { bold: false, fg: Paint::Basic(7), ..style },
            Paint::Basic(index) => {
                Self { bold: index >= 8 && !style.reversed, fg: Paint::Basic(index % 8), ..style }
            }
            Paint::Default => Self { bold: style.bold && !style.reversed, ..style },
            Paint::Indexed(_) | Paint::Rgb(_) => Self { bold: false, ..style },
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Change {
    style: Style,
    at: Position,
    glyph: char,
    /// Whether any ink will do, since none of it shows.
    is_blank: bool,
}

impl Change {
    /// The style to send it in, if the terminal is in `current`.
    fn style_after(&self, current: Style) -> Style {
        if self.is_blank {
            Style { bg: self.style.bg, reversed: false, ..current }
        } else {
            self.style
        }
    }
}

/// Knows what one terminal is showing.
#[derive(Debug, Default)]
pub struct Encoder {
    cells: Vec<Shown>,
    width: u16,
    /// What the terminal was taken to be when it was sent those.
    abilities: Abilities,
    /// Unset when they are not known.
    cursor: Option<Position>,
    style: Option<Style>,
    changes: Vec<Change>,
}

impl Encoder {
    /// Makes the next update send everything.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Whether it holds a whole frame like this one, so that the next need only be its changes.
    pub fn knows(&self, frame: &Buffer, abilities: Abilities) -> bool {
        (self.width, self.cells.len(), self.abilities)
            == (frame.area.width, frame.content.len(), abilities)
    }

    /// Appends the bytes that turn the last frame into this one: none, if they are the same. Only
    /// `areas` of the frame are looked at.
    pub fn update(
        &mut self,
        frame: &Buffer,
        areas: &[Rect],
        abilities: Abilities,
        out: &mut Vec<u8>,
    ) {
        if !self.knows(frame, abilities) {
            *self = Self {
                cells: vec![Shown::UNKNOWN; frame.content.len()],
                width: frame.area.width,
                abilities,
                ..Self::default()
            };
        }
        for &area in areas {
            self.find_changes(frame, area);
        }
        if self.changes.is_empty() {
            return;
        }
        // Some fonts' blocks overhang their cells and leave slivers in the blanks beside them,
        // so a new screen is painted whole.
        if areas == [frame.area]
            && (self.cells.len() / 2..self.cells.len()).contains(&self.changes.len())
        {
            self.changes.clear();
            self.cells.fill(Shown::UNKNOWN);
            self.find_changes(frame, frame.area);
        }
        let mut changes = std::mem::take(&mut self.changes);
        changes.sort_unstable_by_key(|change| (change.style, change.at.y, change.at.x));
        out.extend_from_slice(BEGIN);
        for next in 0..changes.len() {
            self.bring_cheapest_first(&mut changes[next..]);
            let change = changes[next];
            self.move_to(change.at, out);
            self.restyle(&change, out);
            out.extend_from_slice(change.glyph.encode_utf8(&mut [0; 4]).as_bytes());
            // Terminals disagree about where the cursor is after the last column or a wide glyph.
            let is_sure = change.at.x + 1 < self.width && self.is_narrow(change.glyph);
            self.cursor = is_sure.then_some(Position::new(change.at.x + 1, change.at.y));
        }
        out.extend_from_slice(END);
        // A whole screen's worth is not kept for the few cells of an ordinary frame.
        changes.clear();
        changes.shrink_to(256);
        self.changes = changes;
    }

    /// Of the first few changes, puts first the one that takes fewest bytes to get to. The others
    /// keep their order, so that cells of one style stay together.
    fn bring_cheapest_first(&self, changes: &mut [Change]) {
        let (Some(style), Some(cursor)) = (self.style, self.cursor) else { return };
        let cost = |change: &Change| {
            let (down, across) = (change.at.y.abs_diff(cursor.y), change.at.x.abs_diff(cursor.x));
            let is_near = (1..=3).contains(&cursor.x.wrapping_sub(change.at.x));
            let sideways = if is_near { across } else { 4 * across.min(1) };
            let wanted = change.style_after(style);
            (down.min(4) + sideways).min(8)
                + 14 * u16::from(wanted.bg != style.bg)
                + 10 * u16::from(wanted.fg != style.fg)
                + 3 * u16::from(wanted.bold != style.bold)
                + 3 * u16::from(wanted != style)
        };
        let costs = changes.iter().take(LOOKAHEAD).map(cost).enumerate();
        let cheapest = costs.min_by_key(|&(_, cost)| cost).map_or(0, |(index, _)| index);
        changes[..=cheapest].rotate_right(1);
    }

    /// Puts the cursor in a column, of whichever row is cheapest.
    pub fn park(&mut self, column: u16, out: &mut Vec<u8>) {
        let to = Position::new(column, self.cursor.map_or(0, |cursor| cursor.y));
        self.move_to(to, out);
        self.cursor = (column < self.width).then_some(to);
    }

    /// Whether a glyph is sure to take one cell. Terminals that widen ambiguous characters disagree
    /// on which those are, but none of them is ASCII or braille.
    fn is_narrow(&self, glyph: char) -> bool {
        match self.abilities.is_ambiguous_wide {
            true => glyph.is_ascii() || ('\u{2800}'..='\u{28ff}').contains(&glyph),
            false => glyph.width() == Some(1),
        }
    }

    fn find_changes(&mut self, frame: &Buffer, area: Rect) {
        let width = usize::from(self.width.max(1));
        let rows =
            frame.content.chunks(width).zip(self.cells.chunks_mut(width)).skip(area.y.into());
        for ((cells, known), y) in rows.zip(area.top()..area.bottom()) {
            for x in usize::from(area.left())..usize::from(area.right()) {
                let shown = Shown::of(&cells[x]);
                if shown == known[x] {
                    continue;
                }
                let was_wide = std::mem::replace(&mut known[x], shown).glyph.width() == Some(2);
                if let Some(next) = known.get_mut(x + 1).filter(|_| was_wide) {
                    *next = Shown::UNKNOWN;
                }
                if x > 0 && known[x - 1].glyph.width() == Some(2) {
                    continue;
                }
                let at = Position::new(x as u16, y);
                let is_blank = shown.glyph == ' ' && shown.modifier.is_empty();
                let mut style = Style::of(shown, self.abilities);
                // A blank goes out with the cell before it, which saves a move.
                if let Some(last) = self
                    .changes
                    .last()
                    .filter(|last| is_blank && last.style.bg == style.bg && !last.style.reversed)
                {
                    style = last.style;
                }
                self.changes.push(Change { style, at, glyph: shown.glyph, is_blank });
            }
        }
    }

    fn move_to(&self, to: Position, out: &mut Vec<u8>) {
        let absolute = 4 + digits(to.y + 1) + digits(to.x + 1);
        let Some(from) = self.cursor else { return jump(to, out) };
        let start = out.len();
        match i32::from(to.y) - i32::from(from.y) {
            0 => {}
            // Output is raw, so a line feed keeps the column.
            down @ 1..=3 if self.abilities.dialect != Dialect::WindowsConsole => {
                out.extend(std::iter::repeat_n(b'\n', down as usize));
            }
            -1 => out.extend_from_slice(b"\x1bM"),
            rows => sequence(rows.unsigned_abs() as u16, if rows > 0 { b'B' } else { b'A' }, out),
        }
        match i32::from(to.x) - i32::from(from.x) {
            0 => {}
            _ if to.x == 0 => out.push(b'\r'),
            back @ -3..=-1 => out.extend(std::iter::repeat_n(0x08, back.unsigned_abs() as usize)),
            columns => {
                sequence(columns.unsigned_abs() as u16, if columns > 0 { b'C' } else { b'D' }, out)
            }
        }
        if out.len() - start >= absolute {
            out.truncate(start);
            jump(to, out);
        }
    }

    fn restyle(&mut self, change: &Change, out: &mut Vec<u8>) {
        let wanted = change.style_after(self.style.unwrap_or_default());
        if self.style == Some(wanted) {
            return;
        }
        out.extend_from_slice(b"\x1b[");
        let old = self.style.replace(wanted).unwrap_or_else(|| {
            out.extend_from_slice(b"0;");
            Style::default()
        });
        for (was, is, on, off) in
            [(old.bold, wanted.bold, "1;", "22;"), (old.reversed, wanted.reversed, "7;", "27;")]
        {
            if was != is {
                out.extend_from_slice(if is { on } else { off }.as_bytes());
            }
        }
        for (was, is, ground) in
            [(old.fg, wanted.fg, Ground::Fore), (old.bg, wanted.bg, Ground::Back)]
        {
            if was != is {
                is.write(ground, out);
                out.push(b';');
            }
        }
        out.pop();
        out.push(b'm');
    }
}

fn digits(number: u16) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

fn decimal(number: u16, out: &mut Vec<u8>) {
    if number >= 10 {
        decimal(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}

/// A sequence with one count, which can be left out if it is 1.
fn sequence(count: u16, command: u8, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1b[");
    if count != 1 {
        decimal(count, out);
    }
    out.push(command);
}

fn jump(to: Position, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1b[");
    decimal(to.y + 1, out);
    out.push(b';');
    decimal(to.x + 1, out);
    out.push(b'H');
}
