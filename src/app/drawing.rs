//! Puts a frame together for the view.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::App;
use super::menu::{Menu, Screen};
use super::session::Role;
use crate::profile::ColorDepth;
use crate::view::{Card, Extent, Frame, Look, Surround};

/// An open menu is written again this often, since the lobby changes with no event.
const MENU_LIFE: Duration = Duration::from_millis(250);

/// The words on the screen. They are kept between frames, since writing them is more work than
/// the rest of a frame.
#[derive(Debug)]
pub struct Furniture {
    surround: Surround,
    card: Option<Card>,
    /// What it was made from, and when.
    menus: Vec<Menu>,
    made: Duration,
}

impl App {
    pub fn color_depth(&self) -> ColorDepth {
        self.settings.color.unwrap_or(self.abilities.color)
    }

    pub(super) fn look(&self) -> Look {
        Look {
            glyphs: self.settings.glyphs.unwrap_or(self.abilities.glyphs),
            is_monochrome: self.color_depth() == ColorDepth::None,
            zoom: self.settings.zoom,
            reduced_motion: self.settings.reduced_motion,
            velocity_arrow: self.settings.velocity_arrow,
        }
    }

    /// Draws into `buffer`, which has the window's size, and tells which areas it drew.
    pub fn draw(&mut self, buffer: &mut Buffer, extent: Extent) -> Vec<Rect> {
        let is_fresh = |kept: &Furniture| {
            kept.menus == self.menus && (self.menus.is_empty() || self.now < kept.made + MENU_LIFE)
        };
        let furniture = self.furniture.take().filter(is_fresh).unwrap_or_else(|| self.furnish());
        let link = self.session.link.as_ref();
        let status = link.and_then(|link| link.status(self.now));
        let waiting = link.and_then(|link| link.waiting_card(self.now));
        let frame = Frame {
            look: self.look(),
            picture: &self.picture(),
            surround: furniture.surround.clone(),
            countdown: self.session.countdown(self.now),
            card: furniture.card.as_ref().or(waiting.as_ref()),
            notice: self.notice.as_ref().map(|notice| notice.0.as_str()).or(status.as_deref()),
        };
        let areas = self.view.draw(buffer, &frame, extent);
        self.furniture = Some(furniture);
        areas
    }

    /// The title's menus take their turn beside the table. Any other is a box on top.
    fn furnish(&self) -> Furniture {
        let is_at_title = self.menus.first().is_some_and(|menu| menu.screen == Screen::Title);
        let beside = self.menus.iter().take_while(|menu| is_at_title && !menu.screen.needs_box());
        let (beside, on_top) = self.menus.split_at(beside.count());
        let surround = match beside.last() {
            Some(menu) => Surround::Title(Arc::new(self.card(menu))),
            None if self.session.role == Role::Backdrop => Surround::Nothing,
            None => Surround::Backbox(Arc::new(self.hud())),
        };
        let card = on_top.last().map(|menu| self.card(menu));
        Furniture { surround, card, menus: self.menus.clone(), made: self.now }
    }
}
