//! What is kept on disk: settings, scores, progress and table files.

mod database;
mod home;
mod settings;
mod tables;
mod worker;

#[cfg(test)]
mod tests;

pub use database::read_records;
pub use home::Home;
pub use settings::read_settings;
pub use tables::{find_table, watch_table};
pub use worker::{Job, Store};
