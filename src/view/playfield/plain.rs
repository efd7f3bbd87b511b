//! The same picture drawn the plain way, all of it on a `Canvas` in every frame. The benchmarks
//! measure the game against this.

use glam::IVec2;
use ratatui::layout::Position;
use ratatui::style::Modifier;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

use super::{CELL_DOTS, Playfield, Still};
use crate::game::scene::{Color, Scene};
use crate::view::Look;
use crate::view::pen::{Pen, rgb};
use crate::view::sprites::{self, Depth};

struct Dots<'a>(&'a [(IVec2, Color, Depth)], Depth);

impl Shape for Dots<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        for &(dot, color, _) in self.0.iter().filter(|dot| dot.2 == self.1) {
            painter.paint(dot.x as usize, dot.y as usize, rgb(color));
        }
    }
}

impl Playfield {
    /// Only for a table that is shown whole, in braille. The floor's colours are still cached.
    pub(super) fn draw_plainly(&self, pen: &mut Pen<'_>, look: Look, scene: &Scene) {
        let mut dots = Vec::new();
        sprites::trace(&self.raster, look, scene, |dot, color, depth| {
            dots.extend(self.raster.holds(dot).then_some((dot, color, depth)));
        });
        let canvas = Canvas::default().marker(Marker::Braille).paint(|canvas| {
            canvas.draw(&Dots(&dots, Depth::Trail));
            canvas.draw(&Still(&scene.art, self.raster));
            canvas.draw(&Dots(&dots, Depth::Table));
            canvas.layer();
            canvas.draw(&Dots(&dots, Depth::Ball));
        });
        pen.render(canvas, self.field);
        for (y, colors) in (self.field.y..).zip(self.ground.chunks(self.field.width.into())) {
            pen.row(self.field, y)
                .iter_mut()
                .zip(colors)
                .for_each(|(cell, &color)| cell.bg = rgb(color));
        }
        let cells = dots.iter().filter(|dot| dot.2 == Depth::Ball).map(|dot| dot.0 / CELL_DOTS);
        let places = cells.map(|cell| Position::new(cell.x as u16, self.field.y + cell.y as u16));
        let balls: Vec<_> =
            places.map(|at| (at, pen.row(self.field, at.y)[usize::from(at.x)].clone())).collect();
        self.lettering.captions.iter().for_each(|caption| self.write(pen, caption));
        for (at, mut cell) in balls {
            cell.modifier = Modifier::BOLD;
            pen.row(self.field, at.y)[usize::from(at.x)] = cell;
        }
    }
}
