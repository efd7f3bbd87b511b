//! What the workbench asks of its host, and what it hears back.

use std::sync::Arc;

use crate::table::Table;
use crate::workshop::{Report, ShotMap};

/// Whose version of the file a copy is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Workbench,
    Disk,
}

#[derive(Debug)]
pub enum Job {
    /// Replaces the file, unless it holds something other than `expected`.
    Save {
        bytes: Vec<u8>,
        expected: Vec<u8>,
    },
    /// Writes a new file beside it.
    KeepCopy(Owner, Vec<u8>),
    /// Each of these two takes the place of the last one of its kind. With no table, nothing is to
    /// be checked for now.
    Check(Option<Arc<Table>>),
    MapShots(Arc<Table>),
}

#[derive(Debug)]
pub enum Reply {
    /// What the file now holds. With nothing, it is not there.
    Found(Option<Vec<u8>>),
    Saved(Vec<u8>),
    /// With the cause.
    NotSaved(String),
    /// The name of the copy, or else why there is none.
    Copied(Owner, Result<String, String>),
    Unreadable(String),
    /// The check of the table with this digest is so many hundredths done.
    Checking(u64, u32),
    /// What its first few games have found, which is no verdict yet.
    Glanced(u64, Box<Report>),
    Checked(u64, Box<Report>),
    Mapped(Box<ShotMap>),
}

/// Only the local host ever looks in it.
#[derive(Debug, Default)]
pub struct Mailbox {
    pub jobs: Vec<Job>,
    pub replies: Vec<Reply>,
}
