//! The logo, and the menu below it.

use ratatui::layout::{Margin, Rect};

use super::card::{Buttons, Card};
use super::color::Color;
use super::panels::Panels;
use super::pen::{Ink, Pen, indented, width};

/// The columns that it needs beside the table.
pub const WIDTH: u16 = 36;

/// The most rows that it spreads over, and the fewest that have room for the logo.
const TALLEST: u16 = 26;
const WITH_LOGO: u16 = 22;

const LOGO: [&str; 3] = [
    "▄▀▀▀▄ ▄▀▀▀▄ █▀▀▀▄ ▄▀▀▀▄ █▄ ▄█",
    "█     █▄▄▄█ █▄▄▄▀ █   █ █ ▀ █",
    "▀▄▄▄▀ █   █ █  ▀▄ ▀▄▄▄▀ █   █",
];

#[rustfmt::skip]
const ASCII_LOGO: [&str; 3] = [
    r" ___   ___   ___   ___  _   _",
    r"|     |___| |___) |   | |\ /|",
    r"|___  |   | |  \  |___| | V |",
];

/// One for each letter.
const COLORS: [Color; 5] =
    [[255, 95, 135], [255, 135, 95], [255, 215, 0], [95, 255, 175], [0, 215, 255]];
const LETTER_WIDTH: usize = 6;

const ACCENT: Color = [255, 215, 0];

pub fn draw(pen: &mut Pen<'_>, panels: Panels, menu: &Card) -> Buttons {
    let Panels::Side(area) = panels else { return menu.draw(pen, pen.area(), ACCENT) };
    let spare_rows = area.height.saturating_sub(TALLEST);
    let area = area.inner(Margin::new((area.width - (WIDTH - 4)) / 2, spare_rows / 2));
    let mut y = area.y;
    if area.height >= WITH_LOGO {
        logo(pen, indented(area, (area.width - width(LOGO[0])) / 2), y + 1);
        y += LOGO.len() as u16 + 2;
    }
    pen.rule(area, y, '─', Ink::FAINT);
    pen.centered(area, y, &format!(" {} ", menu.title), Ink::TEXT.bold());
    pen.centered(area, area.bottom() - 1, &menu.footer, Ink::QUIET);
    let top = y + 1 + u16::from(area.height >= WITH_LOGO);
    menu.draw_body(pen, Rect { y: top, height: area.bottom() - 1 - top, ..area }, ACCENT)
}

fn logo(pen: &mut Pen<'_>, area: Rect, top: u16) {
    for (row, y) in if pen.has_lines() { LOGO } else { ASCII_LOGO }.into_iter().zip(top..) {
        for (index, color) in COLORS.into_iter().enumerate() {
            let letter: String =
                row.chars().skip(index * LETTER_WIDTH).take(LETTER_WIDTH).collect();
            pen.left(indented(area, (index * LETTER_WIDTH) as u16), y, &letter, Ink::new(color));
        }
    }
}
