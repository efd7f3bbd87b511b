//! Messages that stand over everything else.

use ratatui::layout::Rect;

use super::frame::SMALLEST;
use super::pen::{BACKGROUND, Ink, Pen, indented, wrap};

const INK: Ink = Ink::new([255, 175, 95]).reversed();

/// Writes a message across the foot of the window.
pub fn draw(pen: &mut Pen<'_>, text: &str) {
    let area = pen.area();
    let lines = wrap(text, area.width.saturating_sub(2));
    let shown = lines.len().min(usize::from(area.height / 3));
    for (line, y) in lines.into_iter().take(shown).zip(area.bottom() - shown as u16..) {
        // Reversed letters take the colour of the ground.
        pen.fill(Rect { y, height: 1, ..area }, BACKGROUND);
        pen.rule(area, y, ' ', INK);
        pen.left(indented(area, 1), y, line, INK);
    }
}

/// Fills a window that is too small to play in.
pub fn too_small(pen: &mut Pen<'_>) {
    let area = pen.area();
    pen.fill(area, BACKGROUND);
    let text = format!(
        "Window too small: {}x{}, needs {}x{}",
        area.width, area.height, SMALLEST.width, SMALLEST.height
    );
    let lines = wrap(&text, area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (line, y) in lines.into_iter().zip(top..) {
        pen.centered(area, y, line, Ink::TEXT);
    }
}
