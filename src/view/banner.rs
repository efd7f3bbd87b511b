//! Words across the whole window, for a finale or a tilt.

use std::f64::consts::TAU;

use glam::DVec2;
use ratatui::layout::{Position, Rect, Size};

use super::blocks::Blocks;
use super::color::{BLACK, Color, blend, ember, in_cube};
use super::frame::Look;
use super::light::background;
use super::pen::{Ink, Pen, rgb, width, wrap};
use super::picture::Banner;
use crate::profile::ColorDepth;

const RAYS: f64 = 12.0;

/// The top of its letters. It is bright, but never as bright as the ball.
const SHINE: Color = [255, 255, 175];

/// It keeps to the upper part of `field`, so that the flippers stay in sight. Rays fill the window
/// around that.
pub fn draw(pen: &mut Pen<'_>, field: Rect, banner: &Banner, look: Look) {
    let window = pen.area();
    let room = Size::new(window.width - 2, (field.height * 2 / 5).max(4));
    let lines = set(pen, &banner.words.to_uppercase(), room);
    let letters = lines.iter().map(|line| line.size().height).sum::<u16>().max(1);
    let height = letters + 2 + u16::from(!banner.note.is_empty());
    let band =
        Rect { y: field.y + (field.height * 3 / 4).saturating_sub(height) / 2, height, ..window };
    let band = band.intersection(window);
    if banner.has_rays && look.is_lively() && look.color != ColorDepth::None {
        rays(pen, field, band, banner.color, look.color);
    }
    pen.fill(band, if look.color == ColorDepth::True { ember(banner.color, 24) } else { BLACK });
    let ink = Ink::new(banner.color);
    pen.rule(band, band.y, '━', ink);
    pen.rule(band, band.bottom() - 1, '━', ink);
    let mut y = band.y + 1;
    for line in &lines {
        let corner = Position::new((window.width - line.size().width) / 2, y);
        let top = if banner.has_rays { SHINE } else { banner.color };
        line.draw(pen, corner, |_, down| in_cube(blend(top, banner.color, down)));
        y += line.size().height;
    }
    // The words are also there as text, for whatever reads the screen aloud.
    let words = format!(" {} ", banner.words);
    match lines[..] {
        [] => pen.centered(band, y, &words, ink.bold().reversed()),
        _ => pen.centered(band, band.bottom() - 1, &words, ink),
    }
    pen.centered(band, band.y + 1 + letters, &banner.note, Ink::NEWS);
}

/// The words on one line or else on two, or none if they cannot be set in blocks.
fn set(pen: &Pen<'_>, words: &str, room: Size) -> Vec<Blocks> {
    let halves = (width(words) / 2..width(words)).map(|limit| wrap(words, limit));
    let is_whole = |lines: &Vec<&str>| lines.len() == 2 && lines.join(" ") == words;
    let ways = std::iter::once(vec![words]).chain(halves.filter(is_whole).take(1));
    let fitted = |lines: Vec<&str>| {
        let room = Size { height: room.height / lines.len() as u16, ..room };
        // Two lines are of one size, so the longer decides it.
        let all: Option<Vec<_>> =
            lines.iter().map(|line| Blocks::fitted(pen, line, room)).collect();
        let height = all?.iter().map(|line| line.size().height).min()?;
        lines.iter().map(|line| Blocks::fitted(pen, line, Size { height, ..room })).collect()
    };
    ways.into_iter().find_map(fitted).unwrap_or_default()
}

/// They go behind whatever is written beside the table.
fn rays(pen: &mut Pen<'_>, field: Rect, band: Rect, color: Color, depth: ColorDepth) {
    let (window, tone) = (pen.area(), rgb(background(ember(color, 90), depth)));
    let middle = DVec2::new(window.width.into(), f64::from(2 * band.y + band.height)) / 2.0;
    for y in window.top()..window.bottom() {
        for (cell, x) in pen.row(window, y).iter_mut().zip(0..) {
            let offset = (DVec2::new(x.into(), y.into()) + 0.5 - middle) * DVec2::new(1.0, 2.0);
            if !field.contains(Position::new(x, y))
                && (offset.to_angle() / TAU * RAYS + 0.25).rem_euclid(1.0) > 0.5
            {
                cell.bg = tone;
            }
        }
    }
}
