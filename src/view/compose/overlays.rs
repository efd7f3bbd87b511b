//! What is laid over a finished picture, and is no part of the game in it.

use glam::DVec2;

use crate::view::board::Board;
use crate::view::color::Color;
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Picture};

const GHOST: Color = [175, 175, 215];
const NOTE: Color = [255, 215, 95];

/// As a share of the table's longer side. In 24 rows, a smaller ring would be a few stray dots.
const SMALLEST_GHOST: f64 = 1.0 / 48.0;

/// A line at the top of the backbox's status.
pub fn add_status(picture: &mut Picture, line: String) {
    if let Board::Pinball(backbox) = &mut picture.board {
        backbox.status.insert(0, line);
    }
}

pub fn set_ghost_score(picture: &mut Picture, score: u64) {
    if let Board::Pinball(backbox) = &mut picture.board {
        backbox.ghost = Some(score);
    }
}

/// Hollow and faint, so that it is never taken for the ball.
pub fn draw_ghost(picture: &mut Picture, center: DVec2, radius: f64) {
    let radius = radius.max(picture.art.size.max_element() * SMALLEST_GHOST);
    picture.marks.push(Mark::new(Figure::Ring { center, radius }, GHOST));
}

/// Rings a place on the table, and says what it is.
pub fn point_out(picture: &mut Picture, center: DVec2, radius: f64, words: &str) {
    picture.marks.push(Mark::new(Figure::Ring { center, radius }, NOTE));
    picture.labels.push(Label::new(center, &format!(" {words} "), NOTE, LabelStyle::Lit));
}
