//! A rival's table, beside the player's own.

use ratatui::layout::Rect;

use super::frame::Look;
use super::layout::Layout;
use super::pen::{BACKGROUND, Ink, Pen};
use super::picture::Picture;
use super::playfield::Playfield;
use crate::profile::Effects;

#[derive(Debug, Default)]
pub struct Beside {
    playfield: Playfield,
    caption: String,
}

impl Beside {
    /// Draws it, and tells where. Unless `is_whole`, only what has changed is drawn.
    pub fn draw(
        &mut self,
        pen: &mut Pen<'_>,
        (layout, picture, caption): (Layout, &Picture, &str),
        look: Look,
        is_whole: bool,
    ) -> Vec<Rect> {
        // It must not draw the eye, or many bytes, from the player's own.
        let effects = look.effects.max(Effects::Steady);
        let look = Look { effects, reduced_motion: true, velocity_arrow: false, ..look };
        let changes = self.playfield.update(&layout, look, picture).filter(|_| !is_whole);
        let mut areas = changes.unwrap_or_else(|| vec![layout.field]);
        self.playfield.paint(pen, &areas, look, picture);
        for row in layout.panels.areas().filter(|_| is_whole || self.caption != caption) {
            pen.fill(row, BACKGROUND);
            pen.centered(row, row.y, caption, Ink::HINT);
            areas.push(row);
        }
        caption.clone_into(&mut self.caption);
        areas
    }
}
