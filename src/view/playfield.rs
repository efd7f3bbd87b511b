//! The table itself. What never moves is drawn once, on a `Canvas`; each frame lays the rest over it.

use glam::{DVec2, IVec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{self, Modifier};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

use super::camera::Camera;
use super::color::{Color, blend};
use super::frame::Look;
use super::glyphs::dots_of;
use super::ground;
use super::layout::{CELL, Layout, cells};
use super::lettering::{Caption, Lettering};
use super::patches::{Patch, Patches};
use super::pen::{Pen, indented, rgb, width};
use super::picture::{Art, Picture};
use super::raster::Raster;
use super::sprites::{self, Depth};
use crate::profile::Glyphs;

const CELL_DOTS: IVec2 = IVec2::new(2, 4);

#[derive(Debug, Default)]
pub struct Playfield {
    /// The revision of the art that `still` shows.
    revision: u64,
    raster: Raster,
    patches: Patches,
    ground: Vec<Color>,
    lettering: Lettering,
    /// The cell of the picture that is at the top left of `field`: the camera's, unless jolted.
    corner: IVec2,
    camera: Camera,
    field: Rect,
}

/// Art, as something for a `Canvas` to draw.
pub struct Still<'a>(pub &'a Art, pub Raster);

impl Shape for Still<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        for mark in &self.0.marks {
            self.1
                .trace(mark, |dot| painter.paint(dot.x as usize, dot.y as usize, rgb(mark.color)));
        }
    }
}

impl Playfield {
    /// Works out the new frame. Gives the parts of the window that differ from the last, or `None`
    /// if the whole view has moved.
    pub fn update(&mut self, layout: &Layout, look: Look, picture: &Picture) -> Option<Vec<Rect>> {
        let last_view = (self.revision, self.raster.scale, self.field, self.corner);
        if (self.revision, self.raster.scale) != (picture.art.revision, layout.scale) {
            self.draw_still(&picture.art, layout.scale);
        }
        self.field = layout.field;
        self.aim(look, picture);
        let rewritten = self.lettering.update(picture, layout.scale, look);
        self.patches.clear();
        sprites::trace(&self.raster, look, picture, |at, color, depth| {
            self.patches.plot(at, color, depth)
        });
        let is_steady = last_view == (self.revision, self.raster.scale, self.field, self.corner);
        is_steady.then(|| self.changes(&rewritten))
    }

    /// Follows the lowest ball.
    fn aim(&mut self, look: Look, picture: &Picture) {
        let window = IVec2::new(self.field.width.into(), self.field.height.into());
        let moving = picture.balls.iter().filter(|ball| !ball.trail.is_empty());
        let lowest = moving.max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        let cell = lowest.map(|ball| self.raster.dot(ball.position).div_euclid(CELL_DOTS));
        self.camera.follow(cell, window, self.raster.size / CELL_DOTS);
        let jolt = IVec2::new(picture.jolt.0.into(), picture.jolt.1.into());
        self.corner = self.camera.0 - if look.reduced_motion { IVec2::ZERO } else { jolt };
    }

    fn changes(&self, rewritten: &[Caption]) -> Vec<Rect> {
        let captions = rewritten.iter().map(|Caption { start, text, .. }| {
            // It may have been moved in from the window's side, by up to its length.
            (start.y, start.x - i32::from(width(text))..start.x + 2 * i32::from(width(text)))
        });
        // One more cell on each side takes in the other half of a wide letter.
        let runs = self.patches.changes().into_iter().chain(captions);
        let areas =
            runs.map(|(y, run)| self.on_screen(IVec2::new(run.start - 1, y), run.len() as i32 + 2));
        areas.filter(|area| !area.is_empty()).collect()
    }

    /// As much as is in sight of `count` cells of the picture, from `start` rightwards.
    fn on_screen(&self, start: IVec2, count: i32) -> Rect {
        let (Rect { x, y, width, height }, start) = (self.field, start - self.corner);
        let [left, right] =
            [start.x, start.x + count.max(0)].map(|x| x.clamp(0, width.into()) as u16);
        match u16::try_from(start.y) {
            Ok(row) if row < height => Rect::new(x + left, y + row, right - left, 1),
            _ => Rect::ZERO,
        }
    }

    pub fn paint_whole(&self, pen: &mut Pen<'_>, look: Look, picture: &Picture) {
        self.paint(pen, &[self.field], look, picture);
    }

    /// Puts these parts of the window's frame in the buffer.
    pub fn paint(&self, pen: &mut Pen<'_>, areas: &[Rect], look: Look, picture: &Picture) {
        // With no colour, a ball of blocks would be lost among walls of blocks.
        let is_outlined = look.is_monochrome && look.glyphs == Glyphs::HalfBlock;
        let glyphs = if is_outlined { Glyphs::Ascii } else { look.glyphs };
        for &area in areas {
            pen.fill(area, picture.art.floor);
            (area.top()..area.bottom()).for_each(|y| self.paint_row(pen, area, y, glyphs));
        }
        for caption in &self.lettering.captions {
            let y = i32::from(self.field.y) + caption.start.y - self.corner.y;
            if areas.iter().any(|area| (area.top().into()..area.bottom().into()).contains(&y)) {
                self.write(pen, caption);
            }
        }
        self.paint_balls(pen, look.glyphs, picture);
    }

    pub fn place_at(&self, cell: Position) -> Option<DVec2> {
        let offset = IVec2::new(
            i32::from(cell.x) - i32::from(self.field.x),
            i32::from(cell.y) - i32::from(self.field.y),
        );
        self.field
            .contains(cell)
            .then(|| ((offset + self.camera.0).as_dvec2() + 0.5) * CELL / self.raster.scale)
    }

    fn draw_still(&mut self, art: &Art, scale: DVec2) {
        let area = Rect::from((Position::ORIGIN, cells(art.size * scale)));
        self.revision = art.revision;
        self.raster =
            Raster { scale, size: IVec2::new(area.width.into(), area.height.into()) * CELL_DOTS };
        let mut buffer = Buffer::empty(area);
        let still = Still(art, self.raster);
        Canvas::default()
            .marker(Marker::Braille)
            .paint(|canvas| canvas.draw(&still))
            .render(area, &mut buffer);
        self.ground = ground::colors(art, &self.raster);
        let still = buffer.content.iter().map(|cell| match cell.fg {
            style::Color::Rgb(red, green, blue) => Patch {
                dots: cell.symbol().chars().next().map_or(0, dots_of),
                color: [red, green, blue],
                depth: Depth::Table,
            },
            _ => Patch::default(),
        });
        self.patches = Patches::new(self.raster.size / CELL_DOTS, still);
    }

    fn paint_row(&self, pen: &mut Pen<'_>, area: Rect, y: u16, glyphs: Glyphs) {
        let start =
            self.corner + IVec2::new((area.x - self.field.x).into(), (y - self.field.y).into());
        // Solid blocks are so much brighter than dots that they would outshine the ball.
        let is_solid = matches!(glyphs, Glyphs::HalfBlock | Glyphs::Octant);
        for (cell, x) in pen.row(area, y).iter_mut().zip(start.x..) {
            // A jolt can leave the window's edge with nothing in it.
            let Some((patch, index)) = self.patches.get(start.with_x(x)) else { continue };
            let ground = self.ground[index];
            cell.bg = rgb(ground);
            if patch.dots != 0 {
                cell.set_char(patch.glyph(glyphs));
                cell.fg =
                    rgb(if is_solid { blend(patch.color, ground, 0.35) } else { patch.color });
            }
        }
    }

    /// Puts the balls back on top of any label.
    fn paint_balls(&self, pen: &mut Pen<'_>, glyphs: Glyphs, picture: &Picture) {
        for ball in &picture.balls {
            let (corner, dots) = sprites::ball_box(&self.raster, ball);
            let [first, last] = [corner, corner + dots - 1].map(|dot| dot.div_euclid(CELL_DOTS));
            let first = first.max(self.corner);
            for y in first.y..=last.y {
                let area = self.on_screen(first.with_y(y), last.x - first.x + 1);
                for (cell, x) in pen.row(area, area.y).iter_mut().zip(first.x..) {
                    if let Some((patch, _)) = self.patches.get(IVec2::new(x, y))
                        && patch.depth == Depth::Ball
                    {
                        cell.set_char(patch.glyph(glyphs));
                        (cell.fg, cell.modifier) = (rgb(patch.color), Modifier::BOLD);
                        // Among so many letters, only a block stands out.
                        cell.modifier.set(Modifier::REVERSED, patch.glyph(glyphs) == '@');
                    }
                }
            }
        }
    }

    /// A caption that runs over the window's side is moved in.
    fn write(&self, pen: &mut Pen<'_>, caption: &Caption) {
        let (start, cells) = (caption.start - self.corner, width(&caption.text));
        if let Ok(row) = u16::try_from(start.y)
            && (1 - i32::from(cells)..self.field.width.into()).contains(&start.x)
        {
            let column = start.x.min(self.field.width.saturating_sub(cells).into()).max(0) as u16;
            let y = self.field.y.saturating_add(row);
            pen.left(indented(self.field, column), y, &caption.text, caption.ink);
        }
    }
}
