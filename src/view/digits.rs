//! Numbers three rows tall.

use ratatui::layout::Rect;

use super::pen::{Ink, Pen, indented};

pub const HEIGHT: u16 = 3;

/// The digits from 0 to 9, side by side.
type Font = [&'static str; HEIGHT as usize];

const WIDE: Font = [
    "┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛╺━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛",
];

#[rustfmt::skip]
const NARROW: Font = [
    "┏┓╺┓┏┓┏┓╻╻┏╸┏┓┏┓┏┓┏┓",
    "┃┃ ┃┏┛ ┫┗┫┗┓┣┓ ┃┣┫┗┫",
    "┗┛ ╹┗╸┗┛ ╹┗┛┗┛ ╹┗┛┗┛",
];

#[rustfmt::skip]
const ASCII: Font = [
    " _     _  _     _  _  _  _  _ ",
    "| |  | _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
];

/// Where a number stands in its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Center,
    Right,
}

/// Draws `number` from row `y`, in the widest font that fits, or else as plain text.
pub fn draw(pen: &mut Pen<'_>, area: Rect, y: u16, number: u64, align: Align, ink: Ink) {
    let text = number.to_string();
    let count = text.len() as u16;
    let fonts: &[(Font, u16)] =
        if pen.has_lines() { &[(WIDE, 3), (NARROW, 2)] } else { &[(ASCII, 3)] };
    let Some(&(font, width)) = fonts.iter().find(|font| font.1 * count <= area.width) else {
        return pen.centered(area, y + 1, &text, ink.bold());
    };
    let spare = area.width - width * count;
    let area = indented(area, if align == Align::Right { spare } else { spare / 2 });
    for (row, y) in font.into_iter().zip(y..) {
        let glyph = |digit: u8| {
            row.chars().skip(usize::from(digit - b'0') * usize::from(width)).take(width.into())
        };
        pen.left(area, y, &text.bytes().flat_map(glyph).collect::<String>(), ink);
    }
}
