//! The table itself. What never moves is drawn once, on a `Canvas`; each frame starts from a copy
//! of that and adds the rest.

#[cfg(feature = "bench")]
mod plain;

use glam::{DVec2, IVec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{self, Modifier};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Painter, Shape};

use super::camera::Camera;
use super::glyphs::{Dots, dot, dots_of, glyph};
use super::layout::{CELL, Layout, cells};
use super::pen::{Ink, Pen, indented, rgb, width};
use super::raster::Raster;
use super::sprites::{self, Depth};
use super::{Look, ground};
use crate::profile::Glyphs;
use crate::scene::{Art, Color, Label, LabelStyle, Scene, blend};

/// A blinking label changes every so many ticks.
const BLINK_TICKS: u64 = 20;

const CELL_DOTS: IVec2 = IVec2::new(2, 4);

/// One cell of the picture. It has a single colour, which belongs to its nearest dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Patch {
    dots: Dots,
    color: Color,
    depth: Depth,
}

#[derive(Debug, Default)]
pub struct Playfield {
    /// The revision of the art that `still` shows.
    revision: u64,
    raster: Raster,
    still: Vec<Patch>,
    ground: Vec<Color>,
    frame: Vec<Patch>,
    /// The frame before, the cell that was at its top left, and its labels with their blink.
    last_frame: Vec<Patch>,
    last_corner: IVec2,
    last_labels: (Vec<Label>, bool),
    camera: Camera,
    field: Rect,
    #[cfg(feature = "bench")]
    pub is_plain: bool,
}

/// Art, as something for a `Canvas` to draw.
struct Still<'a>(&'a Art, Raster);

impl Shape for Still<'_> {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        for mark in &self.0.marks {
            self.1
                .trace(mark, |dot| painter.paint(dot.x as usize, dot.y as usize, rgb(mark.color)));
        }
    }
}

impl Playfield {
    pub fn draw(&mut self, pen: &mut Pen<'_>, layout: &Layout, look: Look, scene: &Scene) {
        if (self.revision, self.raster.scale) != (scene.art.revision, layout.scale) {
            self.draw_still(&scene.art, layout.scale);
        }
        self.field = layout.field;
        #[cfg(feature = "bench")]
        if self.is_plain {
            return self.draw_plainly(pen, look, scene);
        }
        let corner = self.prepare(look, scene);
        self.paint(pen, corner, look.glyphs, |_| true);
        self.finish(pen, corner, look, scene);
    }

    /// Draws only the rows that have changed, and gives them. `None` if the whole view has moved.
    pub fn draw_changes(
        &mut self,
        pen: &mut Pen<'_>,
        look: Look,
        scene: &Scene,
    ) -> Option<Vec<Rect>> {
        let corner = self.prepare(look, scene);
        if corner != self.last_corner || corner != self.camera.0 {
            return None;
        }
        let columns = (self.raster.size.x / 2) as usize;
        let rows = self.frame.chunks(columns).zip(self.last_frame.chunks(columns));
        let mut changed: Vec<bool> = rows.map(|(row, last)| row != last).collect();
        let (labels, was_dim) = &self.last_labels;
        let blinks = *was_dim != is_blink_dim(scene);
        if blinks || *labels != scene.labels {
            for label in labels.iter().chain(&scene.labels) {
                changed
                    .get_mut(self.cell_of(label.at).y as usize)
                    .into_iter()
                    .for_each(|row| *row = true);
            }
        }
        let shown =
            (self.field.top()..self.field.bottom()).zip(changed.iter().skip(corner.y as usize));
        let areas: Vec<Rect> =
            shown.filter(|row| *row.1).map(|(y, _)| Rect { y, height: 1, ..self.field }).collect();
        areas.iter().for_each(|&area| pen.fill(area, scene.art.floor));
        self.paint(pen, corner, look.glyphs, |y| areas.iter().any(|area| area.y == y));
        self.finish(pen, corner, look, scene);
        Some(areas)
    }

    /// Works out the new frame, and gives the cell that is at its top left.
    fn prepare(&mut self, look: Look, scene: &Scene) -> IVec2 {
        let (picture, window) = (
            self.raster.size / CELL_DOTS,
            IVec2::new(self.field.width.into(), self.field.height.into()),
        );
        let lowest = scene
            .balls
            .iter()
            .filter(|ball| !ball.trail.is_empty())
            .max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        self.camera.follow(lowest.map(|ball| self.cell_of(ball.position)), window, picture);
        self.compose(look, scene);
        let jolt = if look.reduced_motion {
            IVec2::ZERO
        } else {
            IVec2::new(scene.jolt.0.into(), scene.jolt.1.into())
        };
        self.camera.0 - jolt
    }

    fn finish(&mut self, pen: &mut Pen<'_>, corner: IVec2, look: Look, scene: &Scene) {
        for label in &scene.labels {
            self.write(pen, corner, label, look, scene);
        }
        self.paint_balls(pen, corner, look.glyphs, scene);
        if self.last_labels.0 != scene.labels {
            self.last_labels.0.clone_from(&scene.labels);
        }
        (self.last_corner, self.last_labels.1) = (corner, is_blink_dim(scene));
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

    fn cell_of(&self, place: DVec2) -> IVec2 {
        self.raster.dot(place).div_euclid(CELL_DOTS)
    }

    fn draw_still(&mut self, art: &Art, scale: f64) {
        let area = Rect::from((Position::ORIGIN, cells(art.size, scale)));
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
        self.still.clear();
        self.still.extend(buffer.content.iter().map(|cell| match cell.fg {
            style::Color::Rgb(red, green, blue) => Patch {
                dots: cell.symbol().chars().next().map_or(0, dots_of),
                color: [red, green, blue],
                depth: Depth::Table,
            },
            _ => Patch::default(),
        }));
    }

    fn compose(&mut self, look: Look, scene: &Scene) {
        std::mem::swap(&mut self.frame, &mut self.last_frame);
        self.frame.clone_from(&self.still);
        let (frame, size) = (&mut self.frame, self.raster.size);
        sprites::trace(&self.raster, look, scene, |at, color, depth| {
            if (at.cmpge(IVec2::ZERO) & at.cmplt(size)).all() {
                let patch = &mut frame[((at.y >> 2) * (size.x >> 1) + (at.x >> 1)) as usize];
                // Any other dot in the ball's cell would take its colour and blur its outline.
                if depth == Depth::Ball && patch.depth != Depth::Ball {
                    patch.dots = 0;
                }
                patch.dots |= dot(at.x, at.y);
                if depth >= patch.depth {
                    (patch.color, patch.depth) = (color, depth);
                }
            }
        });
    }

    /// Copies the picture to the screen, from the cell `corner`.
    fn paint(
        &self,
        pen: &mut Pen<'_>,
        corner: IVec2,
        glyphs: Glyphs,
        wants_row: impl Fn(u16) -> bool,
    ) {
        let (columns, shown) = ((self.raster.size.x / 2) as usize, corner.max(IVec2::ZERO));
        let rows =
            self.frame.chunks(columns).zip(self.ground.chunks(columns)).skip(shown.y as usize);
        // A jolt can leave the first row or column of the window with nothing in it.
        let window = indented(self.field, (shown.x - corner.x) as u16);
        for (y, (patches, ground)) in (window.top() + (shown.y - corner.y) as u16..window.bottom())
            .zip(rows)
            .filter(|row| wants_row(row.0))
        {
            for (cell, (patch, &ground)) in
                pen.row(window, y).iter_mut().zip(patches.iter().zip(ground).skip(shown.x as usize))
            {
                cell.bg = rgb(ground);
                if patch.dots != 0 {
                    cell.set_char(patch.glyph(glyphs));
                    // Solid blocks are so much brighter than dots that they would outshine the ball.
                    let is_solid = matches!(glyphs, Glyphs::HalfBlock | Glyphs::Octant);
                    cell.fg =
                        rgb(if is_solid { blend(patch.color, ground, 0.35) } else { patch.color });
                }
            }
        }
    }

    /// Puts the balls back on top of any label.
    fn paint_balls(&self, pen: &mut Pen<'_>, corner: IVec2, glyphs: Glyphs, scene: &Scene) {
        let picture = self.raster.size / CELL_DOTS;
        for ball in &scene.balls {
            let (first, dots) = sprites::ball_box(&self.raster, ball);
            let first_shown = first.div_euclid(CELL_DOTS).max(corner).max(IVec2::ZERO);
            let last = (first + dots - 1).div_euclid(CELL_DOTS).min(picture - 1);
            for row in first_shown.y..=last.y {
                let cells = pen.row(self.field, self.field.y + (row - corner.y) as u16);
                for column in first_shown.x..=last.x {
                    let patch = self.frame[(row * picture.x + column) as usize];
                    if let Some(cell) = cells
                        .get_mut((column - corner.x) as usize)
                        .filter(|_| patch.depth == Depth::Ball)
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

    fn write(&self, pen: &mut Pen<'_>, corner: IVec2, label: &Label, look: Look, scene: &Scene) {
        let ink = match label.style {
            LabelStyle::Plain => Ink::new(label.color),
            LabelStyle::Lit => Ink::new(label.color).reversed().bold(),
            LabelStyle::Beckoning if !look.reduced_motion && is_blink_dim(scene) => {
                Ink::new(blend(label.color, scene.art.floor, 0.5))
            }
            LabelStyle::Floating if look.reduced_motion => return,
            LabelStyle::Beckoning | LabelStyle::Floating => Ink::new(label.color).bold(),
        };
        let cells = width(&label.text);
        let start = self
            .cell_of(label.at - DVec2::X * f64::from(cells.saturating_sub(1)) / self.raster.scale)
            - corner;
        if let Ok(row) = u16::try_from(start.y)
            && (-i32::from(cells)..self.field.width.into()).contains(&start.x)
        {
            let column = start.x.min(self.field.width.saturating_sub(cells).into()).max(0) as u16;
            pen.left(
                indented(self.field, column),
                self.field.y.saturating_add(row),
                &label.text,
                ink,
            );
        }
    }
}

fn is_blink_dim(scene: &Scene) -> bool {
    scene.tick / BLINK_TICKS % 2 == 1
}

impl Patch {
    fn glyph(&self, glyphs: Glyphs) -> char {
        match (glyphs, self.depth) {
            (Glyphs::Ascii, Depth::Ball) if self.dots.count_ones() >= 3 => '@',
            (Glyphs::Ascii, Depth::Ball) => ' ',
            // Coarse glyphs would make a trail as heavy as a wall.
            (Glyphs::Ascii, Depth::Trail) => '.',
            (Glyphs::HalfBlock, Depth::Trail) => '·',
            _ => glyph(glyphs, self.dots),
        }
    }
}
