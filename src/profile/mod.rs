//! Plain data: what one person has chosen and achieved.

mod keys;
mod records;
mod settings;

pub use keys::{Action, Context, Key, Keymap, Move, Player};
pub use records::{Entry, INITIALS_LENGTH, LIST_LENGTH, NO_INITIALS, News, Records, Score};
pub use settings::{Choice, ColorDepth, Glyphs, Settings, Zoom, step};
