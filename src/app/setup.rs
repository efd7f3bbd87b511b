//! What a host gives an app to start with, and what the app asks of it.

use std::sync::Arc;

use ratatui::layout::Size;

use crate::arcade::RemoteCommand;
use crate::editor::Opening;
use crate::profile::Level;
use crate::profile::{Abilities, Entry, GameId, Settings};
use crate::replay::{Replay, SavedGame};
use crate::table::{Library, Table};

/// Where the app begins.
#[derive(Clone, Debug)]
pub enum Start {
    Title,
    Play(Arc<Table>),
    /// On one table, or on each in turn.
    Demo(Option<Arc<Table>>),
    /// On the page of today's challenge.
    Daily,
    Replay(Arc<Replay>),
    /// The keyboard test, and nothing else.
    KeyTest,
    /// The workbench, and nothing else. No visitor's command leads here.
    Edit(Arc<Opening>),
}

impl Start {
    /// The table that was asked for, if one was.
    pub fn table(&self) -> Option<&Arc<Table>> {
        match self {
            Self::Play(table) | Self::Demo(Some(table)) => Some(table),
            _ => None,
        }
    }
}

impl From<RemoteCommand> for Start {
    fn from(command: RemoteCommand) -> Self {
        match command {
            RemoteCommand::Menu | RemoteCommand::Ask(_) | RemoteCommand::Replay(_) => Self::Title,
            RemoteCommand::Daily => Self::Daily,
            RemoteCommand::Play(table) => Self::Play(table),
            RemoteCommand::Demo(table) => Self::Demo(table),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Start,
    pub seed: u64,
    /// Must differ from run to run, even when `seed` does not.
    pub entropy: u64,
    /// The seconds from the start of 1970 to the zero of the clock that the app is told.
    pub epoch: u64,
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
    KeepGame(Box<SavedGame>),
    /// A game's replay is wanted.
    Fetch(GameId),
    /// A visitor has chosen this name.
    Rename(String),
    /// The settings before and after a change.
    SaveSettings(Box<[Settings; 2]>),
}
