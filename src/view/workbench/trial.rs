//! A table in play on the workbench, lit as in any game.

use glam::DVec2;

use super::dots::Dots;
use super::drawing::draw_pointer;
use super::panel::Line;
use super::viewport::Viewport;
use super::words::{ACCENT, Tone};
use crate::document::grouped;
use crate::game::stage::Readout;
use crate::view::board::Board;
use crate::view::frame::Look;
use crate::view::layout::Layout;
use crate::view::panels::Panels;
use crate::view::pen::Pen;
use crate::view::picture::{Figure, Mark, Picture};
use crate::view::playfield::Playfield;
use crate::view::sprites::Depth;

#[derive(Debug)]
pub struct TrialView {
    pub picture: Picture,
    /// It must show the whole table.
    pub viewport: Viewport,
    pub pointer: Option<DVec2>,
    /// Where a throw starts, and the place that it is aimed at.
    pub throw: Option<[DVec2; 2]>,
}

impl TrialView {
    pub(super) fn draw(&self, pen: &mut Pen<'_>, look: Look, playfield: &mut Playfield) {
        let (field, ball_size) = (self.viewport.field(), self.picture.art.ball_size);
        let layout = Layout { field, scale: self.viewport.scale, panels: Panels::Side(field) };
        playfield.update(&layout, look, &self.picture);
        playfield.paint_whole(pen, look, &self.picture);
        if let Some([from, to]) = self.throw {
            let mut dots = Dots::new(self.viewport, ball_size);
            for figure in [Figure::Line(from, to), Figure::Ring { center: from, radius: ball_size }]
            {
                dots.trace(Mark::new(figure, ACCENT), Depth::Table);
            }
            dots.paint(pen, look.glyphs);
        }
        self.pointer.into_iter().for_each(|place| draw_pointer(pen, &self.viewport, place));
    }
}

/// What a backbox or a scoreboard would say first, and the ball's figures.
pub fn headlines(picture: &Picture) -> (Vec<Line>, Line) {
    let lines = match &picture.board {
        Board::Pinball(backbox) => {
            let goal = backbox.goal.as_ref().map_or(Line::default(), |goal| {
                Line::new(&goal.text, format!("{}/{}", goal.done, goal.needed))
            });
            let score = backbox.scores.get(backbox.player).copied().unwrap_or(0);
            vec![Line::new(backbox.ball_number(), grouped(score)), goal.toned(Tone::News)]
        }
        Board::Squash(board) => {
            let sides =
                board.sides.iter().map(|side| Line::new(&side.name, side.points.to_string()));
            sides
                .chain([Line::new(board.call.unwrap_or(&board.news), "").toned(Tone::News)])
                .collect()
        }
        Board::Sandbox(dials) => {
            vec![Line::new("Balls", dials.balls.to_string()), Line::new("Gravity", &dials.gravity)]
        }
    };
    let Readout { speed, position: DVec2 { x, y }, decimals, .. } = picture.readout;
    let figures = Line::new(
        format!("Speed {speed:.decimals$}"),
        format!("at {x:.decimals$}, {y:.decimals$}"),
    );
    (lines, figures.toned(Tone::Quiet))
}
