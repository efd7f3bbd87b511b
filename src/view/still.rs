//! What never moves, drawn once on a `Canvas`.

use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

use super::color::Color;
use super::frame::Look;
use super::glyphs::{ascii_for, dots_of};
use super::lettering::starts;
use super::patches::{Patch, Patches};
use super::pen::{rgb, width};
use super::picture::{Art, Label, LabelStyle, Role};
use super::raster::Raster;
use super::sprites::Depth;
use crate::profile::{ColorDepth, Glyphs};

/// The art's marks at one depth, as something for a `Canvas` to draw.
pub struct Still<'a>(pub &'a Art, pub Raster, pub Depth);

impl Shape for Still<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        let Self(art, raster, depth) = *self;
        for mark in
            art.marks.iter().filter(|it| (it.role == Role::Decor) == (depth == Depth::Decor))
        {
            raster
                .trace(mark, |dot| painter.paint(dot.x as usize, dot.y as usize, rgb(mark.color)));
        }
    }
}

/// Decoration shows only in the cells that nothing solid is in.
pub fn patches(art: &Art, raster: Raster) -> Patches {
    let area = Rect::new(0, 0, raster.cells().x as u16, raster.cells().y as u16);
    let [solid, decor] = [Depth::Table, Depth::Decor].map(|depth| {
        let (mut buffer, still) = (Buffer::empty(area), Still(art, raster, depth));
        let canvas = Canvas::default().marker(Marker::Braille).paint(|canvas| canvas.draw(&still));
        canvas.render(area, &mut buffer);
        buffer.content.into_iter().map(move |cell| {
            let style::Color::Rgb(red, green, blue) = cell.fg else { return None };
            let dots = cell.symbol().chars().next().map_or(0, dots_of);
            Some(Patch { dots, color: [red, green, blue], depth })
        })
    });
    let front = solid.zip(decor).map(|(solid, decor)| solid.or(decor).unwrap_or_default());
    Patches::new(raster.cells(), front)
}

/// The painted letters and the index of the cell that each is in, in order. Each has one cell, so a
/// wide one gets a stand-in.
pub fn letters(art: &Art, raster: Raster, look: Look) -> Vec<(usize, char, Color)> {
    let (cells, mut letters) = (raster.cells(), Vec::new());
    let shows = |(label, _): &(&Label, IVec2)| match label.style {
        LabelStyle::Pointer => !raster.is_fine(),
        // With no colour to fade them, or among ASCII, other letters would pass for parts.
        _ => look.color != ColorDepth::None && look.glyphs != Glyphs::Ascii,
    };
    for (label, start) in
        art.lettering.iter().zip(starts(&art.lettering, raster.scale)).filter(shows)
    {
        for (c, x) in label.text.chars().zip(start.x..).filter(|letter| letter.0 != ' ') {
            let at = start.with_x(x);
            let c = if width(c.encode_utf8(&mut [0; 4])) == 1 { c } else { ascii_for(c) };
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(cells).all() {
                letters.push(((at.y * cells.x + at.x) as usize, c, label.color));
            }
        }
    }
    letters.sort_by_key(|letter| letter.0);
    letters
}
