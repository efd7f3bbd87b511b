//! Plain data: what one person has chosen and achieved.

mod abilities;
mod campaign;
mod day;
mod games;
mod input;
mod key;
mod keymap;
mod link;
mod records;
mod settings;
mod sound;
mod statistics;

pub use abilities::{Abilities, CellShape, Dialect, Effects, Reach};
pub use campaign::{Level, Objective, levels};
pub use day::Day;
pub use games::{GameEntry, GameId, GameState, Shots};
pub use input::{Button, Edge, Input, KeyInput, Mouse};
pub use key::Key;
pub use keymap::{Action, KeyScope, Keymap, Move, Player};
pub use link::{Correction, LONGEST_CORRECTION, Link};
pub use records::{
    Entry, INITIALS_LENGTH, LIST_LENGTH, NO_INITIALS, News, Rank, Records, Refiling, Score,
};
pub use settings::{Choice, ColorDepth, Glyphs, Race, Settings, Zoom, step};
pub use sound::SoundSettings;
pub use statistics::Statistics;
