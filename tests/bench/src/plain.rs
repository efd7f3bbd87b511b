//! The game's picture drawn the plain way: all of it on a `Canvas`, in every frame.

use carom::bench::layout::{Layout, cells};
use carom::bench::lettering::Lettering;
use carom::bench::pen::{BACKGROUND, Pen, Repertoire, indented, rgb, width};
use carom::bench::playfield::Still;
use carom::bench::raster::Raster;
use carom::bench::sprites::{self, Depth};
use carom::bench::{Color, Hud, Look, Picture, backbox, ground};
use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

const CELL_DOTS: IVec2 = IVec2::new(2, 4);

/// The dots that lie at one depth.
struct Dots<'a>(&'a [(IVec2, Color, Depth)], Depth);

impl Shape for Dots<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        for &(dot, color, _) in self.0.iter().filter(|dot| dot.2 == self.1) {
            painter.paint(dot.x as usize, dot.y as usize, rgb(color));
        }
    }
}

/// Only for a table that is shown whole, in braille. The floor's colours and the places of the
/// labels are still cached.
pub struct PlainView {
    look: Look,
    layout: Layout,
    raster: Raster,
    ground: Vec<Color>,
    lettering: Lettering,
}

impl PlainView {
    pub fn new(area: Rect, look: Look, first: &Picture) -> Self {
        let layout = Layout::for_game(area, first, look);
        let size = cells(first.art.size * layout.scale);
        let size = IVec2::new(size.width.into(), size.height.into()) * CELL_DOTS;
        let raster = Raster { scale: layout.scale, size };
        let ground = ground::colors(&first.art, &raster);
        Self { look, layout, raster, ground, lettering: Lettering::default() }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, picture: &Picture, hud: &Hud) {
        let (area, field) = (buffer.area, self.layout.field);
        Pen::new(buffer, Repertoire::All).fill(area, BACKGROUND);
        let mut dots = Vec::new();
        sprites::trace(&self.raster, self.look, picture, |dot, color, depth| {
            dots.extend(self.raster.holds(dot).then_some((dot, color, depth)));
        });
        let canvas = Canvas::default().marker(Marker::Braille).paint(|canvas| {
            canvas.draw(&Dots(&dots, Depth::Trail));
            canvas.draw(&Still(&picture.art, self.raster));
            canvas.draw(&Dots(&dots, Depth::Table));
            canvas.layer();
            canvas.draw(&Dots(&dots, Depth::Ball));
        });
        canvas.render(field, buffer);
        for (at, &color) in field.positions().zip(&self.ground) {
            buffer[at].bg = rgb(color);
        }
        let cells = dots.iter().filter(|dot| dot.2 == Depth::Ball).map(|dot| dot.0 / CELL_DOTS);
        let places = cells.map(|it| Position::new(field.x + it.x as u16, field.y + it.y as u16));
        let balls: Vec<_> = places.map(|at| (at, buffer[at].clone())).collect();
        let pen = &mut Pen::new(buffer, Repertoire::All);
        self.write_labels(pen, picture);
        backbox::draw(pen, self.layout.panels, picture, &picture.readout, hud);
        for (at, mut cell) in balls {
            cell.modifier = Modifier::BOLD;
            buffer[at] = cell;
        }
    }

    fn write_labels(&mut self, pen: &mut Pen<'_>, picture: &Picture) {
        let field = self.layout.field;
        self.lettering.update(picture, self.layout.scale, self.look);
        for caption in self.lettering.captions.iter().filter(|caption| caption.start.y >= 0) {
            let last = field.width.saturating_sub(width(&caption.text));
            let column = caption.start.x.clamp(0, last.into()) as u16;
            let y = field.y + caption.start.y as u16;
            pen.left(indented(field, column), y, &caption.text, caption.ink);
        }
    }
}
