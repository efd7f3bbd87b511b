//! Widgets that draw a scene. They only write to a buffer.

mod backbox;
mod camera;
mod card;
mod digits;
mod gauges;
mod glyphs;
mod ground;
mod layout;
mod lettering;
mod notice;
mod patches;
mod pen;
mod playfield;
mod preview;
mod raster;
mod scoreboard;
mod sprites;
mod strips;
mod title;

use std::sync::Arc;

use glam::DVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

pub use card::{Card, Item, Row};
pub use preview::preview;

use self::card::Buttons;
use self::gauges::{Gauges, Held};
use self::layout::Layout;
use self::pen::Pen;
use self::playfield::Playfield;
use crate::game::scene::{Board, Scene};
use crate::profile::{Glyphs, Zoom};

/// The smallest window that a game can be played in.
pub const SMALLEST: Size = Size::new(32, 12);

pub fn fits(size: Size) -> bool {
    size.width >= SMALLEST.width && size.height >= SMALLEST.height
}

/// How things are to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub glyphs: Glyphs,
    pub is_monochrome: bool,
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
    /// Such as `demo`.
    pub tag: Option<&'static str>,
    /// A heading and a line or two on why this game is being played, such as a level's objective.
    pub purpose: Option<(String, String)>,
}

/// What surrounds the playfield. It is shared, so that an unchanged one is known at a glance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Surround {
    Backbox(Arc<Hud>),
    /// The logo and a menu.
    Title(Arc<Card>),
    Nothing,
}

/// Everything that is on the screen, from back to front.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub look: Look,
    pub scene: &'a Scene,
    pub surround: Surround,
    /// The number to show over the table before play resumes.
    pub countdown: Option<u64>,
    pub card: Option<&'a Card>,
    /// A message across the foot of the window.
    pub notice: Option<&'a str>,
}

/// How much of a frame is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// What differs from the last frame will do.
    Changes,
}

/// One person's view. It keeps the still part of the picture from frame to frame.
#[derive(Debug, Default)]
pub struct View {
    playfield: Playfield,
    held: Held,
    gauges: Option<Gauges>,
    buttons: Buttons,
    /// Set while nothing lay on top of the last frame's playfield.
    last: Option<Last>,
}

/// What the last frame was drawn from, apart from the playfield.
#[derive(Debug)]
struct Last {
    setting: (Rect, Look, Layout),
    surround: Surround,
    board: Board,
}

impl Last {
    fn of(frame: &Frame<'_>, setting: (Rect, Look, Layout)) -> Self {
        Self { setting, surround: frame.surround.clone(), board: frame.scene.board.clone() }
    }
}

impl View {
    /// Draws a frame and tells which areas it drew. The rest of the buffer means nothing.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame<'_>, extent: Extent) -> Vec<Rect> {
        let (area, look, scene) = (buffer.area, frame.look, frame.scene);
        let (pen, last) = (&mut Pen::new(buffer, look.glyphs == Glyphs::Ascii), self.last.take());
        if !fits(area.as_size()) {
            self.buttons.clear();
            notice::too_small(pen);
            return vec![area];
        }
        let layout = match frame.surround {
            Surround::Backbox(_) | Surround::Nothing => Layout::for_game(area, scene, look.zoom),
            Surround::Title(_) => Layout::for_title(area, scene),
        };
        let setting = (area, look, layout);
        let is_bare = (frame.countdown, frame.card, frame.notice) == (None, None, None)
            && !layout.panels.cover(layout.field);
        let changes = self.playfield.update(&layout, look, scene);
        let is_new_readout = self.held.follow(scene, changes.as_ref().is_some_and(Vec::is_empty));
        let last =
            last.filter(|last| extent == Extent::Changes && is_bare && last.setting == setting);
        let (Some(mut last), Some(mut areas)) = (last, changes) else {
            self.draw_whole(pen, &layout, frame);
            self.last = is_bare.then(|| Last::of(frame, setting));
            return vec![area];
        };
        self.playfield.paint(pen, &areas, look, scene);
        let has_backbox = matches!(frame.surround, Surround::Backbox(_));
        let is_new_board = last.board != scene.board || (is_new_readout && self.gauges.is_none());
        if last.surround != frame.surround || (has_backbox && is_new_board) {
            for panel in layout.panels.areas() {
                pen.fill(panel, pen::BACKGROUND);
                areas.push(panel);
            }
            self.draw_surround(pen, &layout, frame);
            last = Last::of(frame, setting);
        } else if let Some(gauges) = self.gauges.filter(|_| is_new_readout) {
            pen.fill(gauges.area, pen::BACKGROUND);
            gauges.draw(pen, &self.held.readout);
            areas.push(gauges.area);
        }
        self.last = Some(last);
        areas
    }

    fn draw_whole(&mut self, pen: &mut Pen<'_>, layout: &Layout, frame: &Frame<'_>) {
        let accent = frame.scene.art.accent;
        pen.fill(pen.area(), pen::BACKGROUND);
        self.playfield.paint_whole(pen, frame.look, frame.scene);
        self.draw_surround(pen, layout, frame);
        if let Some(number) = frame.countdown {
            card::draw_countdown(pen, layout.field, number, accent);
        }
        if let Some(card) = frame.card {
            pen.dim();
            self.buttons = card.draw(pen, pen.area(), accent);
        }
        if let Some(text) = frame.notice {
            notice::draw(pen, text);
        }
    }

    fn draw_surround(&mut self, pen: &mut Pen<'_>, layout: &Layout, frame: &Frame<'_>) {
        self.gauges = None;
        self.buttons.clear();
        match &frame.surround {
            Surround::Backbox(hud) => {
                self.gauges =
                    backbox::draw(pen, layout.panels, frame.scene, &self.held.readout, hud)
            }
            // Two boxes, one on the other, would only muddle each other.
            Surround::Title(_) if frame.card.is_some() && layout.panels.cover(layout.field) => {}
            Surround::Title(menu) => self.buttons = title::draw(pen, layout.panels, menu),
            Surround::Nothing => {}
        }
    }

    /// The place on the table that a cell showed in the last frame.
    pub fn place_at(&self, cell: Position) -> Option<DVec2> {
        self.playfield.place_at(cell)
    }

    /// The item of the topmost menu that a cell showed in the last frame. Choosing one may bring up
    /// another menu, so there is no second answer until that has been drawn.
    pub fn take_item_at(&mut self, cell: Position) -> Option<usize> {
        let item = self.buttons.iter().find(|button| button.0.contains(cell))?.1;
        self.buttons.clear();
        self.last = None;
        Some(item)
    }
}

#[cfg(feature = "bench")]
impl View {
    /// A view that redraws the whole table on a `Canvas` in every frame, and holds no readout back.
    pub fn plain() -> Self {
        let mut view = Self::default();
        view.playfield.is_plain = true;
        view
    }

    /// The figures that the last frame showed.
    pub fn readout(&self) -> crate::game::scene::Readout {
        self.held.readout
    }
}
