//! The table itself. Each frame lays what moves over what does not, on a lit floor.

use glam::{DVec2, IVec2};
use ratatui::layout::{Position, Rect};
use ratatui::style::{self, Modifier};

use super::camera::Camera;
use super::color::{Color, blend, legible, peak, with_peak};
use super::frame::Look;
use super::layout::{CELL, Layout, cells};
use super::lettering::{Caption, Lettering};
use super::light::{Floor, Tile, background};
use super::patches::{Patch, Patches};
use super::pen::{Pen, indented, rgb, width};
use super::picture::{Art, Picture};
use super::raster::{CELL_DOTS, Raster};
use super::sprites::{self, Depth, Wake};
use super::still;
use crate::profile::{ColorDepth, Effects, Glyphs};

/// A cell with this many dots of something solid is filled in behind them, to this level.
const BODY_DOTS: u32 = 6;
const BODY_LEVEL: u8 = 98;

/// What the table's dots fade to after a tilt.
const DEAD_INK: Color = [135, 95, 95];

/// All that the still picture depends on: the art's revision, the scale, the colours, the glyphs,
/// and whether the floor is bare.
type Setting = (u64, DVec2, ColorDepth, Glyphs, bool);

#[derive(Debug, Default)]
pub struct Playfield {
    setting: Setting,
    raster: Raster,
    patches: Patches,
    wake: Wake,
    floor: Floor,
    letters: Vec<(usize, char, Color)>,
    lettering: Lettering,
    /// The cell of the picture that is at the top left of `field`: the camera's, unless jolted.
    corner: IVec2,
    camera: Camera,
    field: Rect,
    has_banner: bool,
    /// Whether no dot and no label differs from the last frame.
    pub is_still: bool,
}

impl Playfield {
    /// Works out the new frame. Gives the parts of the window that differ from the last, or `None`
    /// if the whole view has moved.
    pub fn update(&mut self, layout: &Layout, look: Look, picture: &Picture) -> Option<Vec<Rect>> {
        let last_view = (self.setting, self.field, self.corner);
        let setting = (
            picture.art.revision,
            layout.scale,
            look.color,
            look.glyphs,
            look.effects == Effects::Bare,
        );
        if std::mem::replace(&mut self.setting, setting) != setting {
            self.draw_still(&picture.art, layout.scale, look);
        }
        let last_jolt = self.corner - self.camera.0;
        self.field = layout.field;
        self.aim(look, picture);
        let rewritten = self.lettering.update(picture, &self.raster, look);
        self.patches.clear();
        sprites::trace(&self.raster, look, picture, &mut self.wake, |at, color, depth| {
            self.patches.plot(at, color, depth)
        });
        let mut changed: Vec<u32> = self.patches.changed().collect();
        let is_steady = last_view == (self.setting, self.field, self.corner);
        self.is_still = is_steady && changed.is_empty() && rewritten.is_empty();
        let has_banner = picture.banner.is_some();
        let is_upheaval = std::mem::replace(&mut self.has_banner, has_banner) != has_banner
            || self.corner - self.camera.0 != last_jolt;
        self.floor.charge(if is_upheaval { layout.field.area() as usize } else { changed.len() });
        self.floor.update(&picture.lighting, picture.tick, look, &mut changed);
        is_steady.then(|| self.areas(changed, &rewritten))
    }

    /// Follows the lowest ball.
    fn aim(&mut self, look: Look, picture: &Picture) {
        let window = IVec2::new(self.field.width.into(), self.field.height.into());
        let moving = picture.balls.iter().filter(|ball| !ball.trail.is_empty());
        let lowest = moving.max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        let cell = lowest.map(|ball| self.raster.dot(ball.position).div_euclid(CELL_DOTS));
        self.camera.follow(cell, window, self.raster.cells());
        let jolt = IVec2::new(picture.jolt.0.into(), picture.jolt.1.into());
        self.corner = self.camera.0 - if look.is_lively() { jolt } else { IVec2::ZERO };
    }

    /// The parts of the window that hold these cells and captions.
    fn areas(&self, mut cells: Vec<u32>, rewritten: &[Caption]) -> Vec<Rect> {
        cells.sort_unstable();
        let columns = self.raster.cells().x as u32;
        let column = |index: u32| (index % columns) as i32;
        let runs = cells.chunk_by(|a, b| b - a <= 3 && a / columns == b / columns);
        let runs = runs
            .map(|run| ((run[0] / columns) as i32, column(run[0])..column(run[run.len() - 1]) + 1));
        let captions = rewritten.iter().map(|Caption { start, text, .. }| {
            // It may have been moved in from the window's side, by up to its length.
            (start.y, start.x - i32::from(width(text))..start.x + 2 * i32::from(width(text)))
        });
        // One more cell on each side takes in the other half of a wide letter.
        let areas = runs
            .chain(captions)
            .map(|(y, run)| self.on_screen(IVec2::new(run.start - 1, y), run.len() as i32 + 2));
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
        let is_outlined = look.color == ColorDepth::None && look.glyphs == Glyphs::HalfBlock;
        let glyphs = if is_outlined { Glyphs::Ascii } else { look.glyphs };
        for &area in areas {
            pen.fill(area, picture.art.floor);
            (area.top()..area.bottom())
                .for_each(|y| self.paint_row(pen, area, y, Look { glyphs, ..look }));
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

    fn draw_still(&mut self, art: &Art, scale: DVec2, look: Look) {
        let size = cells(art.size * scale);
        let size = IVec2::new(size.width.into(), size.height.into());
        self.raster = Raster::new(scale, size, art.ball_size);
        self.patches = still::patches(art, self.raster);
        self.floor = Floor::new(art, self.raster, look);
        self.letters = still::letters(art, self.raster, look);
    }

    fn paint_row(&self, pen: &mut Pen<'_>, area: Rect, y: u16, look: Look) {
        let start =
            self.corner + IVec2::new((area.x - self.field.x).into(), (y - self.field.y).into());
        // Solid blocks are so much brighter than dots that they would outshine the ball.
        let is_solid = matches!(look.glyphs, Glyphs::HalfBlock | Glyphs::Octant);
        let (repertoire, can_shade) = (pen.repertoire(), pen.has_lines());
        for (cell, x) in pen.row(area, y).iter_mut().zip(start.x..) {
            // A jolt moves the dots, and leaves the floor, which would cost far more to send.
            let at = start.with_x(x);
            let Some((_, under)) = self.patches.get(at + self.camera.0 - self.corner) else {
                continue;
            };
            let patch = self.patches.get(at).unwrap_or_default().0;
            let Tile { color: ground, shading, is_dead } = self.floor.tile(under);
            cell.bg = rgb(body(patch, look, self.raster.is_fine())
                .filter(|_| !is_dead)
                .unwrap_or(ground));
            let (glyph, ink) = if patch.dots != 0 {
                let ink = if is_solid { blend(patch.color, ground, 0.35) } else { patch.color };
                (patch.glyph(look.glyphs), ink)
            } else if let Ok(place) = self.letters.binary_search_by_key(&under, |letter| letter.0) {
                (repertoire.fit(self.letters[place].1), self.letters[place].2)
            } else if let Some(ink) = shading.filter(|_| can_shade) {
                ('░', ink)
            } else {
                continue;
            };
            cell.set_char(glyph);
            cell.fg = rgb(if is_dead && patch.dots != 0 { DEAD_INK } else { ink });
        }
    }

    /// Puts the balls back on top of any label or banner.
    pub fn paint_balls(&self, pen: &mut Pen<'_>, glyphs: Glyphs, picture: &Picture) {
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
            let area =
                Rect { width: cells, ..indented(self.field, column) }.intersection(self.field);
            pen.left(area, y, &caption.text, caption.ink);
            for cell in
                pen.row(area, y).iter_mut().filter(|it| !it.modifier.contains(Modifier::REVERSED))
            {
                if let style::Color::Rgb(red, green, blue) = cell.bg {
                    cell.fg = rgb(legible(caption.ink.color, [red, green, blue]));
                }
            }
        }
    }
}

/// The colour behind the dots of a cell that something solid nearly fills. It closes the gaps
/// between them, where cells are small enough to follow an outline.
fn body(patch: Patch, look: Look, is_fine: bool) -> Option<Color> {
    let is_full = is_fine && patch.depth >= Depth::Table && patch.dots.count_ones() >= BODY_DOTS;
    let level = (u16::from(peak(patch.color)) * u16::from(BODY_LEVEL) / 255) as u8;
    match look.color {
        _ if !is_full || look.glyphs != Glyphs::Braille || look.effects == Effects::Bare => None,
        ColorDepth::True => Some(background(with_peak(patch.color, level), look.color)),
        _ => None,
    }
}
