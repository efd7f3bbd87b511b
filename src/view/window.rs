//! Draws a frame into a window, and only as much of it as has changed.

use std::mem::discriminant;

use glam::DVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::backbox::Insets;
use super::beside::Beside;
use super::board::{Board, Clip};
use super::card::{self, Buttons, Card};
use super::frame::{Extent, Frame, Look, Surround, fits};
use super::gauges::Held;
use super::layout::Layout;
use super::pen::{self, Pen, Repertoire};
use super::playfield::Playfield;
use super::workbench::{self, Sheet};
use super::{backbox, banner, display, notice, title};
use crate::profile::Glyphs;

/// One person's view. It keeps the still part of the picture from frame to frame.
#[derive(Debug, Default)]
pub struct View {
    playfield: Playfield,
    beside: Beside,
    held: Held,
    insets: Insets,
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
    clip: Option<Clip>,
}

impl Last {
    fn of(frame: &Frame<'_>, setting: (Rect, Look, Layout)) -> Self {
        let (board, clip) = (frame.picture.board.clone(), frame.picture.clip.clone());
        Self { setting, surround: frame.surround.clone(), board, clip }
    }
}

fn pen_for(buffer: &mut Buffer, look: Look) -> Pen<'_> {
    let repertoire = match look.glyphs {
        Glyphs::Ascii => Repertoire::Ascii,
        _ if look.is_ambiguous_wide => Repertoire::Unambiguous,
        _ => Repertoire::All,
    };
    Pen::new(buffer, repertoire)
}

impl View {
    /// Draws a frame and tells which areas it drew. The rest of the buffer means nothing.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame<'_>, extent: Extent) -> Vec<Rect> {
        let (area, look, picture) = (buffer.area, frame.look, frame.picture);
        let (pen, last) = (&mut pen_for(buffer, look), self.last.take());
        if !fits(area.as_size()) {
            self.buttons.clear();
            notice::too_small(pen);
            return vec![area];
        }
        let parts = frame.beside.and_then(|_| Layout::for_rival(area, picture, look));
        let rival =
            parts.zip(frame.beside).map(|((_, layout), (picture, name))| (layout, picture, name));
        let own = parts.map_or(area, |parts| parts.0);
        let layout = match frame.surround {
            Surround::Backbox(_) | Surround::Nothing => Layout::for_game(own, picture, look),
            Surround::Title(_) => Layout::for_title(area, picture, look),
        };
        let setting = (area, look, layout);
        let is_bare = (frame.countdown, frame.card, frame.notice) == (None, None, None)
            && picture.banner.is_none()
            && !layout.panels.cover(layout.field);
        let changes = self.playfield.update(&layout, look, picture);
        let is_new_readout = self.held.follow(picture, self.playfield.is_still);
        let last =
            last.filter(|last| extent == Extent::Changes && is_bare && last.setting == setting);
        // The title has a sky around it, where a game has none.
        let last =
            last.filter(|last| discriminant(&last.surround) == discriminant(&frame.surround));
        let (Some(mut last), Some(mut areas)) = (last, changes) else {
            self.draw_scene(pen, &layout, frame);
            if let Some(rival) = rival {
                self.beside.draw(pen, rival, look, true);
            }
            self.draw_on_top(pen, &layout, frame);
            self.last = is_bare.then(|| Last::of(frame, setting));
            return vec![area];
        };
        self.playfield.paint(pen, &areas, look, picture);
        let has_backbox = matches!(frame.surround, Surround::Backbox(_));
        let is_new_board =
            last.board != picture.board || (is_new_readout && self.insets.gauges.is_none());
        if last.surround != frame.surround || (has_backbox && is_new_board) {
            for panel in layout.panels.areas() {
                pen.fill(panel, pen::BACKGROUND);
                areas.push(panel);
            }
            self.draw_surround(pen, &layout, frame);
            last = Last::of(frame, setting);
        } else {
            if let Some(gauges) = self.insets.gauges.filter(|_| is_new_readout) {
                pen.fill(gauges.area, pen::BACKGROUND);
                gauges.draw(pen, &self.held.readout);
                areas.push(gauges.area);
            }
            if last.clip != picture.clip {
                last.clip.clone_from(&picture.clip);
                areas.extend(self.draw_display(pen, frame));
            }
        }
        areas.extend(rival.into_iter().flat_map(|rival| self.beside.draw(pen, rival, look, false)));
        self.last = Some(last);
        areas
    }

    /// Draws the whole of the workbench, with any card or notice that stands over it.
    pub fn draw_sheet(
        &mut self,
        buffer: &mut Buffer,
        sheet: &Sheet,
        look: Look,
        (card, text): (Option<&Card>, Option<&str>),
    ) {
        let pen = &mut pen_for(buffer, look);
        (self.last, self.buttons) = Default::default();
        if !fits(pen.area().as_size()) {
            return notice::too_small(pen);
        }
        sheet.draw(pen, look, &mut self.playfield);
        if let Some(card) = card {
            pen.dim();
            self.buttons = card.draw(pen, pen.area(), workbench::ACCENT);
        }
        text.into_iter().for_each(|text| notice::draw(pen, text));
    }

    fn draw_scene(&mut self, pen: &mut Pen<'_>, layout: &Layout, frame: &Frame<'_>) {
        match frame.surround {
            Surround::Title(_) => title::sky(pen, pen.area(), frame.look),
            _ => pen.fill(pen.area(), pen::BACKGROUND),
        }
        self.playfield.paint_whole(pen, frame.look, frame.picture);
        self.draw_surround(pen, layout, frame);
    }

    fn draw_on_top(&mut self, pen: &mut Pen<'_>, layout: &Layout, frame: &Frame<'_>) {
        let accent = frame.picture.art.accent;
        // A banner would only muddle a menu, or hide the table from a player about to go on.
        let is_clear = frame.card.is_none() && frame.countdown.is_none();
        if let Some(words) = frame.picture.banner.as_ref().filter(|_| is_clear) {
            banner::draw(pen, layout.field, words, frame.look);
            self.playfield.paint_balls(pen, frame.look.glyphs, frame.picture);
        }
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
        self.insets = Insets::default();
        self.buttons.clear();
        match &frame.surround {
            Surround::Backbox(hud) => {
                self.insets =
                    backbox::draw(pen, layout.panels, frame.picture, &self.held.readout, hud);
                self.draw_display(pen, frame);
            }
            // Two boxes, one on the other, would only muddle each other.
            Surround::Title(_) if frame.card.is_some() && layout.panels.cover(layout.field) => {}
            Surround::Title(menu) => {
                self.buttons = title::draw(pen, layout.panels, menu, frame.look)
            }
            Surround::Nothing => {}
        }
    }

    /// Draws the backbox's display, if there is one, and tells where.
    fn draw_display(&self, pen: &mut Pen<'_>, frame: &Frame<'_>) -> Option<Rect> {
        let (Surround::Backbox(hud), Board::Pinball(backbox)) =
            (&frame.surround, &frame.picture.board)
        else {
            return None;
        };
        let area = self.insets.display?;
        display::draw(pen, area, (backbox, frame.picture.clip.as_ref()), hud, frame.look);
        Some(area)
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
