//! The home folder, for the commands that cannot do without one.

use std::io;

use super::failure::Failure;
use crate::store::{Home, NO_HOME};

pub(super) fn home() -> Result<Home, Failure> {
    Home::find().ok_or_else(|| Failure::Refused(NO_HOME.into()))
}

/// The operator's socket, in the data folder.
pub(super) const SOCKET: &str = "arcade.sock";

/// A socket's path may have only about 100 bytes, so both of its ends work from the data folder.
pub(super) fn enter(home: &Home) -> io::Result<()> {
    std::env::set_current_dir(home.data_folder())
}
