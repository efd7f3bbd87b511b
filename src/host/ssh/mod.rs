//! The SSH server. Each visitor gets the same app as a local player, on a task of their own.

#![cfg_attr(
    not(unix),
    expect(dead_code, reason = "only Unix has signals and the operator's socket")
)]

mod activity;
mod admission;
mod authorized_keys;
mod balancer;
mod bucket;
mod budget;
mod channel;
mod connection;
#[cfg(unix)]
mod control;
#[cfg(not(unix))]
#[path = "no_control.rs"]
mod control;
mod dismissal;
mod download;
mod entrance;
mod handler;
mod host_key;
mod limits;
mod listener;
mod load;
mod login;
mod open_files;
mod orders;
mod placement;
mod player;
mod remote;
mod roster;
mod saver;
mod server;
mod signals;
mod status;
mod stopwatch;
mod storage;
mod tables;
mod visitor;
mod workers;

#[cfg(all(test, unix))]
mod tests;

pub use authorized_keys::AuthorizedKeys;
pub use control::order;
pub use host_key::load_or_create as host_key;
pub use limits::Limits;
pub use listener::{Config, serve};
pub use orders::Order;
pub use tables::host_tables;
