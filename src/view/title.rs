//! The logo under a night sky, and the menu below it.

use ratatui::layout::{Margin, Position, Rect, Size};

use super::blocks::Blocks;
use super::card::{Buttons, Card};
use super::color::{BLACK, Color, blend};
use super::frame::Look;
use super::panels::Panels;
use super::pen::{Ink, Pen, indented};
use crate::profile::ColorDepth;

/// The columns that it needs beside the table, and those in which its logo is twice as large.
pub const WIDTH: u16 = 36;
pub const WIDEST: u16 = 76;

/// The most rows that its menu spreads over, and the fewest that have room for the logo too.
const TALLEST_MENU: u16 = 21;
const WITH_LOGO: u16 = 22;

#[rustfmt::skip]
const ASCII_LOGO: [&str; 3] = [
    r" ___   ___   ___   ___  _   _",
    r"|     |___| |___) |   | |\ /|",
    r"|___  |   | |  \  |___| | V |",
];

/// From the top of the letters to their foot, and the same for the ball that stands for the O.
const SUNSET: [Color; 4] = [[255, 215, 0], [255, 175, 0], [255, 95, 95], [255, 0, 135]];
const STEEL: [Color; 4] = [[238, 238, 238], [215, 215, 255], [175, 175, 215], [135, 135, 215]];

/// Where the ball is in the logo, in shares of its width.
const BALL: std::ops::Range<f64> = 0.55..0.77;

const ACCENT: Color = [255, 215, 0];
const SKY: [Color; 3] = [[30, 12, 72], [6, 4, 24], [44, 6, 44]];
const STAR: Ink = Ink::new([95, 95, 175]);

/// Fills an area of the window with its part of the sky.
pub fn sky(pen: &mut Pen<'_>, area: Rect, look: Look) {
    /// About one cell in so many has a star.
    const SPARSENESS: u32 = 47;
    let height = f64::from(pen.area().height);
    for y in area.top()..area.bottom() {
        let down = 2.0 * f64::from(y) / height;
        let color = blend(SKY[down as usize], SKY[down as usize + 1], down.fract());
        pen.fill(
            Rect { y, height: 1, ..area },
            if look.color == ColorDepth::True { color } else { BLACK },
        );
        for x in (area.left()..area.right()).filter(|_| look.color != ColorDepth::None) {
            let lot = (u32::from(x) << 16 | u32::from(y)).wrapping_mul(0x9e37_79b9);
            let lot = (lot ^ lot >> 15).wrapping_mul(0x85eb_ca6b) >> 8;
            if lot.is_multiple_of(SPARSENESS) {
                pen.left(
                    indented(area, x - area.x),
                    y,
                    if lot.is_multiple_of(5) { "+" } else { "·" },
                    STAR,
                );
            }
        }
    }
}

pub fn draw(pen: &mut Pen<'_>, panels: Panels, menu: &Card, look: Look) -> Buttons {
    let Panels::Side(panel) = panels else { return menu.draw(pen, pen.area(), ACCENT) };
    sky(pen, panel, look);
    let room = Size::new(panel.width - 2, if panel.height >= 30 { 7 } else { 4 });
    let blocks = Blocks::fitted(pen, "carom", room);
    let logo_rows = match &blocks {
        _ if panel.height < WITH_LOGO => 0,
        Some(blocks) => blocks.size().height + 1 + u16::from(panel.height >= 30),
        None => ASCII_LOGO.len() as u16 + 2,
    };
    let spare_rows = panel.height.saturating_sub(TALLEST_MENU + logo_rows);
    let whole = panel.inner(Margin::new((panel.width - (WIDTH - 4)) / 2, spare_rows / 2));
    // No star must pass for a part of the menu.
    (whole.top()..whole.bottom()).for_each(|y| pen.rule(whole, y, ' ', Ink::TEXT));
    if logo_rows > 0 {
        logo(pen, Rect { y: whole.y + 1, ..panel }, blocks);
    }
    let area = Rect { y: whole.y + logo_rows, height: whole.height - logo_rows, ..whole };
    pen.rule(area, area.y, '─', STAR);
    pen.centered(area, area.y, &format!(" {} ", menu.title), Ink::TEXT.bold());
    pen.centered(area, area.bottom() - 1, &menu.footer, Ink::QUIET);
    let top = area.y + 1 + u16::from(logo_rows > 0);
    menu.draw_body(pen, Rect { y: top, height: area.bottom() - 1 - top, ..area }, ACCENT)
}

fn logo(pen: &mut Pen<'_>, area: Rect, blocks: Option<Blocks>) {
    let Some(blocks) = blocks else {
        for ((row, color), y) in ASCII_LOGO.into_iter().zip(SUNSET).zip(area.y..) {
            pen.centered(area, y, row, Ink::new(color));
        }
        return;
    };
    let corner = Position::new(area.x + (area.width - blocks.size().width) / 2, area.y);
    blocks.draw(pen, corner, |across, down| {
        let (colors, place) = (if BALL.contains(&across) { STEEL } else { SUNSET }, 3.0 * down);
        blend(colors[place as usize], colors[(place as usize + 1).min(3)], place.fract())
    });
}
