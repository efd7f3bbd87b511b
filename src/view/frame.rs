//! What a view is asked to draw.

use std::sync::Arc;

use ratatui::layout::Size;

use super::card::Card;
use super::picture::Picture;
use crate::profile::{CellShape, ColorDepth, Effects, Glyphs, Zoom};

/// The smallest window that a game can be played in.
pub const SMALLEST: Size = Size::new(32, 12);

pub fn fits(size: Size) -> bool {
    size.width >= SMALLEST.width && size.height >= SMALLEST.height
}

/// How things are to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub glyphs: Glyphs,
    pub cell: CellShape,
    pub is_ambiguous_wide: bool,
    pub color: ColorDepth,
    pub effects: Effects,
    pub zoom: Zoom,
    pub reduced_motion: bool,
    pub velocity_arrow: bool,
}

impl Look {
    /// Whether light and scenes may move.
    pub fn is_lively(self) -> bool {
        !self.reduced_motion && self.effects <= Effects::Rare
    }

    /// Whether everyday hits may flash, and everyday awards have shows.
    pub fn has_flashes(self) -> bool {
        !self.reduced_motion && self.effects <= Effects::Few
    }

    /// Whether there is time for the lesser effects too.
    pub fn is_lavish(self) -> bool {
        !self.reduced_motion && self.effects == Effects::All
    }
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
    /// Labels and figures about a remote player's link. They must always be in sight.
    pub link: Vec<(&'static str, String)>,
    pub standings: Standings,
}

/// A match's time and scores: a label, a figure, and whether it is the player's own.
pub type Standings = Arc<[(String, String, bool)]>;

/// What surrounds the playfield. It is shared, so that an unchanged one is known at a glance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Surround {
    Backbox(Arc<Hud>),
    /// The logo and a menu.
    Title(Arc<Card>),
    #[default]
    Nothing,
}

/// Everything that is on the screen, from back to front.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub look: Look,
    pub picture: &'a Picture,
    /// A rival's table and its caption, for a window that has room.
    pub beside: Option<(&'a Picture, &'a str)>,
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
