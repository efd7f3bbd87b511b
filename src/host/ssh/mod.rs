//! The SSH server. Each visitor gets the same app as a local player, on a task of their own.

mod activity;
mod admission;
mod authorized_keys;
mod bucket;
mod budget;
mod channel;
mod connection;
mod handler;
mod host_key;
mod limits;
mod listener;
mod load;
mod login;
mod open_files;
mod player;
mod remote;
mod server;
mod signals;
mod stopwatch;
mod storage;
mod visitor;
mod workers;

#[cfg(all(test, unix))]
mod tests;

pub use authorized_keys::AuthorizedKeys;
pub use host_key::load_or_create as host_key;
pub use limits::Limits;
pub use listener::{Config, serve};
