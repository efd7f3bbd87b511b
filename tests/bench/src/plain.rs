//! An unlit table drawn the plain way: all of it on a `Canvas`, in every frame.

use carom::bench::layout::{Layout, cells};
use carom::bench::lettering::Lettering;
use carom::bench::pen::{BACKGROUND, Pen, Repertoire, indented, rgb, width};
use carom::bench::raster::Raster;
use carom::bench::sprites::{self, Depth, Wake};
use carom::bench::still::Still;
use carom::bench::{Color, Hud, Look, Picture, backbox};
use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

/// The dots that lie at one depth.
struct Dots<'a>(&'a [(IVec2, Color, Depth)], Depth);

impl Shape for Dots<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        for &(dot, color, _) in self.0.iter().filter(|dot| dot.2 == self.1) {
            painter.paint(dot.x as usize, dot.y as usize, rgb(color));
        }
    }
}

/// Only for a table that is shown whole, in braille. Its floor is one colour, its lines are one dot
/// thick, and it has no decoration, display or banner. The places of the labels are still cached.
pub struct PlainView {
    look: Look,
    layout: Layout,
    raster: Raster,
    wake: Wake,
    lettering: Lettering,
}

impl PlainView {
    pub fn new(area: Rect, look: Look, first: &Picture) -> Self {
        let layout = Layout::for_game(area, first, look);
        let size = cells(first.art.size * layout.scale);
        let size = IVec2::new(size.width.into(), size.height.into());
        let raster = Raster { weight: 1, ..Raster::new(layout.scale, size, first.art.ball_size) };
        Self { look, layout, raster, wake: Wake::default(), lettering: Lettering::default() }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, picture: &Picture, hud: &Hud) {
        let (area, field) = (buffer.area, self.layout.field);
        Pen::new(buffer, Repertoire::All).fill(area, BACKGROUND);
        let mut dots = Vec::new();
        sprites::trace(&self.raster, self.look, picture, &mut self.wake, |dot, color, depth| {
            dots.extend(self.raster.holds(dot).then_some((dot, color, depth)));
        });
        let canvas = Canvas::default().marker(Marker::Braille).paint(|canvas| {
            canvas.draw(&Dots(&dots, Depth::Trail));
            canvas.draw(&Still(&picture.art, self.raster, Depth::Table));
            canvas.draw(&Dots(&dots, Depth::Table));
            canvas.layer();
            canvas.draw(&Dots(&dots, Depth::Ball));
        });
        canvas.background_color(rgb(picture.art.floor)).render(field, buffer);
        let pen = &mut Pen::new(buffer, Repertoire::All);
        self.write_labels(pen, picture);
        backbox::draw(pen, self.layout.panels, picture, &picture.readout, hud);
    }

    fn write_labels(&mut self, pen: &mut Pen<'_>, picture: &Picture) {
        let field = self.layout.field;
        self.lettering.update(picture, &self.raster, self.look);
        for caption in self.lettering.captions.iter().filter(|caption| caption.start.y >= 0) {
            let last = field.width.saturating_sub(width(&caption.text));
            let column = caption.start.x.clamp(0, last.into()) as u16;
            let y = field.y + caption.start.y as u16;
            pen.left(indented(field, column), y, &caption.text, caption.ink);
        }
    }
}
