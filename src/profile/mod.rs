//! Plain data: what one person has chosen and achieved.

mod keys;
mod settings;

pub use keys::{Action, Context, Key, Keymap, Move, Player};
pub use settings::{ColorDepth, Glyphs, Settings, Zoom};
