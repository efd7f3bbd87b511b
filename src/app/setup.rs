//! What a host gives an app to start with, and what the app asks of it.

use std::sync::Arc;

use ratatui::layout::Size;

use crate::arcade::Wish;
use crate::campaign::Level;
use crate::profile::{ColorDepth, Entry, Glyphs, Settings};
use crate::table::{Library, Table};

/// Where the app begins.
#[derive(Clone, Debug)]
pub enum Start {
    Title,
    Play(Arc<Table>),
    /// On one table, or on each in turn.
    Demo(Option<Arc<Table>>),
    /// The keyboard test, and nothing else.
    KeyTest,
}

impl From<Wish> for Start {
    fn from(wish: Wish) -> Self {
        match wish {
            Wish::Menu | Wish::Scores(_) => Self::Title,
            Wish::Play(table) => Self::Play(table),
            Wish::Demo(table) => Self::Demo(table),
        }
    }
}

/// What a terminal can show, as far as its environment tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub color: ColorDepth,
    pub glyphs: Glyphs,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Start,
    pub seed: u64,
    /// Must differ from run to run, even when `seed` does not.
    pub entropy: u64,
    /// Whether any key ends it, as for a screensaver.
    pub exits_on_key: bool,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub settings: Settings,
    pub abilities: Abilities,
    pub size: Size,
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    /// Send the whole screen again.
    Redraw,
    Keep(Entry),
    /// A visitor has chosen this name.
    Rename(String),
    /// The settings before and after a change.
    SaveSettings(Box<[Settings; 2]>),
}
