//! What is kept on disk: settings, scores, progress, replays and table files.

mod arcade;
mod database;
mod edited;
mod file;
mod games;
mod home;
mod hosted;
mod replays;
mod settings;
mod sqlite;
mod tables;
mod worker;

#[cfg(test)]
mod tests;

pub use arcade::{ArcadeDatabase, Ban, Change, StoredPlayer, Target, back_up, restore};
pub use database::{User, read_records};
pub use edited::{EditedFile, open_for_editing};
pub use file::PATIENCE;
pub use home::{Home, NO_HOME};
pub use hosted::HostedTables;
pub use replays::{ReplayFolder, read_replay};
pub use settings::{SettingsEdit, read_settings};
pub use sqlite::DatabaseError;
pub use tables::{find_table, refiling, table_file, watch_table, with_own_tables};
pub use worker::{Job, Store};
