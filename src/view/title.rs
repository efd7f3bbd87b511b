//! The logo and the main menu.

use ratatui::layout::{Margin, Rect};

use super::Card;
use super::layout::Panels;
use super::pen::{Ink, Pen, indented, width};
use crate::scene::Color;

/// The columns that it needs beside the table.
pub const WIDTH: u16 = 34;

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

/// `covered` says that another card is on top, which would only be muddled by a second menu.
pub fn draw(pen: &mut Pen<'_>, panels: Panels, menu: &Card, covered: bool) {
    let Panels::Side(area) = panels else {
        if !covered {
            menu.draw(pen, pen.area(), ACCENT);
        }
        return;
    };
    let area = area.inner(Margin::new((area.width - width(LOGO[0])) / 2, 0));
    let rows = menu.rows.len() as u16 + 1;
    let gap = u16::from(area.height >= rows + 10);
    let mut y = area.y + area.height.saturating_sub(rows + 6 + 2 * gap) / 2;
    for row in if pen.ascii { ASCII_LOGO } else { LOGO } {
        for (index, color) in COLORS.into_iter().enumerate() {
            let letter: String =
                row.chars().skip(index * LETTER_WIDTH).take(LETTER_WIDTH).collect();
            pen.left(indented(area, (index * LETTER_WIDTH) as u16), y, &letter, Ink::new(color));
        }
        y += 1;
    }
    pen.centered(area, y + gap, "carom: pinball and squash", Ink::QUIET);
    if !covered {
        let top = y + 2 + 2 * gap;
        let height = rows.min(area.bottom().saturating_sub(top + 1));
        menu.draw_rows(pen, Rect { y: top, height, ..area }, ACCENT);
        pen.centered(area, top + height, &menu.footer, Ink::QUIET);
    }
}
