//! Plain data: what one person has chosen and achieved.

mod campaign;
mod keys;
mod records;
mod settings;

pub use campaign::{Level, Progress, levels};
pub use keys::{Action, Context, Key, Keymap, Move, Player};
pub use records::{
    Entry, INITIALS_LENGTH, LIST_LENGTH, NO_INITIALS, News, Records, Refiling, Score,
};
pub use settings::{Abilities, Choice, ColorDepth, Glyphs, Settings, Zoom, step};
