//! The store, on real files.

mod scores;
mod settings;
