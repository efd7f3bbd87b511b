//! The store, on real files.

pub mod games;
mod scores;
mod settings;
