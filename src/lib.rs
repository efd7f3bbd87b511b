//! Pinball and squash in the terminal, on one exact physics core.
//!
//! The commands and the table format are the stable interface. The library offers only [`run`];
//! `docs/architecture.md` is the guide to everything behind it.

mod app;
mod arcade;
mod cli;
mod document;
mod editor;
mod game;
mod host;
mod physics;
mod profile;
mod replay;
mod sound;
mod store;
mod table;
mod terminal;
mod view;
mod workshop;

#[cfg(test)]
mod proofs;
#[cfg(test)]
mod testing;

pub use cli::run;

/// What `tests/bench` measures. None of it is a stable interface.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench {
    pub use crate::arcade::Identity;
    pub use crate::game::{
        Bookmark, Control, EventKind, Header, Moment, Options, Timeline, pinball,
    };
    pub use crate::physics::*;
    pub use crate::profile::{Abilities, ColorDepth, Effects};
    pub use crate::store::ArcadeDatabase;
    pub use crate::table::{Color, Library, Side, Table};
    pub use crate::terminal::{EffectsBudget, Encoder, Sent};
    pub use crate::view::*;
}
