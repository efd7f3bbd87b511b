//! Widgets that draw a scene. They only write to a buffer.

mod backbox;
mod camera;
mod card;
mod digits;
mod glyphs;
mod ground;
mod layout;
mod pen;
mod playfield;
mod preview;
mod raster;
mod scoreboard;
mod sprites;
mod title;

use glam::DVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

pub use card::{Card, Row};
pub use preview::preview;

use self::layout::{Layout, Panels};
use self::pen::{Ink, Pen};
use self::playfield::Playfield;
use crate::profile::{Glyphs, Zoom};
use crate::scene::{Board, Readout, Scene};

/// The smallest window that a game can be played in.
pub const SMALLEST: Size = Size::new(32, 12);

pub fn fits(size: Size) -> bool {
    size.width >= SMALLEST.width && size.height >= SMALLEST.height
}

/// How things are to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub glyphs: Glyphs,
    pub zoom: Zoom,
    pub reduced_motion: bool,
    pub velocity_arrow: bool,
}

/// What the player needs to see that is no part of the game itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hud {
    /// Keys and what they do, the most important first.
    pub keys: Vec<(String, &'static str)>,
    /// How to launch a ball that is waiting.
    pub launch: String,
    /// How each of squash's seats serves.
    pub serve: [String; 2],
    pub hint: Option<String>,
    /// Such as `DEMO`.
    pub tag: Option<&'static str>,
    /// The number to show over the table before play resumes.
    pub countdown: Option<u64>,
}

/// What surrounds the playfield.
#[derive(Clone, Copy, Debug)]
pub enum Surround<'a> {
    Backbox(&'a Hud),
    /// The logo and the main menu.
    Title(&'a Card),
    Nothing,
}

/// One person's view. It keeps the still part of the picture from frame to frame.
#[derive(Debug, Default)]
pub struct View {
    playfield: Playfield,
    /// Set while the last frame was a game with nothing on top of it.
    last: Option<Last>,
}

/// What the last frame was drawn from, apart from the playfield.
#[derive(Debug)]
struct Last {
    setting: (Rect, Look, u64),
    layout: Layout,
    panels: (Board, Readout, Hud),
}

impl View {
    /// A view that redraws the whole table on a `Canvas` in every frame.
    #[cfg(feature = "bench")]
    pub fn plain() -> Self {
        let mut view = Self::default();
        view.playfield.is_plain = true;
        view
    }

    /// Draws a whole frame, with `card` on top.
    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        look: Look,
        scene: &Scene,
        surround: Surround<'_>,
        card: Option<&Card>,
    ) {
        let mut pen = Pen::new(buffer, look.glyphs == Glyphs::Ascii);
        let area = pen.area();
        self.last = None;
        pen.fill(area, pen::BACKGROUND);
        if !fits(area.as_size()) {
            return too_small(&mut pen);
        }
        let layout = match surround {
            Surround::Backbox(_) | Surround::Nothing => Layout::for_game(area, scene, look.zoom),
            Surround::Title(_) => Layout::for_title(area, scene),
        };
        self.playfield.draw(&mut pen, &layout, look, scene);
        match surround {
            Surround::Backbox(hud) => {
                backbox::draw(&mut pen, layout.panels, scene, hud);
                if let Some(number) = hud.countdown {
                    card::draw_countdown(&mut pen, layout.field, number, scene.art.accent);
                } else if card.is_none() {
                    let panels = (scene.board.clone(), scene.readout, hud.clone());
                    self.last =
                        Some(Last { setting: (area, look, scene.art.revision), layout, panels });
                }
            }
            Surround::Title(menu) => title::draw(&mut pen, layout.panels, menu, card.is_some()),
            Surround::Nothing => {}
        }
        if let Some(card) = card {
            card.draw(&mut pen, area, scene.art.accent);
        }
    }

    /// Draws only what differs from the last frame, and tells where that is; the rest of the buffer
    /// means nothing. With `None` it has drawn nothing, and the frame must be drawn whole.
    pub fn draw_changes(
        &mut self,
        buffer: &mut Buffer,
        look: Look,
        scene: &Scene,
        hud: &Hud,
    ) -> Option<Vec<Rect>> {
        let is_same = |last: &&mut Last| {
            last.setting == (buffer.area, look, scene.art.revision) && hud.countdown.is_none()
        };
        let last = self.last.as_mut().filter(is_same)?;
        let mut pen = Pen::new(buffer, look.glyphs == Glyphs::Ascii);
        let mut areas = self.playfield.draw_changes(&mut pen, look, scene)?;
        if (&last.panels.0, &last.panels.1, &last.panels.2) != (&scene.board, &scene.readout, hud) {
            let (first, second) = match last.layout.panels {
                Panels::Wings(first, second) | Panels::Strips(first, second) => {
                    (first, Some(second))
                }
                Panels::Side(only) => (only, None),
            };
            for area in std::iter::once(first).chain(second) {
                pen.fill(area, pen::BACKGROUND);
                areas.push(area);
            }
            backbox::draw(&mut pen, last.layout.panels, scene, hud);
            last.panels = (scene.board.clone(), scene.readout, hud.clone());
        }
        Some(areas)
    }

    /// Writes a message across the foot of the window, over whatever is there.
    pub fn draw_notice(&mut self, buffer: &mut Buffer, look: Look, text: &str) {
        self.last = None;
        let mut pen = Pen::new(buffer, look.glyphs == Glyphs::Ascii);
        let (area, ink) = (pen.area(), Ink::new([255, 175, 95]).reversed());
        let lines = pen::wrap(text, area.width.saturating_sub(2));
        let shown = lines.len().min(usize::from(area.height / 3));
        for (line, y) in lines.into_iter().take(shown).zip(area.bottom() - shown as u16..) {
            pen.rule(area, y, ' ', ink);
            pen.left(pen::indented(area, 1), y, line, ink);
        }
    }

    /// The place on the table that a cell showed in the last frame.
    pub fn place_at(&self, cell: Position) -> Option<DVec2> {
        self.playfield.place_at(cell)
    }
}

fn too_small(pen: &mut Pen<'_>) {
    let area = pen.area();
    let text = format!(
        "Window too small: {}x{}, needs {}x{}. Paused.",
        area.width, area.height, SMALLEST.width, SMALLEST.height
    );
    let lines = pen::wrap(&text, area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (line, y) in lines.into_iter().zip(top..) {
        pen.centered(area, y, line, Ink::TEXT);
    }
}
